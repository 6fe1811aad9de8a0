// Beside a slide's picture: its sentences, and its bars, code or choices.

import { fill, h } from "./dom.js";
import { codeLines } from "./parts.js";

const SMALLEST = 0.6;

/** Text between ** is bold. Nothing else is markup. */
const stressed = (line) => line.split("**").map((part, i) => (i % 2 ? h("b", {}, part) : part));

export class Words {
  element = h("section", { class: "words", "aria-live": "polite" });

  constructor(text, pick) {
    Object.assign(this, { text, pick });
  }

  show({ at, text, choices, bars, revealed, picture }, picked) {
    const shown = JSON.stringify([at, picked, picture.code, picture.lit]);
    if (shown === this.shown) return; // a drag changes only the picture
    this.shown = shown;
    fill(
      this.element,
      text.map((line) => h("p", { class: choices.length && "question" }, stressed(line))),
      choices.map((choice, place) => this.#choice(choice, place, revealed, place === picked)),
      choices.length > 0 && !revealed && h("small", {}, this.text.predict),
      bars.length > 0 && h("div", { class: "bars" }, bars.flatMap(bar)),
      picture.code.length > 0 && h("pre", { class: "loop" }, codeLines(picture.code, picture.lit)),
      at === 0 && h("small", {}, this.text.keys),
    );
  }

  /** Shrink the type until it fits: a slide never scrolls, however much a teacher writes. */
  fit() {
    const { element } = this;
    const state = `${this.shown} ${element.clientWidth} ${element.clientHeight}`;
    if (state === this.fitted) return;
    this.fitted = state;
    for (let size = 1; size >= SMALLEST; size -= 0.04) {
      element.style.fontSize = `${size}em`;
      if (element.scrollHeight <= element.clientHeight) break;
    }
  }

  #choice({ say, why, right }, place, revealed, picked) {
    const verdict = right ? "right" : "wrong";
    return h(
      "button",
      {
        class: `answer ${revealed ? verdict : ""} ${picked ? "picked" : ""}`,
        onclick: () => this.pick(place),
      },
      revealed
        ? h("i", { role: "img", "aria-label": this.text[verdict] }, right ? "✓" : "✗")
        : h("i", {}, String(place + 1)),
      h("b", {}, say, picked && h("em", {}, this.text.yours)),
      revealed && h("span", {}, stressed(why)),
    );
  }
}

const bar = ({ label, text, bar }) => [
  h("span", {}, label),
  h("b", {}, text),
  h("i", { style: `width:${bar * 100}%` }),
];
