// The strip's cards as buttons: for the keyboard, and for boxes too close to tell apart.

import { Strip } from "./board.js";

export class Cards {
  #strip = new Strip();
  element = this.#strip.element;

  /** `on` has choose(row) and point(row), which gets null when the pointer leaves. */
  constructor(label, on) {
    this.on = on;
    Object.assign(this.element, { ariaLabel: label, onpointerleave: () => on.point(null) });
  }

  /** The strip makes new cards each time, so the focus and the scroll are carried over. */
  show({ marks, selection, phase }, classes) {
    const { element } = this;
    const focused = element.querySelector(":focus")?.dataset.letter;
    const { scrollLeft } = element;
    this.#strip.show(marks, classes);
    marks.forEach(({ row, letter }, place) => {
      const card = element.children[place];
      card.ariaPressed = phase ? null : row === selection?.row;
      this.#makeButton(card, row);
      if (letter === focused) card.focus({ preventScroll: true });
    });
    element.scrollLeft = scrollLeft;
  }

  #makeButton(card, row) {
    const { choose, point } = this.on;
    Object.assign(card, {
      role: "button",
      tabIndex: 0,
      // A card that is replaced between press and release gets no click.
      onpointerup: ({ button }) => button === 0 && choose(row),
      onpointermove: () => point(row),
      onkeydown: (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose(row);
      },
    });
  }
}
