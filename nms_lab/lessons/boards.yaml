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
  lone:
    title: {en: A pair and a lone box, zh: 一对框与一个孤立框}
    iou: 0.4
    boxes:
      - [25, 28, 125, 128, 0.9]
      - [47, 50, 147, 150, 0.8]
      - [185, 50, 260, 135, 0.7]
  pair:
    title: {en: Two boxes, zh: 两个框}
    boxes:
      - [30, 30, 130, 130, 0.9]
      - [50, 50, 150, 150, 0.8]
  labelled:
    title: {en: Two boxes on one object, zh: 同一目标上的两个框}
    boxes:
      - [90, 35, 190, 135, 0.9]
      - [115, 55, 215, 155, 0.8]
    labels:
      - [70, 25, 175, 125]
  formats:
    title: {en: One format of three, zh: 三种格式之一}
    iou: 0.45
    boxes:
      - [60, 50, 110, 90, 0.9]
      - [80, 60, 120, 100, 0.8]
  ties:
    title: {en: A tie and a borderline pair, zh: 并列得分与临界重叠}
    boxes:
      - [15, 40, 95, 130, 0.8]
      - [25, 50, 105, 140, 0.8]
      - [140, 40, 230, 140, 0.7]
      - [170, 40, 260, 140, 0.6]
  finished:
    title: {en: Finished output, zh: 最终输出}
    finished: true
    boxes:
      - [20, 40, 100, 150, 0.9, 2]
      - [110, 90, 190, 150, 0.8]
      - [200, 50, 260, 120, 0.6, 1]
  faint:
    title: {en: Faint objects, zh: 不明显的目标}
    boxes:
      - [17, 30, 77, 100, 0.9]
      - [108, 24, 168, 90, 0.7]
      - [60, 122, 120, 162, 0.5]
      - [205, 26, 262, 80, 0.2]
      - [160, 112, 222, 156, 0.1]
    labels:
      - [12, 35, 73, 105]
      - [103, 29, 164, 95]
      - [200, 31, 258, 85]
      - [155, 116, 218, 160]
