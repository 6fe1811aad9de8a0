// The Compare page: two to four sides on one camera, each with its own settings.

import { Controls } from "./controls.js";
import { chip, fill, h } from "./dom.js";
import { stamp } from "./frame.js";
import { byRow } from "./inspector.js";
import { entryPoint } from "./mount.js";
import { counts, legendKey, notes } from "./parts.js";
import { REMOVED, STYLES } from "./pen.js";
import { labelled } from "./scenes.js";
import { View } from "./view.js";

const LETTERS = "ABCD";

class Side {
  answer = null;

  constructor(page, index) {
    const { data, settings, text } = page;
    const change = (changed, how) => page.change(index, changed, how);
    this.page = page;
    this.controls = new Controls(data, change, { compact: true });
    this.controls.element.classList.add("inline");
    this.picture = page.picture(LETTERS[index], (question, onAnswer) =>
      this.ask(question, onAnswer),
    );
    [this.count, this.ran, this.reasons] = [
      h("ol", { class: "funnel" }),
      h("small"),
      h("div", { class: "reasons" }),
    ];
    const remove = h(
      "button",
      { class: "close", "aria-label": text.removeSide, onclick: () => page.remove(index) },
      "×",
    );
    this.element = h(
      "section",
      { class: "side", "data-side": LETTERS[index] },
      h(
        "figure",
        {},
        h(
          "figcaption",
          {},
          h("b", { class: "letter" }, LETTERS[index]),
          this.count,
          this.ran,
          settings.length > 2 && remove,
        ),
        this.picture.element,
      ),
      this.controls.element,
      this.reasons,
    );
  }

  ask(question, onAnswer) {
    if (!this.answer) return;
    const about = byRow(question, this.marks, "row");
    this.page.link.ask({ ...about, settings: this.answer.settings }, onAnswer);
  }

  show(answer) {
    const { classes, inspector } = this.page;
    const marks = [...answer.kept, ...answer.lost.map((mark) => ({ ...mark, lost: true }))];
    this.answer = answer;
    this.marks = marks.map((mark, rank) => ({ ...classes.get(mark.cls), ...mark, rank }));
    this.ran.textContent = answer.ran;
    fill(this.count, counts(answer.funnel.slice(-1)));
    fill(
      this.reasons,
      h("p", {}, notes(answer.notes), " ", answer.verdict),
      answer.reasons.map((card) =>
        h(
          "p",
          {
            onpointerenter: () => inspector.outline([card]),
            onpointerleave: () => inspector.outline([]),
          },
          chip(classes.get(card.cls).colour),
          h("b", {}, card.label),
          h("small", {}, card.keepers),
          card.fate,
        ),
      ),
    );
  }

  paint() {
    this.picture.paint(0.2, (pen) => {
      if (!this.answer) return;
      const lost = this.marks
        .filter((mark) => mark.lost)
        .map((mark) => ({ ...mark, colour: REMOVED }));
      const disputed = this.marks.filter((mark) => mark.disputed && !mark.lost);
      const agreed = this.marks.filter((mark) => !mark.disputed && !mark.lost);
      const crowded = this.marks.length > 60;
      labelled(pen, disputed, crowded ? STYLES.kept : STYLES.winner);
      pen.outline(agreed, crowded ? STYLES.waiting : STYLES.agreed);
      pen.outline(lost, crowded ? STYLES.removed : STYLES.dropped);
      for (const mark of lost) pen.label(mark, `× ${mark.name}`, "×");
      for (const mark of agreed) pen.label(mark, mark.score);
      this.page.inspector.draw(pen);
    });
    if (this.answer) stamp(this.element, this.answer, 0);
  }
}

class Comparer extends View {
  constructor(data, settings, report) {
    super(data, settings, report);
    const { text } = this;
    this.row = h("div", { class: "sides" });
    this.add = h(
      "button",
      { onclick: () => this.resize([...this.settings, this.newSide()]) },
      text.addSide,
    );
    fill(
      this.element,
      h(
        "div",
        { class: "row" },
        h(
          "span",
          { class: "legend" },
          legendKey("stays", text.agreed),
          legendKey("winner", text.disputed),
          legendKey("removed", text.lost),
        ),
        this.fit,
        this.add,
      ),
      this.row,
      this.status,
      this.inspector.element,
    );
    this.element.classList.add("compare");
    this.build();
  }

  /** The first side's thresholds, with a method that is not on show yet. */
  newSide() {
    const methods = Object.keys(this.data.options.find(({ key }) => key === "method").choices);
    const method = methods.find((name) => this.settings.every((side) => side.method !== name));
    return { ...this.settings[0], merge: "0", method };
  }

  remove(index) {
    this.resize(this.settings.toSpliced(index, 1));
  }

  resize(settings) {
    this.settings = settings;
    this.build();
    this.report(settings);
  }

  build() {
    this.sides = this.settings.map((_, index) => new Side(this, index));
    this.add.disabled = this.sides.length === LETTERS.length;
    this.row.dataset.count = this.sides.length;
    fill(
      this.row,
      this.sides.map(({ element }) => element),
    );
    this.refresh();
  }

  change(index, changed, { dragging = false } = {}) {
    this.settings = this.settings.with(index, { ...this.settings[index], ...changed });
    this.refresh();
    if (!dragging) this.report(this.settings);
  }

  refresh() {
    const { sides, settings } = this;
    sides.forEach((side, index) => side.controls.show(settings[index]));
    this.link.ask({ ask: "sides", sides: settings }, (answer) => {
      sides.forEach((side, index) => side.show(answer.sides[index]));
      this.inspector.close();
      this.repaint();
    });
  }

  paint() {
    for (const side of this.sides) side.paint();
    if (this.sides[0].answer) stamp(this.element, this.sides[0].answer, 0);
  }
}

export default entryPoint(Comparer);
