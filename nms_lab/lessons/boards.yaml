# Scenes for a board of 280 x 180. A box is x1, y1, x2, y2, score and, if it is no dog,
# its class: 1 for a cat, 2 for a person. The first box is A, the second B, and so on.
format: 1
boards:
  six:
    title: {en: Six boxes, zh: 六个框}
    boxes:
      - [20, 30, 100, 130, 0.9]
      - [30, 45, 110, 145, 0.8]
      - [170, 30, 250, 110, 0.7]
      - [180, 45, 260, 125, 0.6]
      - [80, 70, 160, 160, 0.5]
      - [10, 20, 90, 120, 0.4]
  chain:
    title: {en: A chain, zh: 链式重叠}
    boxes:
      - [60, 40, 160, 140, 0.9]
      - [90, 40, 190, 140, 0.8]
      - [120, 40, 220, 140, 0.7]
  fewer:
    title: {en: "Higher threshold, fewer boxes", zh: 阈值更高，框却更少}
    iou: 0.45
    boxes:
      - [65, 42, 165, 142, 0.9]
      - [100, 42, 200, 142, 0.8]
      - [110, 17, 210, 117, 0.7]
      - [110, 67, 210, 167, 0.6]
  nested:
    title: {en: A box inside a box, zh: 框中有框}
    boxes:
      - [60, 30, 220, 150, 0.9]
      - [80, 70, 160, 130, 0.7]
  two_classes:
    title: {en: Two classes, zh: 两个类别}
    boxes:
      - [20, 20, 100, 80, 0.9]
      - [30, 25, 110, 85, 0.6, 1]
  neighbours:
    title: {en: Close neighbours, zh: 紧挨的目标}
    boxes:
      - [60, 30, 160, 140, 0.9]
      - [52, 22, 152, 132, 0.8]
      - [85, 40, 185, 150, 0.7]
      - [200, 60, 260, 140, 0.6]
