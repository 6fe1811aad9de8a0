// Beside the board: the selected box while editing, and the referee during the game.

import { BUILDERS, toggle } from "./controls.js";
import { chip, fill, h } from "./dom.js";

const CORNERS = ["x1", "y1", "x2", "y2"];
const [SCORE, CLASS] = [4, 5]; // their places in a box

function worked(pair) {
  const line = ([name, sum]) => [h("dt", {}, name), h("dd", {}, sum)];
  return [
    h("span", { class: "legend" }, h("span", { class: "intersection" }, pair.title)),
    h("dl", {}, pair.lines.flatMap(line)),
    pair.measure && h("p", {}, pair.measure),
  ];
}

export class BoxPanel {
  constructor({ words, lowestScore }, editor) {
    Object.assign(this, { words, editor });
    const set = (place, value, how) => editor.setBox(editor.box.with(place, Number(value)), how);
    const option = { key: "score", label: words.score, span: [lowestScore, 1] };
    this.score = BUILDERS.slider(option, (value, how) => set(SCORE, value, how));
    this.cls = h("select", {
      name: "class",
      "aria-label": words.class,
      onchange: () => set(CLASS, this.cls.value),
    });
    this.corners = CORNERS.map((name, place) =>
      h("input", {
        type: "number",
        name,
        required: true,
        step: 1,
        onchange: ({ target }) => target.reportValidity() && set(place, target.value),
        onblur: () => this.showBox(),
      }),
    );
    [this.title, this.fate, this.heading] = [h("b"), h("p", { class: "fate" }), h("small")];
    [this.sum, this.others] = [h("div", { class: "worked" }), h("div", { class: "others" })];
    const fields = this.corners.map((input) => h("label", {}, input.name, input));
    this.form = h(
      "div",
      { class: "chosen" },
      h("div", { class: "row" }, this.title, this.cls),
      this.score.element,
      h("div", { class: "corners" }, fields),
      this.fate,
      this.sum,
      this.heading,
      this.others,
    );
    this.invitation = h("p", {}, words.choose);
    this.element = h("aside", {}, this.invitation, this.form);
  }

  useClasses(classes) {
    fill(
      this.cls,
      classes.map(({ id, name }) => h("option", { value: id }, name)),
    );
  }

  /** The fields follow the editor at once, so that an answer never overwrites what is typed. */
  showBox() {
    const { box, ground } = this.editor;
    [this.form.hidden, this.invitation.hidden] = [!box, Boolean(box)];
    if (!box || !ground) return;
    this.score.show(box[SCORE]);
    this.cls.value = box[CLASS];
    this.corners.forEach((input, place) => {
      const [axis, far] = [place % 2, place > 1];
      input.min = far ? Math.floor(box[axis]) + 1 : 0;
      input.max = far ? ground.photo[axis] : Math.ceil(box[axis + 2]) - 1;
      input.value = box[place];
    });
  }

  show({ selection }, classes) {
    if (!selection) return;
    const { title, fate, heading, pair, others, limit } = selection;
    [this.title.textContent, this.fate.textContent] = [title, fate];
    this.heading.textContent = others.length ? heading : "";
    fill(this.sum, pair ? worked(pair) : this.words.apart);
    this.others.className = `others queue ${limit === null ? "" : "limited"}`;
    this.others.style.setProperty("--limit", `${limit * 100}%`);
    const row = (other) =>
      h(
        "div",
        { class: other.above && "removed", "data-other": other.letter },
        chip(classes.get(other.cls).colour),
        h("b", {}, other.letter),
        h("span", { class: "overlap" }, other.iou),
        h("span", { class: "bar" }, h("i", { style: `width:${other.bar * 100}%` })),
        h("small", {}, other.aside),
      );
    fill(this.others, others.map(row));
  }
}

export class GamePanel {
  /** `on` has done(), again() and hints(wanted). */
  constructor({ words }, on) {
    [this.title, this.tally] = [h("b"), h("span", { class: "tally" })];
    this.feedback = h("div", { class: "feedback", "aria-live": "polite" });
    [this.sum, this.kinds] = [h("div", { class: "worked" }), h("div", { class: "kinds" })];
    this.corners = h("div", { class: "listing" });
    this.done = h("button", { name: "done", class: "primary", onclick: on.done }, words.done);
    this.hints = toggle({ key: "hints", label: words.hints }, (value) => on.hints(value === "1"));
    const again = h("button", { name: "again", onclick: on.again }, words.again);
    this.element = h(
      "aside",
      { class: "game" },
      h("div", { class: "row" }, this.title, this.tally),
      h("div", { class: "row" }, this.done, again),
      this.hints.element,
      h(
        "div",
        { class: "scroll" },
        this.feedback,
        this.sum,
        this.kinds,
        h("small", {}, words.corners),
        this.corners,
      ),
    );
  }

  show({ title, tally, phase, feedback, pair, kinds, marks }) {
    [this.title.textContent, this.tally.textContent] = [title, tally];
    // Not `disabled`, which would drop the keyboard's focus after every iteration.
    this.done.ariaDisabled = phase !== "strike";
    this.sum.hidden = !pair;
    fill(this.sum, pair && worked(pair));
    fill(
      this.feedback,
      feedback.map(([tone, text]) => h("p", { class: tone }, text)),
    );
    fill(
      this.kinds,
      kinds.map(([kind, count]) => h("p", { class: "row" }, kind, h("b", {}, `× ${count}`))),
    );
    fill(
      this.corners,
      marks.map(({ letter, box }) => h("p", {}, h("b", {}, letter), box.join(", "))),
    );
  }
}
