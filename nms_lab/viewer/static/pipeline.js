// The Pipeline page: the funnel, one stage opened up, and the row that is followed through them.

import { Controls } from "./controls.js";
import { fill, h } from "./dom.js";
import { stamp } from "./frame.js";
import { byRow } from "./inspector.js";
import { entryPoint } from "./mount.js";
import { legendKey, notes } from "./parts.js";
import { drawStage, readMarks } from "./pipeline-marks.js";
import { OffsetBoard, offsetControl } from "./pipeline-offset.js";
import { Funnel, Journey, showSource, showTables } from "./pipeline-panels.js";
import { Priors } from "./pipeline-priors.js";
import { View } from "./view.js";

const [PRIORS, SEPARATE, LOOP] = [2, 8, 9];

class Pipeline extends View {
  frame = null;

  /** `settings` also holds the stage, the followed row and the prior labels. */
  constructor(data, settings, report) {
    const ofThisPhoto = settings.scene === data.scene ? {} : { row: "", cls: "", prior: "" };
    super(data, { ...settings, ...ofThisPhoto, scene: data.scene }, report);
    const { text } = this;
    const change = (changed, how) => this.change(changed, how);
    const goTo = (stage) => change({ stage: String(stage) });
    const move = (direction) => this.move(direction);
    this.status.textContent = text.loading;
    this.status.className = "status";
    this.controls = new Controls(data, change, { compact: true });
    this.spares = new Controls(data, change); // each stage borrows the ones that govern it
    this.funnel = new Funnel(text, goTo, move);
    this.journey = new Journey(text, goTo, (row) => this.follow({ row }));
    this.photo = this.picture(text.photo, (question, onAnswer) => this.ask(question, onAnswer));
    this.board = new OffsetBoard(text.copies, this.camera.photo, this.photo.on);
    this.photo.on.click = (hit) => this.pick(hit);
    this.priors = new Priors(this);
    this.offset = offsetControl(data, change);
    this.build();
    this.onPaging(move);
    this.refresh();
  }

  build() {
    const { text } = this;
    const turn = (direction, label, sign) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.move(direction) }, sign);
    Object.assign(this, {
      title: h("h2"),
      shapes: h("code", { class: "shapes" }),
      formula: h("code", { class: "formula" }),
      about: h("p", { class: "about", "aria-live": "polite" }),
      own: h("div", { class: "own" }),
      caption: h("small"),
      lostKey: legendKey("removed", text.lost),
      tables: h("section", { class: "tensors" }),
      source: h("section", { class: "source" }),
    });
    const legend = [
      legendKey("stays", text.remain),
      this.lostKey,
      legendKey("winner", text.followed),
    ];
    fill(
      this.element,
      h("div", { class: "rail" }, this.funnel.element, this.controls.element),
      h(
        "div",
        { class: "opened" },
        h("header", {}, this.title, this.shapes, this.formula, [
          turn(-1, text.back, "‹"),
          turn(1, text.next, "›"),
        ]),
        h("div", { class: "told" }, this.about, this.own),
        h(
          "figure",
          {},
          this.photo.element,
          this.board.element,
          h("figcaption", {}, h("span", { class: "legend" }, legend), this.caption, this.fit),
        ),
        this.tables,
        this.journey.element,
        this.source,
      ),
      this.status,
      this.inspector.element,
    );
    this.element.classList.add("pipeline");
  }

  change(changed, { dragging = false } = {}) {
    this.settings = { ...this.settings, ...changed };
    this.refresh();
    if (!dragging) this.report(this.settings);
  }

  /** Counts from the stage last asked for, so that quick presses all count. */
  move(direction) {
    if (!this.frame) return;
    const { funnel, stage } = this.frame;
    const next = Number(funnel[this.settings.stage] ? this.settings.stage : stage) + direction;
    if (funnel[next]) this.change({ stage: String(next) });
  }

  follow({ row, cls }) {
    this.change({ row: String(row), cls: String(cls ?? "") });
  }

  /** A click follows the box under it, or else the best row at that spot. */
  pick({ x, y, rank }) {
    if (rank !== null) return this.follow(this.marks.all[rank]);
    if (this.frame?.offsets) return;
    this.ask({ ask: "stageSpot", x, y }, ({ rows: [row] }) => row >= 0 && this.follow({ row }));
  }

  ask(question, onAnswer) {
    if (!this.frame) return;
    const about = byRow(question, this.marks.all, "stageRow");
    this.link.ask({ ...about, settings: this.frame.settings }, onAnswer);
  }

  refresh() {
    for (const controls of [this.controls, this.spares, this.offset]) controls.show(this.settings);
    this.link.ask({ ask: "stage", settings: this.settings }, (frame) => {
      [this.frame, this.marks] = [frame, readMarks(frame, this.classes)];
      this.inspector.close();
      this.tell();
      this.repaint();
    });
  }

  tell() {
    const { frame } = this;
    const { stage, funnel, offsets } = frame;
    const { text } = this;
    const shapes = funnel.slice(Math.max(stage - 1, 0), stage + 1).map(({ shape }) => shape);
    fill(this.title, stage > 0 && h("i", {}, String(stage)), funnel[stage].title);
    fill(this.shapes, shapes.join(" → "));
    fill(this.formula, frame.formula);
    fill(this.about, frame.about, notes(frame.notes));
    fill(this.caption, (offsets ?? frame.picture).caption);
    fill(this.lostKey, stage === PRIORS || offsets ? text.removed : text.lost);
    this.element.classList.toggle("skipped", funnel[stage].skipped);
    [this.photo.element.hidden, this.board.element.hidden] = [Boolean(offsets), !offsets];
    this.funnel.show(frame);
    this.journey.show(frame, this.classes);
    this.priors.show(frame, stage === PRIORS);
    this.offset.showKept(frame.kept);
    showTables(this.tables, frame.tables, text, (line) => this.follow(line));
    showSource(this.source, frame.source);
    this.showOwnControls();
  }

  /** A control that stays is left alone, or it would lose the focus and the drag. */
  showOwnControls() {
    const { stage, controls } = this.frame;
    const wanted = this.spares.controls
      .filter(({ option }) => controls.includes(option.key))
      .map(({ element }) => element);
    if (stage === PRIORS) wanted.push(this.priors.element);
    if (stage === SEPARATE) wanted.push(this.offset.element);
    const { children } = this.own;
    if (wanted.length !== children.length || wanted.some((one, i) => one !== children[i]))
      fill(this.own, wanted);
  }

  paint() {
    const { frame, marks, inspector } = this;
    if (frame?.offsets) this.board.paint(frame, marks);
    else
      this.photo.paint(frame?.stage >= LOOP ? 0.15 : 0.35, (pen) => {
        if (!frame) return;
        drawStage(pen, frame, marks, frame.stage >= LOOP);
        this.priors.draw(pen);
        inspector.draw(pen);
      });
    if (!frame) return;
    stamp(this.element, frame, frame.stage);
    this.element.dataset.row = frame.followed?.row ?? "";
  }
}

export default entryPoint(Pipeline);
