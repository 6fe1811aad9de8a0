// The cursor over the steps, with its buttons and keys.

import { toggle } from "./controls.js";
import { clamp, h } from "./dom.js";

const PHASES = ["pick", "compare", "remove"];
const SPEEDS = [0.5, 1, 2, 4, 10];
const STEP_MS = 1400;
const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M15.5 4.5 17 6l-6 6 6 6-1.5 1.5L8 12z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  next: "M8.5 4.5 7 6l6 6-6 6 1.5 1.5L16 12z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
};

export class Stepper {
  number = 0; // 0 is the overview
  last = 0;
  iterations = 0;
  slow = false;
  part = 0; // which of PHASES, in slow mode

  constructor(text, onMove) {
    Object.assign(this, { text, onMove });
    const button = (name, onclick) => this.#dress(h("button", { onclick }, h("i")), name);
    this.play = button("play", () => (this.timer ? this.pause() : this.#start()));
    this.scrubber = h("input", {
      type: "range",
      name: "step",
      min: 0,
      step: 1,
      "aria-label": text.step,
      oninput: () => this.goTo(this.scrubber.valueAsNumber),
    });
    this.title = h("output");
    this.speed = h(
      "select",
      { name: "speed", "aria-label": text.speed },
      SPEEDS.map((speed) => h("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
    );
    this.slowSwitch = toggle({ key: "slow", label: text.slow }, (value) => {
      this.slow = value === "1";
      this.#set(this.number);
    });
    this.slowSwitch.element.title = text.slowHelp;
    this.element = h(
      "div",
      { class: "stepper" },
      h(
        "div",
        { class: "buttons" },
        button("first", () => this.goTo(0)),
        button("back", () => this.move(-1)),
        this.play,
        button("next", () => this.move(1)),
        button("last", () => this.goTo(this.last, PHASES.length - 1)),
      ),
      this.speed,
      this.scrubber,
      this.title,
      this.slowSwitch.element,
    );
  }

  get phase() {
    return this.#isSplit(this.number) ? PHASES[this.part] : "whole";
  }

  setRange(last, iterations) {
    Object.assign(this, { last, iterations, number: Math.min(this.number, last) });
  }

  continueFrom({ number, part, slow }) {
    Object.assign(this, { number, part, slow });
    this.slowSwitch.show(slow ? "1" : "0");
  }

  show(title, soft) {
    const { phase, scrubber } = this;
    Object.assign(scrubber, { max: this.last, value: this.number });
    scrubber.style.setProperty("--filled", `${(100 * this.number) / (this.last || 1)}%`);
    this.title.textContent =
      phase === "whole"
        ? title
        : `${title} · ${this.text[soft && phase === "remove" ? "soften" : phase]}`;
  }

  goTo(number, part = 0) {
    this.pause();
    this.#set(number, part);
  }

  move(direction) {
    this.pause();
    this.#advance(direction);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.#dress(this.play, "play");
  }

  #isSplit(number) {
    return this.slow && number >= 1 && number <= this.iterations;
  }

  /** Returns whether there was anywhere to go. */
  #advance(direction) {
    const [part, number] = [this.part + direction, this.number + direction];
    if (this.#isSplit(this.number) && part in PHASES) this.#set(this.number, part);
    else if (number >= 0 && number <= this.last)
      this.#set(number, direction > 0 ? 0 : PHASES.length - 1);
    else return false;
    return true;
  }

  #set(number, part = 0) {
    Object.assign(this, { number: clamp(number, 0, this.last), part });
    this.onMove();
  }

  #start() {
    const tick = () => {
      if (this.#advance(1)) this.timer = setTimeout(tick, STEP_MS / this.speed.value);
      else this.pause();
    };
    if (this.number === this.last) this.#set(0);
    this.#dress(this.play, "pause");
    tick();
  }

  #dress(button, name) {
    Object.assign(button, { name, title: this.text[name], ariaLabel: this.text[name] });
    button.firstChild.style.clipPath = `path("${ICONS[name]}")`;
    return button;
  }
}
