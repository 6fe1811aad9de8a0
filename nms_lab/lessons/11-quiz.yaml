format: 1
title: {en: Quiz, zh: 小测验}
slides:
  - id: cap
    title: {en: A suspiciously round number, zh: 为何恰好是这个数}
    controls: [max_det]
    beats:
      - set: {scene: palace_square_tourists, conf: 0.001, multi_label: true, iou: 0.6}
        text:
          en: With validation settings, this photo gives exactly {{ kept }} detections. So do many others. Why?
          zh: 使用验证时的设置，这张照片恰好得到 {{ kept }} 个检测结果，许多别的照片也一样。为什么？
        reveal: {max_det: 1000}
        choices:
          - say: {en: NMS was told to stop there, zh: NMS 设有数量上限}
            right: true
            when: before.kept == before.max_det < kept
            why:
              en: max_det ends the loop. Raise it to {{ max_det }}, and {{ kept }} are kept.
              zh: 是 max_det 让循环提前结束。把它提高到 {{ max_det }}，就会保留 {{ kept }} 个。
          - say: {en: The model can find no more, zh: 模型最多只能找到这么多}
            when: kept == before.kept
            why:
              en: The model offered {{ candidates }} candidates. The limit comes after it.
              zh: 模型给出了 {{ candidates }} 个候选框，限制发生在模型之后。

  - id: training
    title: {en: Changing your mind, zh: 想换一个阈值}
    controls: [iou]
    beats:
      - set: {scene: four_hens}
        text:
          en: Your model is trained, and you want another IoU threshold. What must you run again?
          zh: 模型已经训练好了，你想换一个 IoU 阈值。需要重新运行什么？
        reveal: {iou: 0.9}
        choices:
          - say: {en: The training, zh: 训练}
            when: candidates != before.candidates
            why:
              en: This NMS comes after the network. The loss never sees it, so the weights stay.
              zh: 这一步 NMS 在网络之后，不参与损失的计算，权重不受影响。
          - say: {en: Only NMS, zh: 只需 NMS}
            right: true
            when: candidates == before.candidates and kept != before.kept
            why:
              en: The same {{ candidates }} candidates gave {{ before.kept }} boxes, and now {{ kept }}. One tensor, many results.
              zh: 同样的 {{ candidates }} 个候选框，刚才得到 {{ before.kept }} 个，现在得到 {{ kept }} 个。同一个张量，多种结果。

  - id: map
    title: {en: Measuring mAP, zh: 计算 mAP}
    controls: [conf]
    beats:
      - set: {scene: faint}
        text:
          en: You deploy at a confidence of {{ conf }}. Which confidence do you use to measure mAP?
          zh: 部署时置信度阈值取 {{ conf }}。计算 mAP 时应该取多少？
        reveal: {show: curve}
        choices:
          - say: {en: Almost zero, zh: 接近于零}
            right: true
            when: at(conf=0.001).average_precision > average_precision
            why:
              en: mAP is the mean of each class's AP, the area under its **whole** curve. At the usual {{ at(conf=0.001).conf }}, this AP is {{ at(conf=0.001).average_precision }}.
              zh: mAP 是各类别 AP 的平均值，AP 即**整条**精确率-召回率曲线下的面积。按惯例取 {{ at(conf=0.001).conf }} 时，AP 为 {{ at(conf=0.001).average_precision }}。
          - say: {en: The same, zh: 与部署时相同}
            when: at(conf=0.001).average_precision == average_precision
            why:
              en: Faint boxes can be right. Without them, the curve stops at recall {{ recall }}, and AP is only {{ average_precision }}.
              zh: 低分框也可能是正确的。滤掉它们，曲线在召回率 {{ recall }} 处中断，AP 只有 {{ average_precision }}。

  - id: formats
    title: {en: Four numbers, zh: 四个数字}
    beats:
      - set: {scene: formats}
        text:
          en: A is {{ corners("A") }}, meant as two corners. You hand both boxes to OpenCV's NMS. Is the result the same?
          zh: A 的坐标是 {{ corners("A") }}，表示两个角点。把这两个框交给 OpenCV 的 NMS，结果相同吗？
        reveal: {box_format: xywh}
        choices:
          - say: {en: "Yes, NMS is NMS", zh: 相同，NMS 都一样}
            when: letters == before.letters
            why:
              en: Libraries differ in their box format, and none can tell that you meant another.
              zh: 各个库的框格式不同，而且都无法察觉你指的是另一种。
          - say: {en: "No", zh: 不同}
            right: true
            when: letters != before.letters
            why:
              en: OpenCV reads left, top, width, height. The IoU goes from {{ before.overlap("A", "B") }} to {{ overlap("A", "B") }}, and B is lost.
              zh: OpenCV 按“左、上、宽、高”来读。IoU 从 {{ before.overlap("A", "B") }} 变为 {{ overlap("A", "B") }}，B 被误删。
      - set: {box_format: cxcywh}
        text:
          en: |
            A YOLO tensor reads the same numbers a third way: **centre**, width and height.
            Check the format before you tune anything.
          zh: |
            YOLO 的输出张量则是第三种读法：**中心点**、宽和高。
            调参之前，先确认框的格式。

  - id: ties
    title: {en: On the edge, zh: 临界情形}
    controls: [iou]
    beats:
      - set: {scene: ties}
        check: ['score("A") == score("B")', 'overlap("C", "D") == before.iou']
        text:
          en: A and B tie, and C overlaps D by exactly the threshold. Will a CPU, a GPU and half precision always agree here?
          zh: A 与 B 得分相同，C 与 D 的 IoU 恰好等于阈值。CPU、GPU 和半精度的结果总会一致吗？
        reveal: {iou: 0.4999}
        choices:
          - say: {en: "Yes, it is only arithmetic", zh: 会，这只是算术}
            when: letters == before.letters
            why:
              en: Rounding can be enough. The threshold is now a hair lower, and D is gone.
              zh: 一点舍入误差就足以改变结果。阈值只略微降低，D 就被抑制了。
          - say: {en: Not in every library, zh: 未必，要看具体的库}
            right: true
            when: letters != before.letters
            why:
              en: A beats B only by coming first, and an unstable sort may swap them.
              zh: A 胜过 B 只因为排在前面，而不稳定的排序可能把它们对调。

  - id: nms-free
    title: {en: Models without NMS, zh: 无需 NMS 的模型}
    controls: [iou]
    beats:
      - set: {scene: finished}
        text:
          en: A model such as YOLOv10 is trained to give one box for each object, like these. What does an IoU threshold of {{ after.iou }} change?
          zh: YOLOv10 等模型经过训练，对每个目标只输出一个框，如图所示。把 IoU 阈值改为 {{ after.iou }} 会怎样？
        reveal: {iou: 0.9}
        choices:
          - say: {en: Nothing, zh: 毫无变化}
            right: true
            when: letters == before.letters
            why:
              en: Such a model runs no NMS. Only the confidence threshold is left to tune.
              zh: 这类模型不运行 NMS，可调的只有置信度阈值。
          - say: {en: More boxes come back, zh: 保留的框变多}
            when: kept > before.kept
            why:
              en: Nothing was suppressed, so nothing can come back.
              zh: 本来就没有框被抑制，自然也没有框可以回来。
      - text:
          en: |
            That is NMS: **sort, keep the best, remove its overlaps, repeat**.
            Now be the algorithm yourself in the **Playground**, then try the **Homework**.
          zh: |
            这就是 NMS：**排序，保留最高分，抑制重叠框，如此反复**。
            接下来到**演练场**亲自当一回算法，再试试**作业**。
