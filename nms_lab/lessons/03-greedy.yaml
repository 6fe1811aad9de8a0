format: 1
title: {en: The greedy loop, zh: 贪心循环}
slides:
  - id: greedy
    title: {en: "Pick, compare, remove", zh: 选取、比较、抑制}
    controls: [iou]
    beats:
      - set: {scene: six, show: candidates}
        text:
          en: |
            First **sort** the boxes by score, best first. That is the queue under the picture.
            Then choose an **IoU threshold**, here {{ iou }}: the most overlap that we allow.
          zh: |
            贪心（greedy）NMS 先把所有框按得分从高到低**排序**，得到图下方的队列。
            再选定 **IoU 阈值（threshold）**，即允许的最大重叠，这里取 {{ iou }}。
      - iterate: true
        text:
          en: |
            **Pick** the best box in the queue, and keep it.
            **Compare** it with each box that still waits.
            **Remove** those whose IoU is above the threshold. Repeat.
          zh: |
            **选取**队列中得分最高的框，将它保留。
            把它与队列中其余的框逐一**比较**。
            **抑制** IoU 高于阈值的框。如此反复。
      - set: {step: 0, show: kept}
        check: ['"E" in letters', '0 < overlap("A", "E") < iou']
        text:
          en: |
            The queue is empty, and **{{ letters }}** are left.
            E touches A, but their IoU is only {{ overlap("A", "E") }}, so it counts as another object.
          zh: |
            队列已空，留下了 **{{ letters }}**。
            E 虽与 A 相交，但 IoU 只有 {{ overlap("A", "E") }}，因此被看作另一个目标。

  - id: chain
    title: {en: A chain of three, zh: 三个框的链}
    controls: [method, iou]
    beats:
      - set: {scene: chain, show: candidates}
        text:
          en: A overlaps B by {{ overlap("A", "B") }}, and B overlaps C by {{ overlap("B", "C") }}. At a threshold of {{ iou }}, what is kept?
          zh: A 与 B 的 IoU 为 {{ overlap("A", "B") }}，B 与 C 的为 {{ overlap("B", "C") }}。阈值取 {{ iou }}，哪些框被保留？
        reveal: {show: kept}
        choices:
          - say: {en: All three, zh: 三个都保留}
            when: kept == 3
            why:
              en: '{{ overlap("A", "B") }} is above {{ iou }}, so B must go.'
              zh: '{{ overlap("A", "B") }} 高于 {{ iou }}，B 必然被抑制。'
          - say: {en: Only A, zh: 只有 A}
            when: letters == ["A"]
            why:
              en: B has left the queue before its turn. A removed box removes nothing.
              zh: 还没轮到 B，它就已离开队列。被抑制的框不能再抑制别的框。
          - say: {en: A and C, zh: A 和 C}
            right: true
            when: letters == ["A", "C"]
            why:
              en: A removes B. C meets only A, at {{ overlap("A", "C") }}, and stays.
              zh: A 抑制了 B。C 只与 A 比较，IoU 为 {{ overlap("A", "C") }}，得以保留。
      - set: {method: fast}
        check: ['letters == ["A"]']
        text:
          en: |
            **Fast NMS** compares all pairs at once, which suits a GPU.
            The price: there a removed box does remove others. B takes C with it.
          zh: |
            **Fast NMS** 一次算出所有框两两之间的 IoU，很适合 GPU。
            代价是被抑制的框仍会抑制别的框：B 把 C 也带走了。
