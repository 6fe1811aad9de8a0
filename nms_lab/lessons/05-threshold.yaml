format: 1
title: {en: The IoU threshold, zh: IoU 阈值}
slides:
  - id: threshold
    title: {en: Higher or lower?, zh: 调高还是调低}
    controls: [iou]
    beats:
      - set: {scene: horse_herd}
        text:
          en: At an IoU threshold of {{ iou }}, {{ kept }} boxes are kept. What if we raise it to {{ after.iou }}?
          zh: IoU 阈值为 {{ iou }} 时保留 {{ kept }} 个框。把它提高到 {{ after.iou }} 会怎样？
        reveal: {iou: 0.8}
        choices:
          - say: {en: Fewer boxes, zh: 框变少}
            when: kept < before.kept
            why:
              en: Higher sounds stricter. But a box is removed only **above** the threshold.
              zh: “更高”听起来更严格，但只有 IoU **高于**阈值的框才会被抑制。
          - say: {en: The same boxes, zh: 没有变化}
            when: kept == before.kept
            why:
              en: Some duplicates overlap their winner by less than {{ iou }}. They now stay.
              zh: 有些重复框与胜出框的 IoU 不到 {{ iou }}，现在它们留了下来。
          - say: {en: More boxes, zh: 框变多}
            right: true
            when: kept > before.kept
            why:
              en: "{{ kept }} now. Read the threshold as **overlap allowed**."
              zh: 现在有 {{ kept }} 个。请把这个阈值理解为“**允许的重叠**”。
      - set: {iou: 0.1}
        check: [kept < at(iou=0.45).kept]
        text:
          en: |
            At {{ iou }}, hardly any overlap is allowed. The duplicates go, and so does a real horse: **{{ kept }}** are left.
            Too high gives **duplicates**. Too low gives **misses**.
          zh: |
            降到 {{ iou }}，几乎不允许重叠。重复框被抑制了，但有一匹马也因此漏检：只剩 **{{ kept }}** 个。
            阈值过高导致**重复检测**，过低导致**漏检**。

  - id: fewer
    title: {en: Always more?, zh: 一定会更多吗}
    controls: [iou]
    beats:
      - set: {scene: fewer}
        text:
          en: At {{ iou }}, {{ letters }} are kept. How many boxes are kept at {{ after.iou }}?
          zh: 阈值为 {{ iou }} 时保留 {{ letters }}。阈值为 {{ after.iou }} 时保留几个？
        reveal: {iou: 0.5}
        check: ['letters == ["A", "B"]']
        choices:
          - say: {en: Four, zh: 四个}
            when: kept == 4
            why:
              en: B does come back. But a box that is kept gets a turn of its own.
              zh: B 的确回来了。可是被保留的框也会去抑制别的框。
          - say: {en: Still three, zh: 仍是三个}
            when: kept == 3
            why:
              en: A overlaps B by {{ overlap("A", "B") }}, which is now allowed, so the result changes.
              zh: A 与 B 的 IoU 为 {{ overlap("A", "B") }}，现在是允许的，所以结果变了。
          - say: {en: Two, zh: 两个}
            right: true
            when: kept == 2
            why:
              en: B survives, and removes both C and D. Higher keeps more **usually**, not always.
              zh: B 留下后抑制了 C 和 D。阈值越高框越多只是**通常如此**，并非必然。

  - id: two-ious
    title: {en: Two thresholds with one name, zh: 同名的两个阈值}
    controls: [iou]
    beats:
      - set: {scene: labelled, iou: 0.4, pair: A B}
        text:
          en: |
            The **NMS IoU** holds a box against **another box**: here A against B, {{ overlap("A", "B") }}.
            It runs with the detector, and knows nothing of labels.
          zh: |
            **NMS 的 IoU** 比较的是预测框与**另一个预测框**：图中 A 与 B 为 {{ overlap("A", "B") }}。
            它随检测器一起运行，用不到标注。
      - set: {pair: A label}
        text:
          en: |
            The **matching IoU** holds a kept box against a **label**: here {{ overlap("A", "label") }}.
            It only marks the box as right or wrong, in a measure such as mean average precision (mAP). The two are set separately.
          zh: |
            **匹配 IoU** 比较的是保留框与标注的**真实框（ground truth）**：图中为 {{ overlap("A", "label") }}。
            它只在计算平均精度均值（mean Average Precision，mAP）等指标时判定对错。两个阈值各自独立设置。
