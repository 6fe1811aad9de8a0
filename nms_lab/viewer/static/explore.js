// The Explore page: controls, the two pictures, the stepper and the panel, joined up.

import { Controls } from "./controls.js";
import { deviceChoice } from "./device.js";
import { fill, h } from "./dom.js";
import { readFrame, stamp } from "./frame.js";
import { Scoreboard } from "./marking.js";
import { entryPoint } from "./mount.js";
import { Panel } from "./panel.js";
import { counts, legendKey } from "./parts.js";
import { STYLES } from "./pen.js";
import { drawAfter, drawBefore, legendOf } from "./scenes.js";
import { Stepper } from "./stepper.js";
import { View } from "./view.js";

const MERGE_MS = 700;
const ROOM_AROUND_OBJECT = 6;
const STEPS_AFTER_MS = 60; // the other steps follow once the settings have stopped changing

const showTable = () =>
  document.getElementById("detections")?.scrollIntoView({ behavior: "smooth" });

class Explorer extends View {
  frame = null;
  pointed = null; // the rank of the queue row under the pointer
  object = null; // the label whose card was opened last

  constructor(data, settings, report) {
    super(data, settings, report);
    const { text } = this;
    const change = (changed, how) => this.change(changed, how);
    this.device = deviceChoice(text, data.noGpu, change);
    this.controls = new Controls(data, change, { extra: this.device.element });
    this.stepper = new Stepper(text, () => this.moved());
    this.panel = new Panel(text, (rank) => {
      this.pointed = rank;
      this.repaint();
    });
    this.inspector.on.jump = (iteration) => this.stepper.goTo(iteration);
    this.inspector.on.apply = (card) => {
      this.awaited = { label: card.object };
      this.change(card.change);
    };
    this.scores = data.labels && new Scoreboard(data.labels, change, () => this.nextMiss());
    this.awaited = data.object !== null && { label: data.object, zoom: true };
    this.layOut();
    this.onPaging((direction) => this.stepper.move(direction));
    this.showSettings();
    this.askForFrame();
  }

  layOut() {
    const { text } = this;
    this.before = this.picture(text.before, this.askAboutFrame);
    this.after = this.picture(text.after, this.askAboutFrame);
    [this.funnel, this.legend] = [h("ol", { class: "funnel" }), h("span", { class: "legend" })];
    const figure = (title, aside, picture) =>
      h("figure", {}, h("figcaption", {}, h("b", {}, title), aside), picture.element);
    fill(
      this.element,
      this.controls.element,
      h(
        "div",
        { class: "main" },
        h(
          "div",
          { class: "row" },
          this.funnel,
          this.scores?.switch.element,
          h("button", { class: "link", onclick: showTable }, text.table),
        ),
        this.scores?.element,
        this.inspector.element, // here, so that Tab goes from the missed objects' button to the card
        h(
          "div",
          { class: "pictures" },
          figure(text.before, this.legend, this.before),
          figure(
            text.after,
            [this.scores?.rates, h("small", { class: "mouse-only" }, text.zoomHint), this.fit],
            this.after,
          ),
          this.status,
        ),
        this.stepper.element,
        this.panel.element,
      ),
    );
    this.element.classList.add("explore");
  }

  showSettings() {
    this.controls.show(this.settings);
    this.scores?.showSettings(this.settings);
  }

  change(changed, { dragging = false } = {}) {
    const moved = Object.keys(changed).some((key) => changed[key] !== this.settings[key]);
    this.settings = { ...this.settings, ...changed };
    this.dragging = dragging;
    this.showSettings();
    if (moved) this.askForFrame();
    else this.askForStepsSoon();
    if (!dragging) this.report(this.settings);
  }

  askForFrame() {
    clearTimeout(this.stepsTimer);
    this.link.ask(
      { ask: "frame", settings: this.settings, step: this.stepper.number },
      (answer) => {
        this.frame = readFrame(answer, this.classes);
        this.pointed = null;
        this.stepper.setRange(answer.lastStep, answer.iterations);
        this.inspector.close();
        this.scores?.show(this.frame.review);
        if (this.awaited) this.openObject(this.awaited);
        this.awaited = null;
        this.askForStepsSoon();
        this.repaint();
      },
    );
  }

  askForStepsSoon() {
    clearTimeout(this.stepsTimer);
    if (!this.dragging) this.stepsTimer = setTimeout(() => this.askForSteps(), STEPS_AFTER_MS);
  }

  askForSteps() {
    this.askAboutFrame({ ask: "steps", step: this.stepper.number }, (steps) => {
      this.frame.steps = { ...steps, ...this.frame.steps }; // the step on screen is not redrawn
      this.repaint();
    });
  }

  /** Ask about the frame on screen. The answer is dropped if another has replaced it by then. */
  askAboutFrame = (question, onAnswer) => {
    const { frame } = this;
    if (!frame) return;
    this.link.ask(
      { ...question, settings: frame.settings },
      (answer) => frame === this.frame && onAnswer(answer),
    );
  };

  /** Pin a label's card beside it. A small one needs the `zoom`. */
  openObject({ label, zoom }) {
    const box = this.frame.review?.objects[label]?.box;
    if (!box) return;
    if (zoom) this.camera.lookAt(box, ROOM_AROUND_OBJECT);
    this.object = label;
    const corner = { ...this.after.onScreen(box[0], box[1]), leftwards: true };
    this.inspector.pin({ ask: "object", label }, corner, this.askAboutFrame);
  }

  nextMiss() {
    const labels = this.frame.review.missed.map(({ label }) => label);
    const label = labels.find((each) => each > (this.object ?? -1)) ?? labels[0];
    this.openObject({ label, zoom: true });
  }

  moved() {
    this.movedAt = performance.now();
    this.inspector.close();
    this.pointed = null;
    if (!this.frame?.steps[this.stepper.number]) this.askForSteps();
    this.paint(); // at once, in the time that is left before the next frame
  }

  paint() {
    const { frame, stepper } = this;
    if (!frame) return [this.before, this.after].forEach((picture) => picture.paint(0.4, () => {}));
    const step = frame.steps[stepper.number];
    if (!step) return; // on its way; the last picture stays until then
    const time = Math.min(1, (performance.now() - (this.movedAt ?? -Infinity)) / MERGE_MS);
    const now = {
      frame,
      step,
      number: stepper.number,
      phase: stepper.phase,
      progress: time * (2 - time),
    };
    const paintWith = (draw) => (pen) => {
      draw(pen, now);
      if (this.pointed !== null) pen.outline([frame.marks[this.pointed]], STYLES.pointed);
      this.inspector.draw(pen);
    };
    this.before.paint(step.kind === "overview" ? 0.3 : 0.55, paintWith(drawBefore));
    this.after.paint(frame.review ? 0.15 : 0, paintWith(drawAfter));
    if (step !== this.told?.step || now.phase !== this.told.phase) this.tell(now);
    stamp(this.element, frame, now.number);
    if (step.kind === "merge" && time < 1) this.repaint();
  }

  /** Bring the words up to date. Zooming and hovering repaint without this. */
  tell(now) {
    const { frame, step } = now;
    const stepped = frame === this.told?.frame && now.progress < 1;
    this.told = now;
    fill(
      this.legend,
      legendOf(now).map((key) => legendKey(key, this.text[key])),
    );
    fill(this.funnel, counts(frame.funnel));
    this.stepper.show(step.title, frame.soft);
    this.device.show(frame);
    this.panel.show(now, stepped);
  }

  continueFrom(old) {
    super.continueFrom(old);
    this.stepper.continueFrom(old.stepper);
    this.askForFrame();
  }

  close() {
    super.close();
    clearTimeout(this.stepsTimer);
    this.stepper.pause();
  }
}

export default entryPoint(Explorer);
