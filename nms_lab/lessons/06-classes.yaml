format: 1
title: {en: Classes, zh: 类别}
slides:
  - id: classes
    title: {en: Who competes with whom, zh: 谁与谁竞争}
    controls: [agnostic]
    beats:
      - set: {scene: red_panda, show: candidates}
        text:
          en: The detector has no class for a red panda. Some boxes say bear, and some say dog. How many does NMS keep?
          zh: 检测器没有“小熊猫”这个类别，有的框说是熊，有的说是狗。NMS 会保留几个？
        reveal: {show: kept}
        choices:
          - say: {en: "One, the best", zh: 一个，得分最高的}
            when: kept == 1
            why:
              en: However much they overlap, by default boxes of different classes are never compared.
              zh: 默认情况下，不同类别的框无论重叠多少都不作比较。
          - say: {en: One of each class, zh: 每个类别各一个}
            right: true
            when: names | sort == ["bear", "dog"]
            why:
              en: NMS runs within each class, so the bear cannot remove the dog.
              zh: NMS 在每个类别内部分别进行，所以“熊”抑制不了“狗”。
      - set: {agnostic: true}
        check: [kept == 1]
        text:
          en: |
            **Agnostic** NMS ignores the classes: all boxes compete.
            One animal now has one box.
          zh: |
            **类别无关（class-agnostic）**的 NMS 不看类别，所有框一起竞争。
            现在一只动物只有一个框。

  - id: agnostic
    title: {en: The price of agnostic, zh: 类别无关的代价}
    controls: [agnostic]
    beats:
      - set: {scene: coffee_on_table}
        check: ['names == ["cup", "dining table"]']
        text:
          en: Here **two real objects** share one place, a cup and the table under it.
          zh: 这里，**两个真实的目标**处在同一位置：杯子和它下面的餐桌。
      - set: {agnostic: true}
        check: ['names == ["cup"]']
        text:
          en: |
            With agnostic on, **the cup removes the table**.
            Use it when your classes exclude each other, and their objects do not lie on each other.
          zh: |
            打开“类别无关”，**杯子抑制了餐桌**。
            只有各类别互斥、目标之间又不会彼此叠放时，才适合使用它。

  - id: offset
    title: {en: The class offset, zh: 类别偏移}
    controls: [max_wh]
    beats:
      - set: {scene: two_classes, show: candidates, max_wh: 1}
        text:
          en: To run all classes in one pass, YOLOv5 adds class × max_wh to all four coordinates. What does that do to the cat's box?
          zh: 为了一次处理所有类别，YOLOv5 给四个坐标都加上“类别编号 × max_wh”。猫的框会怎样？
        reveal: {max_wh: 90, show: kept}
        choices:
          - say: {en: It slides away, zh: 整体平移}
            right: true
            when: corners("B")[0] - before.corners("B")[0] == corners("B")[2] - before.corners("B")[2] > 0
            why:
              en: It no longer meets the dog, so both stay. The output has the boxes in their own places.
              zh: 它不再与狗的框相交，两者都被保留。输出时仍使用原来的坐标。
          - say: {en: It grows, zh: 变大}
            when: corners("B")[2] - corners("B")[0] > before.corners("B")[2] - before.corners("B")[0]
            why:
              en: Both corners move equally far, so its width and height stay.
              zh: 两个角点移动了同样的距离，宽和高都不变。

  - id: multi-label
    title: {en: "One box, two labels", zh: 一个框，两个标签}
    controls: [multi_label]
    beats:
      - set: {scene: dog_bicycle_truck}
        text:
          en: We turn on **multi-label**, and the car gets a second box. Where does it come from?
          zh: 打开**多标签（multi-label）**后，汽车上多出一个框。它是从哪里来的？
        reveal: {multi_label: true}
        check: ['names[1] == "car" and names[4] == "truck"']
        choices:
          - say: {en: One guess gave two candidates, zh: 同一个预测产生了两个候选框}
            right: true
            when: candidates > before.candidates and names[4] not in before.names
            why:
              en: Each class above the threshold counts, not only the best. The car also scores as a truck, at {{ score(5) }}.
              zh: 每个高于阈值的类别都算数，而不只是最高的那个。这辆车也被判为“卡车”，得分 {{ score(5) }}。
          - say: {en: NMS missed a duplicate, zh: NMS 漏掉了一个重复框}
            when: names[4] == names[1]
            why:
              en: It is no fault. The new box has another class, so the two never compete.
              zh: 这不是错误。新框属于另一个类别，两者根本不会竞争。
