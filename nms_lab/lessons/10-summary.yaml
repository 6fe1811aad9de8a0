format: 1
title: {en: Taking stock, zh: 小结}
slides:
  - id: cost
    title: {en: What it costs, zh: 计算代价}
    controls: [conf]
    beats:
      - set: {scene: palace_square_tourists, show: candidates}
        text:
          en: Each winner is compared with every rival that waits. At worst, n boxes take about **n²/2** comparisons.
          zh: 每个胜出框都要与队列中其余的框比较。最坏情况下，n 个框约需 **n²/2** 次比较。
        bars:
          - {label: {en: "Comparisons for {{ candidates }} boxes", zh: "{{ candidates }} 个框的比较次数"}, value: comparisons}
      - set: {conf: 0.001}
        check: [comparisons / before.comparisons > candidates / before.candidates]
        text:
          en: At a confidence of {{ conf }} there are {{ (candidates / before.candidates) | round | int }} times the boxes, and **{{ (comparisons / before.comparisons) | round | int }} times the work**.
          zh: 置信度阈值降到 {{ conf }}，框数是原来的 {{ (candidates / before.candidates) | round | int }} 倍，**计算量却是 {{ (comparisons / before.comparisons) | round | int }} 倍**。
        bars:
          - {label: {en: "Comparisons for {{ before.candidates }} boxes", zh: "{{ before.candidates }} 个框的比较次数"}, value: before.comparisons}
          - {label: {en: "Comparisons for {{ candidates }} boxes", zh: "{{ candidates }} 个框的比较次数"}, value: comparisons}

  - id: summary
    title: {en: Strengths and weaknesses, zh: 优点与缺点}
    controls: [conf, iou]
    beats:
      - set: {scene: bison_herd}
        text:
          en: |
            **It removes duplicates.** Here {{ candidates }} boxes become {{ kept }}.
            **Its result is sparse**, and easy to count or to track.
            **It is simple**: a few lines, no training, any detector.
          zh: |
            **去除重复**：图中 {{ candidates }} 个框只剩 {{ kept }} 个。
            **结果稀疏**，便于计数和跟踪。
            **简单通用**：几行代码，无需训练，适用于任何检测器。
      - set: {iou: 0.8}
        check: [kept > before.kept]
        text:
          en: |
            **It depends on its thresholds.** At IoU {{ iou }}, the same herd counts {{ kept }}.
            **It sees only boxes**, so crowds and nested objects fool it.
            **Its cost** can grow with the square of the box count.
          zh: |
            **对阈值敏感**：IoU 阈值取 {{ iou }}，同一群牛就数成了 {{ kept }} 头。
            **只看框的位置**，遇到拥挤或嵌套的目标容易出错。
            **计算量**可随框数的平方增长。
