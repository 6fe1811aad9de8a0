format: 1
title: {en: Why NMS?, zh: 为什么需要 NMS}
slides:
  - id: duplicates
    title: {en: "One object, many boxes", zh: 一个目标，许多个框}
    controls: [conf]
    beats:
      - set: {scene: kingfisher, show: candidates, conf: 0.001}
        text:
          en: |
            A detector does not find each object once. It guesses a box at every place and size: **{{ rows }} guesses** for this photo.
            Each has a score, its **confidence**. These are the best {{ candidates }}.
          zh: |
            检测器并不是把每个目标只找一次，而是在每个位置、每种尺度上都预测一个框：这张照片共有 **{{ rows }} 个预测**。
            每个预测都有一个得分，称为**置信度（confidence）**。图中是得分最高的 {{ candidates }} 个。
      - set: {show: photo, conf: 0.25}
        text:
          en: There is one bird. How many boxes score above {{ conf }}?
          zh: 图中只有一只鸟。得分高于 {{ conf }} 的框有多少个？
        reveal: {show: candidates}
        choices:
          - say: {en: One, zh: 一个}
            when: candidates == 1
            why:
              en: The guesses are made independently. None knows that another has found the bird.
              zh: 各个预测彼此独立，谁也不知道别的预测已经找到了这只鸟。
          - say: {en: About a dozen, zh: 十来个}
            right: true
            when: 9 < candidates < 16
            why:
              en: "{{ candidates }}. Neighbouring places see the same bird, and each reports it."
              zh: 共 {{ candidates }} 个。相邻的位置都看到了同一只鸟，于是各报一次。
          - say: {en: Thousands, zh: 几千个}
            when: candidates > 1000
            why:
              en: Nearly all guesses lie on the background and score almost nothing.
              zh: 绝大多数预测落在背景上，得分接近于零。
      - set: {show: kept}
        check: [kept == 1]
        text:
          en: |
            **Non-Maximum Suppression** (NMS) keeps the best box, the maximum, and suppresses those that overlap it.
            {{ candidates }} candidates become {{ kept }} detection.
          zh: |
            **非极大值抑制（Non-Maximum Suppression，NMS）**保留得分最高的框，即“极大值”，并抑制与它重叠的其他框。
            {{ candidates }} 个候选框（candidate）最终只剩 {{ kept }} 个检测结果。
