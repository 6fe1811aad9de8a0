// The card that tells a box's fate. Hovering shows it; a click pins it.

import { chip, clamp, fill, h } from "./dom.js";
import { STYLES } from "./pen.js";

/** What the pointer is on: a candidate's rank, a question about something else, or null. */
const targetOf = (hit) => (hit?.labelled?.ask ? hit.labelled : (hit?.rank ?? null));
const questionOf = (target) => (target.ask ? { ...target } : { ask: "candidate", rank: target });

/** The pointer knows a mark by its place in `marks`. Python may need its row and class instead. */
export function byRow({ rank, ...question }, marks, ask) {
  if (rank === undefined) return question;
  const { row, cls } = marks[rank];
  return { ask, row, cls };
}

export class Inspector {
  cards = [];
  #pinned = false;
  #asked = null; // answers to any earlier question are stale
  #hovered = null;

  /** `on` has repaint() and, where there are steps, jump(iteration) and apply(card). */
  constructor(text, on) {
    Object.assign(this, { text, on });
    this.element = h("div", { class: "card", role: "status", hidden: true });
  }

  /** `ask(question, onAnswer)` asks about the picture that the pointer is on. */
  hover(hit, event, ask) {
    if (this.#pinned) return;
    const target = targetOf(hit);
    if (target === null) return this.close();
    this.#moveTo(event);
    if (!this.#asked || target !== this.#hovered) this.#ask(questionOf(target), ask);
    this.#hovered = target;
  }

  click(hit, event, ask) {
    const [target, { x, y }] = [targetOf(hit), hit];
    this.pin(target === null ? { ask: "spot", x, y } : questionOf(target), event, ask);
  }

  /** Show the answer to `question` beside a point of the screen, until it is closed. */
  pin(question, point, ask) {
    this.#pinned = true;
    this.#moveTo(point);
    this.#ask({ ...question, pinned: true }, ask);
  }

  close() {
    if (!this.#asked) return;
    [this.#pinned, this.#asked, this.cards, this.element.hidden] = [false, null, [], true];
    this.on.repaint();
  }

  outline(cards) {
    this.cards = cards;
    this.on.repaint();
  }

  /** Outline the boxes that the card speaks of. */
  draw(pen) {
    pen.outline(
      this.cards.flatMap(({ by, row }) => [by, row].filter(Boolean).map((box) => ({ box }))),
      STYLES.ghost,
    );
    pen.outline(
      this.cards.map(({ box }) => ({ box })),
      STYLES.pointed,
    );
  }

  #ask(question, ask) {
    this.#asked = question;
    ask(question, (answer) => question === this.#asked && this.#show(answer));
  }

  #show({ title, cards }) {
    const { text, classes } = this;
    const jump = (iteration) => () => {
      this.close();
      this.on.jump(iteration);
    };
    fill(
      this.element,
      this.#pinned &&
        h("button", { class: "close", "aria-label": text.close, onclick: () => this.close() }, "×"),
      title && h("header", {}, title),
      cards.map((card) =>
        h(
          "div",
          {},
          h("b", {}, chip(classes.get(card.cls).colour), card.label),
          h("small", {}, card.origin),
          h("p", {}, card.fate),
          card.mark && h("p", { class: "mark" }, card.mark),
          card.remedy && h("p", { class: "remedy" }, card.remedy),
          card.cost?.map((line) => h("small", {}, line)),
          card.change &&
            h("button", { class: "apply primary", onclick: () => this.on.apply(card) }, text.apply),
          this.#pinned &&
            this.on.jump &&
            card.jump &&
            h("button", { onclick: jump(card.iteration) }, card.jump),
        ),
      ),
    );
    this.element.classList.toggle("pinned", this.#pinned);
    [this.cards, this.element.hidden] = [cards, false];
    this.#moveTo(this.pointer);
    this.on.repaint();
  }

  #moveTo({ clientX, clientY, leftwards }) {
    const { offsetWidth, offsetHeight, style } = this.element;
    this.pointer = { clientX, clientY, leftwards };
    const fits = !leftwards && clientX + 18 + offsetWidth < innerWidth;
    style.left = `${Math.max(4, fits ? clientX + 14 : clientX - 14 - offsetWidth)}px`;
    style.top = `${clamp(clientY + 14, 4, innerHeight - offsetHeight - 4)}px`;
  }
}
