// The playground's buttons, and its choice of where to start.

import { h } from "./dom.js";
import { same } from "./playground-editor.js";

const CONFIRM_MS = 1500;

/** Browsers keep `navigator.clipboard` from plain http, which is how a class is served. */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  let written = false;
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    written = true;
  };
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
  if (!written) throw new Error("The browser refused to copy");
}

export class Tools {
  /** `link` gives the address that reproduces the board. */
  constructor({ words, starts }, editor, link, fit) {
    Object.assign(this, { words, starts, editor, link });
    const button = (name, onclick, title) => h("button", { name, onclick, title }, words[name]);
    this.add = button("add", () => editor.add());
    this.remove = button("delete", () => editor.remove(), "Delete");
    this.undo = button("undo", () => editor.undo(), "Ctrl+Z");
    this.redo = button("redo", () => editor.redo(), "Ctrl+Shift+Z");
    this.copy = button("copy", () => this.#share());
    this.play = button("play", () => editor.change({ playing: !editor.sketch.playing }));
    this.editing = h("span", { class: "row" }, this.add, this.remove, this.undo, this.redo);
    this.element = h("div", { class: "tools" }, this.editing, fit, this.copy, this.play);
    this.start = h(
      "select",
      { name: "start", onchange: () => this.#begin(starts[this.start.selectedIndex - 1]) },
      h("option", { hidden: true }, words.own),
      starts.map(({ title }) => h("option", {}, title)),
    );
    this.starter = h("label", { class: "start" }, h("b", {}, words.start), this.start);
  }

  show() {
    const { editor, words } = this;
    const { boxes, scene, playing } = editor.sketch;
    this.editing.hidden = playing;
    this.add.disabled = editor.full || !editor.ground;
    this.add.title = editor.full ? words.full : "";
    this.remove.disabled = !editor.box;
    [this.undo.disabled, this.redo.disabled] = [!editor.past.length, !editor.future.length];
    this.play.textContent = playing ? words.edit : words.play;
    this.play.className = playing ? "" : "primary";
    const untouched = ({ sketch }) => sketch.scene === scene && same(sketch.boxes, boxes);
    this.start.selectedIndex = this.starts.findIndex(untouched) + 1;
  }

  #begin(start) {
    if (!start) return;
    const { boxes, scene, size, rules } = start.sketch;
    const { editor } = this;
    editor.selected = 0;
    editor.change({ boxes, scene, size, rules: { ...editor.sketch.rules, ...rules } });
  }

  async #share() {
    const link = this.link();
    try {
      await copy(link);
    } catch {
      return prompt(this.words.copyByHand, link);
    }
    this.copy.textContent = this.words.copied;
    setTimeout(() => (this.copy.textContent = this.words.copy), CONFIRM_MS);
  }
}
