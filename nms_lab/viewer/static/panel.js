// Under the pictures: the step's sentence, the queue, and the loop's code.

import { chip, fill, h } from "./dom.js";
import { codeLines, notes } from "./parts.js";

const ROWS_A_COLUMN = 6;

export class Panel {
  /** `point` gets the rank of the queue row under the pointer, or null. */
  constructor(text, point) {
    Object.assign(this, { text, point });
    this.sentence = h("p", { class: "sentence", "aria-live": "polite" });
    [this.heading, this.more, this.formula] = [
      h("span"),
      h("span"),
      h("span", { class: "formula" }),
    ];
    this.queue = h("div", { class: "queue", onpointerleave: () => point(null) });
    this.lines = h("pre", { class: "loop" });
    this.element = h(
      "div",
      { class: "panel" },
      this.sentence,
      h("section", {}, h("header", {}, this.heading, this.more), this.queue),
      h("section", {}, h("header", {}, text.code, this.formula), this.lines),
    );
  }

  /** With `animate`, a queue that Soft-NMS has sorted again slides into its new order. */
  show({ frame, step, phase }, animate) {
    const judged = phase === "remove" || phase === "whole";
    const { heading, limit, queue } = (judged && step.resorted) || step;
    fill(this.sentence, step.text[phase], notes(step.kind === "iteration" ? [] : frame.notes));
    this.heading.textContent = heading;
    this.more.textContent = step.more;
    this.queue.style.setProperty("--limit", limit == null ? "" : `${limit * 100}%`);
    this.queue.className = `queue ${limit == null ? "" : "limited"} ${animate ? "animated" : ""}`;
    const rows = queue.map((row, place) =>
      this.#row(row, place, frame.marks[row.rank], phase, judged),
    );
    fill(this.queue, rows.length ? rows : h("small", {}, this.text.emptyQueue));
    const lit = phase === "whole" ? step.endsIn : phase;
    this.formula.textContent = frame.formula;
    fill(this.lines, codeLines(frame.code, lit));
  }

  #row(row, place, { name, colour }, phase, judged) {
    const measured = phase !== "pick" && row.text;
    return h(
      "div",
      {
        class: judged && row.removed && "removed",
        style: row.was && slideFrom(row.was, place),
        onpointerenter: () => this.point(row.rank),
      },
      chip(colour),
      h("span", { class: "name" }, name),
      h("span", { class: "score" }, row.score),
      measured && h("span", { class: "bar" }, h("i", { style: `width:${row.bar * 100}%` })),
      measured && h("span", { class: "overlap" }, row.text),
      phase !== "pick" && row.aside && h("small", {}, row.aside),
    );
  }
}

function slideFrom(was, place) {
  const [column, row] = [(n) => Math.floor(n / ROWS_A_COLUMN), (n) => n % ROWS_A_COLUMN];
  const [across, down] = [column(was.place) - column(place), row(was.place) - row(place)];
  return `--was:${was.bar * 100}%; --across:${across}; --down:${down}`;
}
