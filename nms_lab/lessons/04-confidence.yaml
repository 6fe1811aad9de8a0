format: 1
title: {en: The confidence threshold, zh: 置信度阈值}
slides:
  - id: confidence
    title: {en: Who may take part, zh: 先滤掉低分框}
    controls: [conf]
    beats:
      - set: {scene: opera_chorus}
        text:
          en: |
            Before the loop, the **confidence threshold** throws out weak guesses.
            At {{ conf }}, {{ candidates }} of the {{ rows }} take part, and **{{ kept }}** are kept.
          zh: |
            进入循环之前，先用**置信度阈值（confidence threshold）**滤掉低分的预测。
            阈值为 {{ conf }} 时，{{ rows }} 个预测中有 {{ candidates }} 个成为候选框，最终保留 **{{ kept }}** 个。
      - set: {conf: 0.6}
        check: [1 < kept < before.kept]
        text:
          en: |
            At {{ conf }}, only **{{ kept }}** are left.
            Each is a person, so **precision** is high. The others are missed, so **recall** is low.
          zh: |
            提高到 {{ conf }}，只剩 **{{ kept }}** 个。
            它们确实都是人，**精确率（precision）**高；其余的人被漏检，**召回率（recall）**低。
      - set: {conf: 0.01}
        check: [kept > 2 * before.before.kept]
        text:
          en: |
            At {{ conf }} there are **{{ kept }}**. Hardly anyone is missed, but many boxes are false.
            No value is right for every use: which costs you more, a miss or a false alarm?
          zh: |
            降到 {{ conf }}，共有 **{{ kept }}** 个。漏检少了，误检却多了。
            没有哪个值处处适用：漏检和误检，哪一个代价更大？

  - id: score
    title: {en: Where a score comes from, zh: 得分从何而来}
    beats:
      - set: {scene: dog_bicycle_truck}
        check: ['names[0] == "dog"', (objectness(1) * probability(1) - score(1)) | abs < 0.0001]
        text:
          en: "YOLOv5 answers two questions and multiplies the answers. For the dog:"
          zh: YOLOv5 回答两个问题，再把答案相乘。以图中的狗为例：
        bars:
          - {label: {en: "Objectness: is anything here?", zh: 目标置信度（objectness）：有目标吗？}, value: objectness(1)}
          - {label: {en: "× class: is it a dog?", zh: × 类别概率：是狗吗？}, value: probability(1)}
          - {label: {en: "= score (each is rounded)", zh: = 得分（各数均已四舍五入）}, value: score(1)}
      - text:
          en: Now YOLOv8 looks at the same photo. What is its score for the dog?
          zh: 换用 YOLOv8 检测同一张照片。狗的得分如何得到？
        reveal: {scene: dog_bicycle_truck_v8}
        check: ['names[0] == "dog"']
        choices:
          - say: {en: The class probability alone, zh: 就是类别概率本身}
            right: true
            when: objectness(1) is none and score(1) == probability(1)
            why:
              en: "YOLOv5: {{ before.objectness(1) }} × {{ before.probability(1) }} ≈ {{ before.score(1) }}. YOLOv8: simply {{ score(1) }}."
              zh: YOLOv5：{{ before.objectness(1) }} × {{ before.probability(1) }} ≈ {{ before.score(1) }}；YOLOv8：直接就是 {{ score(1) }}。
          - say: {en: Objectness × class again, zh: 仍是目标置信度 × 类别概率}
            when: objectness(1) is not none
            why:
              en: A YOLOv8 row has no objectness. The same threshold means something else for each model.
              zh: YOLOv8 的输出中没有目标置信度。同一个阈值，对不同模型含义并不相同。
