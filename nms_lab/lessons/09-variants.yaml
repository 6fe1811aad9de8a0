format: 1
title: {en: Two remedies, zh: 两种改进}
slides:
  - id: soft
    title: {en: Soft-NMS, zh: Soft-NMS}
    controls: [sigma, conf]
    beats:
      - set: {scene: neighbours}
        check: ['letters == ["A", "D"]']
        text:
          en: |
            Say B is a duplicate of A, and C is a real neighbour.
            Greedy NMS removes both: C overlaps A by {{ overlap("A", "C") }}, just above {{ iou }}.
          zh: |
            设 B 是 A 的重复框，而 C 是紧挨着的另一个目标。
            贪心 NMS 把两者都抑制了：C 与 A 的 IoU 为 {{ overlap("A", "C") }}，刚刚超过 {{ iou }}。
      - set: {method: soft_gaussian}
        iterate: true
        text:
          en: |
            **Soft-NMS** lowers a rival's score instead: the more overlap, the more it falls.
            Then the queue is **sorted again**. A box leaves when it fades to the confidence threshold.
          zh: |
            **Soft-NMS（柔性非极大值抑制）**不直接删框，而是降低得分：重叠越大，降得越多。
            随后队列**重新排序**。得分不再高于置信度阈值的框才被淘汰。
      - set: {step: 0}
        check: ['letters == ["A", "D", "C"]']
        text:
          en: The duplicate has faded. **The neighbour stays**, with its score lowered to {{ score("C") }}.
          zh: 重复框因得分过低被淘汰，而**相邻的目标被保留**，只是得分降到了 {{ score("C") }}。

  - id: soft-cut
    title: {en: Is softer always better?, zh: 越“软”越好吗}
    controls: [method, conf]
    beats:
      - set: {scene: person_dog_horse, conf: 0.05}
        text:
          en: At a confidence of {{ conf }}, greedy NMS keeps {{ kept }} boxes. What does Soft-NMS keep?
          zh: 置信度阈值为 {{ conf }} 时，贪心 NMS 保留 {{ kept }} 个框。Soft-NMS 呢？
        reveal: {method: soft_gaussian}
        check: [at(conf=0.25).kept == before.kept]
        choices:
          - say: {en: "Those, and duplicates", zh: 还多出重复框}
            right: true
            when: kept > before.kept and names | unique | list == before.names
            why:
              en: "{{ kept }} boxes: the duplicates linger with low scores. Soft-NMS helps in crowds, but needs a higher confidence threshold."
              zh: 共 {{ kept }} 个：重复框带着低分留了下来。Soft-NMS 在拥挤场景中有用，但需要更高的置信度阈值。
          - say: {en: The same boxes, zh: 结果相同}
            when: kept == before.kept
            why:
              en: Soft-NMS does not clean up by itself. Only the confidence threshold removes a box.
              zh: Soft-NMS 自己并不删框，真正删框的只有置信度阈值。

  - id: diou
    title: {en: DIoU-NMS, zh: DIoU-NMS}
    controls: [method, iou]
    beats:
      - set: {scene: neighbours, method: diou, pair: A C}
        check: ['letters == ["A", "C", "D"]']
        text:
          en: |
            Duplicates have nearly the same centre. Neighbours do not.
            **DIoU** subtracts d² / c² from the IoU: d joins the centres, and c is the diagonal around both boxes. For A and C it falls under {{ iou }}, so C stays.
          zh: |
            重复框的中心几乎重合，相邻目标则不然。
            **距离交并比（Distance-IoU，DIoU）**从 IoU 中减去 d² / c²：d 是中心距离，c 是最小外接框的对角线长度。A 与 C 的 DIoU 低于 {{ iou }}，C 得以保留。
      - set: {scene: opera_chorus, method: greedy, pair: ""}
        text:
          en: Back to the chorus, where greedy NMS keeps {{ kept }} boxes.
          zh: 回到合唱团的照片。贪心 NMS 保留了 {{ kept }} 个框。
      - set: {method: diou}
        check: [kept == before.kept + 1]
        text:
          en: DIoU-NMS keeps {{ kept }}. **The lost singer is back**, and the threshold is still {{ iou }}.
          zh: DIoU-NMS 保留了 {{ kept }} 个。**漏掉的演员回来了**，而阈值仍是 {{ iou }}。
