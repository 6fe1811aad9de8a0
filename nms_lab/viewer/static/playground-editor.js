// The sketch, the selected box and the way back: everything that editing changes.

import { clamp } from "./dom.js";
import { boxAt, cursorFor, handleAt, moved, resized } from "./playground-shapes.js";

const REACH = { mouse: 7, touch: 14 }; // pixels on screen
const NEW_SCORE = 0.5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEPS_ACROSS = 280; // an arrow key moves a box about as far on a photo as on a board

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const reach = ({ scale }, { pointerType }) => (REACH[pointerType] ?? REACH.touch) / scale;

export class Editor {
  past = [];
  future = [];

  /** `onChange` is called at every change, with whether it is finished. */
  constructor(sketch, mostBoxes, onChange) {
    Object.assign(this, { sketch, mostBoxes, onChange });
    this.selected = sketch.boxes.length ? 0 : null;
    this.settled = this.#now(); // as the last finished change left things
  }

  /** The size and the classes of what lies behind the boxes. Python says what they are. */
  ground = null;

  get box() {
    return this.sketch.boxes[this.selected];
  }

  get full() {
    return this.sketch.boxes.length >= this.mostBoxes;
  }

  /** A whole drag is one step to undo. */
  change(changed, { dragging = false } = {}) {
    this.sketch = { ...this.sketch, ...changed };
    if (!this.box) this.selected = null;
    if (!dragging) this.#settle();
    this.onChange(!dragging);
  }

  select(row) {
    this.selected = this.settled.selected = row;
    this.onChange(false);
  }

  setBox(box, how) {
    if (this.box) this.change({ boxes: this.sketch.boxes.with(this.selected, box) }, how);
  }

  /** A box in the middle, a little aside from the last one that was put there. */
  add() {
    if (this.full) return;
    const size = this.ground.photo;
    const [x, y] = size.map((side) => Math.ceil(side / 3));
    const aside = 0.6 + 0.1 * (this.sketch.boxes.length % 8);
    this.#append(moved([0, 0, x, y, NEW_SCORE, this.#usualClass()], [x * aside, y * aside], size));
  }

  remove() {
    if (!this.box) return;
    const boxes = this.sketch.boxes.toSpliced(this.selected, 1);
    this.selected = null;
    this.change({ boxes });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Returns whether the key meant something. A held arrow is finished by its release. */
  press({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const shortcut = (ctrlKey || metaKey) && key.toLowerCase();
    if (shortcut === "y" || (shortcut === "z" && shiftKey)) this.redo();
    else if (shortcut === "z") this.undo();
    else if (!this.box || shortcut || altKey) return false;
    else if (key === "Delete" || key === "Backspace") this.remove();
    else if (key === "Escape") this.select(null);
    else if (key in ARROWS) this.#nudge(ARROWS[key], shiftKey);
    else return false;
    return true;
  }

  release({ key }) {
    if (key in ARROWS && !same(this.sketch, this.settled.sketch)) this.change({});
  }

  rowAt(hit, event, favourite = null) {
    if (hit.labelled < this.sketch.boxes.length) return hit.labelled;
    return boxAt(this.sketch.boxes, hit, reach(hit, event), favourite);
  }

  /** What a drag from here would take hold of. With no row, it would draw. */
  target(hit, event) {
    if (event.shiftKey) return { row: null, cursor: "crosshair" };
    const sides = this.box && handleAt(this.box, hit, reach(hit, event));
    if (sides) return { row: this.selected, sides, cursor: cursorFor(sides) };
    const row = this.rowAt(hit, event, this.selected);
    return { row, cursor: row === null ? "crosshair" : "move" };
  }

  grab(from, event) {
    const { row, sides } = this.target(from, event);
    if (row === null && this.full) return null;
    const { boxes } = this.sketch;
    const size = this.ground.photo;
    const [x, y] = [from.x, from.y].map((value, axis) => clamp(Math.round(value), 0, size[axis]));
    const dot = [x, y, x, y, NEW_SCORE, this.#usualClass()];
    const shaped = (to) => {
      if (row === null) return resized(dot, [1, 1], [to.x - x, to.y - y], size);
      const by = [to.x - from.x, to.y - from.y];
      return sides ? resized(boxes[row], sides, by, size) : moved(boxes[row], by, size);
    };
    return {
      move: (to) => {
        this.selected = row ?? boxes.length;
        this.change({ boxes: boxes.toSpliced(this.selected, 1, shaped(to)) }, { dragging: true });
      },
      drop: () => this.change({}),
    };
  }

  #nudge(direction, resize) {
    const size = this.ground.photo;
    const by = direction.map((d) => d * Math.max(1, Math.round(size[0] / STEPS_ACROSS)));
    const box = resize ? resized(this.box, [1, 1], by, size) : moved(this.box, by, size);
    this.setBox(box, { dragging: true });
  }

  #append(box) {
    this.selected = this.sketch.boxes.length;
    this.change({ boxes: [...this.sketch.boxes, box] });
  }

  #usualClass() {
    return (this.box ?? this.sketch.boxes[0])?.[5] ?? this.ground.classes[0].id;
  }

  #now() {
    return { sketch: this.sketch, selected: this.selected };
  }

  /** Going into the game or out of it is nothing to undo. */
  #settle() {
    if (!same({ ...this.settled.sketch, playing: this.sketch.playing }, this.sketch)) {
      this.past.push(this.settled);
      this.future = [];
    }
    this.settled = this.#now();
  }

  #travel(from, to) {
    this.#settle();
    if (!from.length) return;
    to.push(this.settled);
    const { sketch, selected } = from.pop();
    Object.assign(this, { sketch: { ...sketch, playing: this.sketch.playing }, selected });
    this.settled = this.#now();
    this.onChange(true);
  }
}
