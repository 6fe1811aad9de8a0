format: 1
title: {en: Merge, zh: 合并}
slides:
  - id: merge
    title: {en: Letting the losers vote, zh: 让被抑制的框也投票}
    controls: [merge, redundant]
    beats:
      - set: {scene: lone, redundant: false}
        text:
          en: Plain NMS throws B away. Yet B was a fair guess at where the object is.
          zh: 普通的 NMS 把 B 直接丢掉，可 B 同样是对目标位置的合理估计。
      - set: {merge: true}
        check: [letters == before.letters]
        text:
          en: |
            **Merge** moves each kept box to the mean of the boxes that overlap it, weighted by their scores.
            Its own score stays. The white dotted line is where it was.
          zh: |
            **合并（merge）**以得分为权重，对保留框及与它重叠的框求平均，并把保留框移到那里。
            它的得分不变。白色虚线是它原来的位置。
      - text:
          en: YOLOv5's merge has one more rule, **redundant**, which is on by default. What does it do to C, which stands alone?
          zh: YOLOv5 的合并还有一条默认开启的规则：**要求冗余（redundant）**。孤立的 C 会怎样？
        reveal: {redundant: true}
        choices:
          - say: {en: "Nothing: merge only averages", zh: 不受影响：合并只是求平均}
            when: '"C" in letters'
            why:
              en: With this rule merge also deletes, and it can cost you a correct box.
              zh: 有了这条规则，合并还会删框，正确的框也可能因此丢失。
          - say: {en: C is dropped, zh: C 被丢弃}
            right: true
            when: '"C" in before.letters and "C" not in letters'
            why:
              en: Real objects usually draw several boxes, so a box with no support is taken for noise.
              zh: 真实目标通常会引出多个框，所以没有其他框支持的框被当作噪声。
