// Adding prior labels: by dragging on the photo, or by typing their corners.

import { clamp, h } from "./dom.js";
import { STYLES } from "./pen.js";

const SIDES = ["x1", "y1", "x2", "y2"];
const DRAG_FROM = 6; // pixels on screen; anything shorter is a click

export class Priors {
  #active = false;
  #start = null; // of a drag
  #box = null; // what it has drawn so far

  constructor(page) {
    const { words, classes, photo } = page.data;
    this.page = page;
    this.cls = h(
      "select",
      { name: "prior-class", "aria-label": words.class },
      classes.map(({ id, name }) => h("option", { value: id }, name)),
    );
    this.sides = SIDES.map((name, i) =>
      h("input", { type: "number", name, min: 0, max: photo[i % 2], required: true }),
    );
    this.submit = h("button", {}, words.add);
    this.clear = h(
      "button",
      { type: "button", onclick: () => page.change({ prior: "", row: "", cls: "" }) },
      words.clear,
    );
    const onsubmit = (event) => {
      event.preventDefault();
      this.#add(this.sides.map((side) => side.valueAsNumber));
    };
    const fields = this.sides.map((side) => h("label", {}, side.name, side));
    this.element = h("form", { onsubmit }, this.cls, fields, this.submit, this.clear);
    // These run before the picture's own handlers, which would pan.
    const on = (type, handler) => page.photo.element.addEventListener(type, handler, true);
    on("pointerdown", (event) => (this.#start = this.#active && !event.button ? event : null));
    on("pointermove", (event) => this.#drag(event));
    on("pointerup", () => this.#release());
    on("pointercancel", () => (this.#start = this.#box = null));
  }

  /** The form offers the followed box, so that one press of Add shows a label winning. */
  show({ settings, picture: { followed } }, active) {
    const { data, photo } = this.page;
    this.labels = settings.prior ? settings.prior.split(";") : [];
    this.#active = active;
    photo.element.classList.toggle("drawing", active);
    this.clear.disabled = !this.labels.length;
    this.submit.disabled = this.labels.length >= data.most;
    if (!followed || followed.row === this.offered) return;
    this.offered = followed.row;
    this.cls.value = followed.cls;
    this.#inPhoto(followed.box).forEach((value, i) => (this.sides[i].value = value));
  }

  draw(pen) {
    if (this.#box) pen.outline([{ box: this.#box }], STYLES.pointed);
  }

  #inPhoto(box) {
    return box.map((value, i) => clamp(Math.round(value), 0, this.page.data.photo[i % 2]));
  }

  #point({ clientX, clientY }) {
    const { photo, camera } = this.page;
    const { scale, left, top } = camera.projection(photo.size);
    const { x, y } = photo.canvas.getBoundingClientRect();
    return [(clientX - x - left) / scale, (clientY - y - top) / scale];
  }

  #drag(event) {
    const start = this.#start;
    if (!start) return;
    event.stopPropagation();
    const length = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!this.#box && length < DRAG_FROM) return;
    this.#box = this.#inPhoto([...this.#point(start), ...this.#point(event)]);
    this.page.photo.drag = null; // so its release is no click
    this.page.inspector.close();
    this.page.repaint();
  }

  #release() {
    const box = this.#box;
    this.#start = this.#box = null;
    if (box && box[0] !== box[2] && box[1] !== box[3]) this.#add(box);
    this.page.repaint();
  }

  #add([xa, ya, xb, yb]) {
    if (this.submit.disabled) return;
    const box = [Math.min(xa, xb), Math.min(ya, yb), Math.max(xa, xb), Math.max(ya, yb)];
    const row = this.page.frame.firstPrior + this.labels.length;
    this.labels.push([this.cls.value, ...box].join());
    this.page.change({ prior: this.labels.join(";"), row: String(row), cls: "" });
  }
}
