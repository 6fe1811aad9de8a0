// A board's lettered boxes: on the picture, and as a strip of cards, best first.
// Python's `chalk.marks` says how each box stands.

import { fill, h } from "./dom.js";
import { REMOVED, STYLES } from "./pen.js";

const FAINT = "#93A1B0";
// In the order of drawing, so that the winner lies on top.
const LOOKS = {
  out: { style: STYLES.ghost, colour: FAINT },
  gone: { style: { ...STYLES.ghost, alpha: 0.5 }, colour: FAINT },
  waiting: { style: { width: 2 }, tint: "24" },
  removed: { style: STYLES.dropped, colour: REMOVED },
  kept: { style: STYLES.kept, tint: "30" },
  winner: { style: STYLES.winner, tint: "40" },
};

const colourOf = (mark, classes) => mark.colour ?? classes.get(mark.cls).colour;

/** `classes` maps a class's number to its name and colour. */
export function drawBoard(pen, marks, classes, { scores = true } = {}) {
  const mixed = marks.some(({ cls }) => cls !== marks[0].cls);
  const coloured = marks.map((mark) => ({
    ...mark,
    rank: mark.row,
    colour: LOOKS[mark.state].colour ?? colourOf(mark, classes),
  }));
  for (const [state, { style, tint }] of Object.entries(LOOKS)) {
    const alike = coloured.filter((mark) => mark.state === state);
    pen.outline(
      alike.flatMap(({ from }) => (from ? [{ box: from }] : [])),
      STYLES.ghost,
    ); // before merge
    if (tint) for (const { box, colour } of alike) pen.fill([box], colour + tint);
    pen.outline(alike, { ...style, colour: null });
  }
  for (const mark of coloured) {
    const name = mixed ? ` ${classes.get(mark.cls).name}` : "";
    pen.label(mark, `${mark.letter}${name}${scores ? ` ${mark.score}` : ""}`, mark.letter);
  }
}

/** A card starts from where it last was, so it is seen to shrink and to slide to its new place. */
export class Strip {
  #last = [];
  element = h("ol", { class: "strip" });

  show(marks, classes) {
    const card = (mark, place) => {
      const was = this.#last.findIndex(({ letter }) => letter === mark.letter);
      const start = was < 0 ? "" : `--was-place:${was}; --was-bar:${this.#last[was].bar}`;
      const style = `--place:${place}; --bar:${mark.bar}; --colour:${colourOf(mark, classes)}; ${start}`;
      const parts = [h("b", {}, mark.letter), h("span", {}, mark.score), h("i")];
      return h(
        "li",
        { class: mark.state, "data-letter": mark.letter, style },
        parts,
        h("small", {}, mark.note),
      );
    };
    this.element.style.setProperty("--cards", marks.length);
    fill(this.element, marks.map(card));
    this.#last = marks;
  }
}
