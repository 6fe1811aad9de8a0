// Drawing in the photo's coordinates, with lines and type that keep their size at any zoom.

import { drawLabels, font } from "./labels.js";

export const REMOVED = "#FF6A2B";
const GRID = 10;
const HATCH = 9;

// Each state has its own line, so that none depends on colour alone.
export const STYLES = {
  waiting: { width: 1, alpha: 0.85 },
  crowd: { width: 0.75, alpha: 0.5 },
  aside: { width: 1, alpha: 0.22 },
  done: { width: 1, alpha: 0.3, dash: [1, 3], colour: "#fff" },
  removed: { width: 1.5, dash: [5, 6], colour: REMOVED },
  dropped: { width: 2.5, dash: [7, 5], colour: REMOVED, halo: "#0009" },
  agreed: { width: 1.5 },
  kept: { width: 2.5, halo: "#0009", bonus: 2 },
  winner: { width: 4, halo: "#fff", bonus: 3 },
  pointed: { width: 2, colour: "#fff", halo: "#000" },
  distance: { width: 3, colour: "#F0E442", dots: 4 },
  ghost: { width: 1.5, dash: [3, 3], colour: "#fff" },
};

export class Pen {
  targets = []; // the boxes that the pointer can find
  #labels = [];

  constructor(canvas, size, camera, weight) {
    Object.assign(this, camera.projection(size));
    this.size = size;
    this.whole = [0, 0, camera.width, camera.height];
    this.context = canvas.getContext("2d");
    this.context.reset();
    this.context.scale(canvas.width / size.width, canvas.height / size.height);
    this.zoom = weight * Math.max(1, innerWidth / 1280); // thicker on a large screen
  }

  /** A box as x, y, width and height on the canvas. */
  rect([x1, y1, x2, y2]) {
    const { scale, left, top } = this;
    return [x1 * scale + left, y1 * scale + top, (x2 - x1) * scale, (y2 - y1) * scale];
  }

  photo(image, shade) {
    this.image = image;
    if (image.naturalWidth) this.context.drawImage(image, ...this.rect(this.whole));
    if (shade) this.fill([this.whole], `rgb(8 12 18 / ${shade})`);
  }

  board() {
    const [, , width, height] = this.whole;
    const rule = { width: 1, colour: "#ffffff14" };
    this.fill([this.whole], "#16212C");
    for (let x = GRID; x < width; x += GRID) this.line([x, 0, x, height], rule);
    for (let y = GRID; y < height; y += GRID) this.line([0, y, width, y], rule);
  }

  /** Lift the shade off the photo inside a box. */
  spotlight(box) {
    const { context } = this;
    const opening = new Path2D();
    opening.rect(...this.rect(box));
    context.save();
    context.clip(opening);
    this.photo(this.image, 0);
    context.restore();
  }

  /** Fill the area that the boxes cover together. */
  fill(boxes, colour) {
    const { context } = this;
    context.beginPath();
    for (const box of boxes) context.rect(...this.rect(box));
    context.globalAlpha = 1;
    context.fillStyle = colour;
    context.fill();
  }

  /** Rule the area that the boxes cover with slanting lines. */
  hatch(boxes, colour) {
    if (!boxes.length) return;
    const { context, size } = this;
    const [area, lines] = [new Path2D(), new Path2D()];
    for (const box of boxes) area.rect(...this.rect(box));
    for (let x = 0; x < size.width + size.height; x += HATCH * this.zoom) {
      lines.moveTo(x, 0);
      lines.lineTo(x - size.height, size.height);
    }
    context.save();
    context.clip(area);
    Object.assign(context, { globalAlpha: 1, lineWidth: 1, strokeStyle: colour });
    context.setLineDash([]);
    context.stroke(lines);
    context.restore();
  }

  /**
   * Outline marks, each { box, colour, rank }. The first is the best, so it is drawn on top.
   * What is no candidate may have, in place of a rank, the question to ask about it.
   */
  outline(marks, style) {
    const { context } = this;
    context.globalAlpha = style.alpha ?? 1;
    context.setLineDash((style.dash ?? []).map((length) => length * this.zoom));
    if (style.halo) this.#stroke(marks, style.width + 2, style.halo);
    this.#stroke(marks, style.width, style.colour);
    for (const { box, rank } of marks) {
      if (rank !== undefined) this.targets.push({ box, rank, bonus: style.bonus ?? 0 });
    }
  }

  /** A line from a box's first corner to its second. */
  line(ends, style) {
    const { context } = this;
    const [x, y, dx, dy] = this.rect(ends);
    Object.assign(context, {
      globalAlpha: 1,
      lineWidth: style.width,
      strokeStyle: style.colour,
      fillStyle: style.colour,
    });
    context.setLineDash(style.dash ?? []);
    context.stroke(new Path2D(`M${x} ${y}l${dx} ${dy}`));
    for (const end of style.dots
      ? [
          [x, y],
          [x + dx, y + dy],
        ]
      : []) {
      context.beginPath();
      context.arc(...end, style.dots, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** Text centred on a point. */
  write(text, [x, y], colour, upright = false) {
    const { context } = this;
    context.save();
    context.translate(...this.rect([x, y, x, y]).slice(0, 2));
    context.rotate(upright ? -Math.PI / 2 : 0);
    Object.assign(context, { font: font(1.2 * this.zoom), fillStyle: colour, globalAlpha: 1 });
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.fillText(text, 0, 0);
    context.restore();
  }

  #stroke(marks, width, colour) {
    const { context } = this;
    let current = null;
    context.lineWidth = width <= 1 ? width : width * this.zoom;
    for (let i = marks.length - 1; i >= 0; i--) {
      const wanted = colour ?? marks[i].colour;
      if (wanted !== current) context.strokeStyle = current = wanted;
      context.strokeRect(...this.rect(marks[i].box));
    }
  }

  /** Ask for a label. Earlier labels get the better places. */
  label({ box, colour, rank }, ...wordings) {
    this.#labels.push({ rect: this.rect(box), colour, wordings, rank });
  }

  finish() {
    this.context.globalAlpha = 1;
    return drawLabels(this.context, this.#labels, this.size, this.zoom);
  }
}
