// Under the pictures: the step's sentence, the queue, and the loop's code.

import { chip, fill, h } from "./dom.js";

export class Panel {
  /** `point` gets the rank of the queue row under the pointer, or null. */
  constructor({ text, code }, point) {
    Object.assign(this, { text, code, point });
    this.sentence = h("p", { class: "sentence", "aria-live": "polite" });
    [this.heading, this.more] = [h("span"), h("span")];
    this.queue = h("div", { class: "queue", onpointerleave: () => point(null) });
    this.lines = h("pre");
    this.element = h("div", { class: "panel" },
      this.sentence,
      h("section", {}, h("header", {}, this.heading, this.more), this.queue),
      h("section", {}, h("header", {}, text.code), this.lines));
  }

  show({ frame, step, phase }) {
    const notes = step.kind === "iteration" ? [] : frame.notes;
    fill(this.sentence, step.text[phase], notes.map((note) => h("span", { class: "note" }, note)));
    this.heading.textContent = step.heading ?? this.text.queue;
    this.more.textContent = step.more;
    this.queue.style.setProperty("--threshold", `${frame.settings.iou * 100}%`);
    const rows = step.queue.map((row) => this.#row(row, frame.marks[row.rank], phase));
    fill(this.queue, rows.length ? rows : h("small", {}, this.text.emptyQueue));
    const lit = (line) => line.phase && line.phase === (phase === "whole" ? step.endsIn : phase);
    fill(this.lines, this.code.map((line) => h("code", { class: lit(line) && "lit" }, line.text)));
  }

  #row(row, { name, colour }, phase) {
    const measured = phase !== "pick" && row.text;
    const judged = measured && phase !== "compare";
    return h("div", {
      class: judged && row.removed && "removed",
      onpointerenter: () => this.point(row.rank),
    },
      chip(colour),
      h("span", { class: "name" }, name),
      h("span", { class: "score" }, row.score),
      measured && h("span", { class: "bar" }, h("i", { style: `width:${row.overlap * 100}%` })),
      measured && h("span", { class: "overlap" }, row.text),
      phase !== "pick" && row.aside && h("small", {}, row.aside));
  }
}
