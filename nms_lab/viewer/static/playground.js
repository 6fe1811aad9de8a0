// The playground: boxes to edit by hand, and the game. Python judges every change, mid-drag too.

import { drawBoard } from "./board.js";
import { Controls } from "./controls.js";
import { fill, h } from "./dom.js";
import { stamp } from "./frame.js";
import { entryPoint } from "./mount.js";
import { notes } from "./parts.js";
import { STYLES } from "./pen.js";
import { Picture } from "./picture.js";
import { Cards } from "./playground-cards.js";
import { Editor, same } from "./playground-editor.js";
import { BoxPanel, GamePanel } from "./playground-panels.js";
import { handlesOf } from "./playground-shapes.js";
import { Tools } from "./playground-tools.js";
import { View } from "./view.js";

const SHARED = "#ddd5ff88";
const MERGED = { width: 2, dash: [2, 3], colour: "#fff", halo: "#000" };
const HANDLE = 4; // half of its side, in pixels on screen

class Playground extends View {
  answer = null;
  moves = []; // of the game
  hints = false;
  pointed = null; // the row under the pointer

  constructor(data, sketch, report) {
    super(data, sketch, report);
    this.editor = new Editor(sketch, data.mostBoxes, (finished) => this.changed(finished));
    this.tools = new Tools(data, this.editor, () => this.address(), this.fit);
    this.controls = this.#controls();
    this.boxPanel = new BoxPanel(data, this.editor);
    this.gamePanel = new GamePanel(data, {
      done: () => this.play({ moves: [...this.moves, "done"] }),
      again: () => this.play({ moves: [] }),
      hints: (hints) => this.play({ hints }),
    });
    this.board = new Picture(data.words.board, this.camera, {
      repaint: this.repaint,
      hover: (hit, event) => this.hover(hit, event),
      click: (hit, event) => this.choose(this.editor.rowAt(hit, event)),
      grab: (hit, event) => (this.editable ? this.editor.grab(hit, event) : null),
    });
    this.board.weight = 1.15;
    this.#layOut();
    this.#listenToKeys();
    this.refresh();
  }

  get editable() {
    return Boolean(this.answer) && !this.settings.playing;
  }

  #controls() {
    const { data, editor } = this;
    const options = data.options.filter(({ key }) => data.rules.includes(key));
    const defaults = Object.fromEntries(data.rules.map((key) => [key, data.defaults[key]]));
    const change = (changed, how) =>
      editor.change({ rules: { ...editor.sketch.rules, ...changed } }, how);
    const controls = new Controls({ ...data, options, defaults, presets: {} }, change);
    controls.preset.hidden = true;
    controls.element.prepend(this.tools.starter);
    return controls;
  }

  #layOut() {
    const { words } = this.data;
    this.cards = new Cards(words.boxes, {
      choose: (row) => this.choose(row),
      point: (row) => this.point(row),
    });
    this.sentence = h("p", { class: "sentence", "aria-live": "polite" });
    this.help = h("small", {}, words.pointer, " ", h("span", { class: "mouse-only" }, words.keys));
    const figure = h("figure", {}, this.tools.element, this.board.element, this.sentence);
    const panels = [this.boxPanel.element, this.gamePanel.element];
    const foot = h("div", { class: "foot" }, this.cards.element, this.help);
    fill(this.element, figure, foot, panels, this.controls.element, this.status);
    this.element.classList.add("playground");
  }

  /** Keys are the board's unless a field, or something else on the page, has a use for them. */
  #listenToKeys() {
    this.listen("keydown", (event) => {
      const path = event.composedPath();
      const elsewhere = !path.includes(this.element) && path[0].matches("button, a, input");
      const shortcut = event.ctrlKey || event.metaKey;
      const busy = shortcut ? "input[type=number]" : "input, select";
      if (!this.editable || path[0].matches(busy) || (elsewhere && !shortcut)) return;
      if (this.editor.press(event)) event.preventDefault();
    });
    this.listen("keyup", (event) => this.editor.release(event));
  }

  changed(finished) {
    // Other boxes or other rules make another game.
    if (!same(this.settings, this.editor.sketch)) this.moves = [];
    this.settings = this.editor.sketch;
    this.refresh();
    if (finished) this.report(this.settings);
  }

  play(progress) {
    Object.assign(this, progress);
    this.refresh();
  }

  choose(row) {
    if (!this.settings.playing) this.editor.select(row);
    else if (row !== null) this.play({ moves: [...this.moves, row] });
  }

  hover(hit, event) {
    if (!hit || !this.answer) return this.point(null);
    const { row, cursor } = this.editable
      ? this.editor.target(hit, event)
      : { row: this.editor.rowAt(hit, event) };
    this.board.canvas.style.cursor = cursor ?? (row === null ? "default" : "pointer");
    this.point(row);
  }

  point(row) {
    if (row !== this.pointed) this.repaint();
    this.pointed = row;
  }

  refresh() {
    const { settings: sketch, editor, moves, hints } = this;
    this.controls.show(sketch.rules);
    this.tools.show();
    this.boxPanel.showBox();
    this.gamePanel.hints.show(hints ? "1" : "0");
    [this.boxPanel.element.hidden, this.gamePanel.element.hidden] = [
      sketch.playing,
      !sketch.playing,
    ];
    this.help.style.visibility = sketch.playing ? "hidden" : "";
    const question = { ask: "playground", sketch, selected: editor.selected, moves, hints };
    this.link.ask(question, (answer) => this.show(answer));
  }

  show(answer) {
    this.answer = answer;
    if (!same(answer.ground, this.editor.ground)) this.#useGround(answer.ground);
    (answer.phase ? this.gamePanel : this.boxPanel).show(answer, this.classes);
    fill(this.sentence, answer.sentence, notes(answer.notes ?? []));
    this.cards.show(answer, this.classes);
    this.repaint();
  }

  #useGround(ground) {
    this.editor.ground = ground;
    this.useScene(ground);
    this.boxPanel.useClasses(ground.classes);
    this.boxPanel.showBox();
    this.tools.show();
  }

  /** From Python's last answer, since the page's own address follows a moment later. */
  address() {
    const keys = { mode: "playground", ...this.answer?.address, lang: this.data.lang };
    const query = new URLSearchParams(Object.entries(keys).filter(([, value]) => value));
    return `${location.origin}${location.pathname}?${query}`;
  }

  paint() {
    if (!this.answer) return;
    const { marks, pair, merged = [], selection, phase } = this.answer;
    const boxOf = (row) => marks.find((mark) => mark.row === row)?.box;
    this.board.paint(0.35, (pen) => {
      if (pair) pen.fill([pair.shared], SHARED);
      drawBoard(pen, marks, this.classes);
      const means = merged.filter(({ box, row }) => !same(box, boxOf(row)));
      pen.outline(means, MERGED);
      for (const { box } of means) pen.label({ box, colour: "#fff" }, this.data.words.merged);
      if (boxOf(this.pointed)) pen.outline([{ box: boxOf(this.pointed) }], STYLES.pointed);
      if (selection) drawHandles(pen, boxOf(selection.row));
    });
    stamp(this.element, this.answer, 0);
    Object.assign(this.element.dataset, { boxes: marks.length, phase: phase ?? "edit" });
  }

  /** Another language keeps the selection, the game and the steps to undo. A link does not. */
  continueFrom(old) {
    if (old.data.revision !== this.data.revision) return;
    const { past, future, selected, settled } = old.editor;
    Object.assign(this.editor, { past, future, selected, settled });
    this.play({ moves: old.moves, hints: old.hints });
  }
}

function drawHandles(pen, box) {
  const half = (HANDLE * pen.zoom) / pen.scale;
  const squares = handlesOf(box).map(({ at: [x, y] }) => [x - half, y - half, x + half, y + half]);
  pen.fill(squares, "#fff");
  pen.outline(
    squares.map((square) => ({ box: square })),
    { width: 1, colour: "#000" },
  );
}

export default entryPoint(Playground);
