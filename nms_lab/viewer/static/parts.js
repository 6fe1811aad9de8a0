// Small pieces that several pages show.

import { h } from "./dom.js";

export const notes = (texts) => texts.map((note) => h("span", { class: "note" }, note));

/** The items of a funnel, from pairs of a count and its label. */
export const counts = (pairs) => pairs.map(([n, label]) => h("li", {}, h("b", {}, n), label));

/** One entry of a legend. `style` names its line in base.css. */
export const legendKey = (style, label) => h("span", { class: style }, label);

export const codeLines = (code, lit) =>
  code.map((line) => h("code", { class: line.phase === lit && "lit" }, line.text));
