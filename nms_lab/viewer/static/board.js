// A board's lettered boxes: on the picture, and as a strip of cards, best first.
// Python's `chalk.marks` says how each box stands.

import { h } from "./dom.js";
import { REMOVED, STYLES } from "./pen.js";

const FAINT = "#93A1B0";
// In the order of drawing, so that the winner lies on top.
const LOOKS = {
  out: { style: STYLES.ghost, colour: FAINT },
  gone: { style: { ...STYLES.ghost, alpha: 0.5 }, colour: FAINT },
  waiting: { style: STYLES.agreed, tint: "1c" },
  removed: { style: STYLES.dropped, colour: REMOVED },
  kept: { style: STYLES.kept, tint: "30" },
  winner: { style: STYLES.winner, tint: "40" },
};

/** `classes` maps a class's number to its name and colour. */
export function drawBoard(pen, marks, classes) {
  const mixed = marks.some(({ cls }) => cls !== marks[0].cls);
  const coloured = marks.map((mark) => ({
    ...mark,
    rank: mark.row,
    colour: LOOKS[mark.state].colour ?? classes.get(mark.cls).colour,
  }));
  for (const [state, { style, tint }] of Object.entries(LOOKS)) {
    const alike = coloured.filter((mark) => mark.state === state);
    if (tint) for (const { box, colour } of alike) pen.fill([box], colour + tint);
    pen.outline(alike, { ...style, colour: null });
  }
  for (const mark of coloured) {
    const name = mixed ? ` ${classes.get(mark.cls).name}` : "";
    pen.label(mark, `${mark.letter}${name} ${mark.score}`, mark.letter);
  }
}

/** A card keeps its element, so it slides when the order changes and its bar shrinks. */
export class Strip {
  #cards = new Map();
  element = h("ol", { class: "strip" });

  show(marks, classes) {
    for (const [letter, card] of this.#cards) {
      if (marks.some((mark) => mark.letter === letter)) continue;
      card.remove();
      this.#cards.delete(letter);
    }
    this.element.style.setProperty("--cards", marks.length);
    marks.forEach((mark, place) => {
      const card = this.#cards.get(mark.letter) ?? this.#add(mark);
      const [, score, , note] = card.children;
      card.className = mark.state;
      card.style = `--place:${place}; --bar:${mark.bar}; --colour:${classes.get(mark.cls).colour}`;
      [score.textContent, note.textContent] = [mark.score, mark.note];
    });
  }

  #add({ letter }) {
    const parts = [h("b", {}, letter), h("span"), h("i"), h("small")];
    const card = h("li", { "data-letter": letter }, parts);
    this.#cards.set(letter, card);
    this.element.append(card);
    return card;
  }
}
