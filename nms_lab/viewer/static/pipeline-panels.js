// The Pipeline page's words and numbers: the funnel, the tensors, the followed row and the code.

import { chip, fill, h } from "./dom.js";

/** Refill `element`, and give the focus back to the button that takes the focused one's place. */
function refill(element, ...children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().indexOf(element.getRootNode().activeElement);
  fill(element, ...children);
  buttons()[focused]?.focus({ preventScroll: true });
}

const names = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export class Funnel {
  #buttons = [];

  constructor(words, goTo, move) {
    Object.assign(this, { words, goTo });
    const onkeydown = (event) => {
      const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      move(direction);
    };
    this.element = h("nav", { "aria-label": words.stages, onkeydown });
  }

  show({ funnel, stage }) {
    const focused = this.element.matches(":focus-within");
    funnel.forEach(({ title, shape, bar, skipped }, number) => {
      const button = (this.#buttons[number] ??= this.#add(number));
      const [, name, size] = button.children;
      [name.textContent, size.textContent] = [title, skipped ? this.words.skipped : shape];
      button.className = names({ idle: skipped });
      button.ariaCurrent = number === stage ? "step" : null;
      button.tabIndex = number === stage ? 0 : -1;
      button.style.setProperty("--bar", `${bar * 100}%`);
    });
    if (focused) this.#buttons[stage].focus({ preventScroll: true });
  }

  #add(number) {
    const parts = [h("i", {}, number > 0 && String(number)), h("b"), h("span")];
    const button = h("button", { "data-stage": number, onclick: () => this.goTo(number) }, parts);
    this.element.append(button);
    return button;
  }
}

export function showTables(element, tables, words, follow) {
  const line = ({ row, cls, cells, changed, moved, lost, followed, gap }, more) =>
    h(
      "tr",
      { class: names({ lost, followed, gap }), onclick: () => follow({ row, cls }) },
      h("th", { class: moved && "changed" }, h("button", { class: "link" }, String(row))),
      cells.map((cell, i) => h("td", { class: changed?.[i] && "changed" }, cell)),
      more && h("td", { class: "more" }, "…"),
    );
  const keys = (lines) => [
    lines.some(({ lost }) => lost) && h("s", {}, words.lost),
    lines.some(({ changed, moved }) => moved || changed?.includes(true)) &&
      h("span", { class: "changed" }, words.changed),
  ];
  const table = ({ title, shape, heads, more, lines }) =>
    h(
      "div",
      {},
      h("header", {}, h("b", {}, title), h("code", {}, shape), keys(lines)),
      h(
        "table",
        {},
        h(
          "tr",
          { translate: "no" },
          [words.row, ...heads].map((head) => h("th", { scope: "col", title: head }, head)),
          more && h("th", { class: "more" }, more),
        ),
        lines.map((each) => line(each, more)),
      ),
      !lines.length && h("small", {}, words.noRows),
    );
  refill(element, tables.map(table));
}

export class Journey {
  constructor(words, goTo, follow) {
    this.goTo = goTo;
    this.row = h("input", {
      type: "number",
      name: "row",
      min: 0,
      onchange: () => this.row.reportValidity() && follow(this.row.value && this.row.valueAsNumber),
    });
    [this.label, this.lines] = [h("b"), h("ol")];
    const field = h("label", {}, h("b", {}, words.follow), this.row);
    const header = h("header", {}, field, h("small", {}, words.followHint), this.label);
    this.element = h("section", { class: "journey" }, header, this.lines);
  }

  show({ followed, funnel, stage, counts }, classes) {
    Object.assign(this.row, { max: counts.rows - 1, value: followed?.row ?? "" });
    fill(this.label, followed && [chip(classes.get(followed.cls).colour), followed.label]);
    const lines = (followed?.lines ?? []).map(({ state, text }, number) =>
      h(
        "li",
        {
          class: names({ [state]: true, now: number === stage }),
          onclick: () => this.goTo(number),
        },
        h("span", {}, funnel[number].title),
        h("span", { translate: "no" }, text),
      ),
    );
    fill(this.lines, lines);
    const now = lines[stage] ?? lines.at(-1);
    if (now) this.lines.scrollTop = now.offsetTop + now.offsetHeight - this.lines.clientHeight;
  }
}

export function showSource(element, { title, files, code }) {
  if (element.dataset.shown === code) return; // keeps the place of one who has scrolled
  element.dataset.shown = code;
  const kind = (line) => names({ head: line.startsWith("def "), aside: /^\s*("""|#)/.test(line) });
  const lines = code.trimEnd().split("\n");
  fill(
    element,
    h("header", {}, h("b", {}, title), h("code", {}, files)),
    h(
      "pre",
      { tabindex: 0 },
      lines.map((line) => h("code", { class: kind(line) }, line || " ")),
    ),
  );
}
