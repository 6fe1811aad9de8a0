format: 1
title: {en: Where NMS fails, zh: NMS 何时失效}
slides:
  - id: crowd
    title: {en: Crowds, zh: 拥挤的场景}
    controls: [iou]
    beats:
      - set: {scene: opera_chorus}
        text:
          en: |
            NMS assumes that two boxes which overlap a lot are **one object**. In a crowd that is false.
            {{ kept }} people have a box here. Who has lost theirs to a neighbour?
          zh: |
            NMS 假定高度重叠的两个框是**同一个目标**。在人群中，这个假定并不成立。
            图中 {{ kept }} 个人有框。谁的框被身边的人抑制了？
      - set: {iou: 0.6}
        check: [kept == before.kept + 1, 'at(scene="horse_herd").kept > before.at(scene="horse_herd").kept']
        text:
          en: |
            The detector had seen this singer. At a threshold of {{ iou }}, **the box is back**.
            But the same {{ iou }} lets a duplicate in among the horses. No one threshold suits both photos.
          zh: |
            检测器其实看到了这位演员。阈值提高到 {{ iou }}，**这个框就回来了**。
            但同样的 {{ iou }} 会让马群里出现重复框。没有一个阈值能同时适合这两张照片。

  - id: nested
    title: {en: A box inside a box, zh: 框中有框}
    controls: [method, iou]
    beats:
      - set: {scene: nested, show: candidates}
        text:
          en: B lies wholly inside A, and the threshold is {{ iou }}. Is B removed?
          zh: B 完全位于 A 的内部，阈值为 {{ iou }}。B 会被抑制吗？
        reveal: {show: kept, pair: A B}
        choices:
          - say: {en: "Yes, all of it overlaps", zh: 会，它整个都被覆盖了}
            when: '"B" not in letters'
            why:
              en: IoU divides by the union, which is all of A. A small box has a small IoU.
              zh: IoU 的分母是并集，也就是整个 A。B 越小，IoU 就越小。
          - say: {en: "No", zh: 不会}
            right: true
            when: '"B" in letters'
            why:
              en: The IoU is only {{ overlap("A", "B") }}, so the nested box stays.
              zh: IoU 只有 {{ overlap("A", "B") }}，嵌套在内的框被保留了。
      - set: {method: ios}
        check: ['letters == ["A"]']
        text:
          en: |
            Divide by the **smaller box** instead, and the overlap is {{ overlap("A", "B") }}. This is **IoS**, and B goes.
            So would a child who stands in front of an adult.
          zh: |
            改用**较小框的面积**作分母，重叠度就是 {{ overlap("A", "B") }}。这叫 **IoS（Intersection over Smaller）**，B 被抑制了。
            不过，站在大人身前的小孩也会同样被抑制。
