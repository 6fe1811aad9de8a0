format: 1
title: {en: Measuring overlap, zh: 如何度量重叠}
slides:
  - id: iou
    title: {en: Intersection over union, zh: 交并比}
    controls: [shift]
    beats:
      - set: {scene: pair, show: candidates, pair: A B}
        text:
          en: |
            Intersection over union, **IoU**, is the area that two boxes share, divided by the area that they cover together.
            It is 1 for two equal boxes, and 0 for two that are apart. Here it is **{{ overlap("A", "B") }}**.
          zh: |
            **交并比（Intersection over Union，IoU）**是两个框的交集面积与并集面积之比。
            两框完全重合时为 1，互不相交时为 0。图中为 **{{ overlap("A", "B") }}**。
      - text:
          en: B moves to the right. What happens to the {{ score("B") }} written on it?
          zh: 把 B 向右移动，框上标的 {{ score("B") }} 会怎样？
        reveal: {shift: 50}
        check: ['overlap("A", "B") < before.overlap("A", "B")']
        choices:
          - say: {en: It stays, zh: 不变}
            right: true
            when: score("B") == before.score("B")
            why:
              en: A score belongs to one box and comes from the detector. An IoU needs two boxes.
              zh: 得分属于单个框，由检测器给出；IoU 则要有两个框才能计算。
          - say: {en: It falls, zh: 变小}
            when: score("B") < before.score("B")
            why:
              en: The IoU fell, to {{ overlap("A", "B") }}. But the number on a box is its score, not an IoU.
              zh: IoU 确实降到了 {{ overlap("A", "B") }}，但框上的数字是得分，不是 IoU。
          - say: {en: It rises, zh: 变大}
            when: score("B") > before.score("B")
            why:
              en: Less overlap may save B from NMS, but it makes the detector no surer.
              zh: 重叠变小也许能让 B 不被抑制，却不会让检测器更有把握。
