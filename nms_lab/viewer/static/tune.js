// The Tune page's settings, under totals over the whole set that follow a drag.

import { BUILDERS, Controls } from "./controls.js";
import { fill, h } from "./dom.js";
import { entryPoint } from "./mount.js";
import { View } from "./view.js";

const IN_FRONT = ["method", "conf", "iou", "sigma", "beta", "agnostic", "multi_label", "merge"];

class Tuner extends View {
  constructor(data, settings, report) {
    super(data, settings, report);
    const change = (changed, how) => this.change(changed, how);
    this.match = data.match && BUILDERS.slider(data.match, (match, how) => change({ match }, how));
    this.controls = new Controls(data, change, {
      inFront: ({ key }) => IN_FRONT.includes(key),
      extra: this.match?.element,
    });
    [this.tiles, this.line, this.map] = [h("dl"), h("p"), h("small")];
    this.note = h("p", { class: "note", role: "status" });
    const totals = h("section", { class: "totals" }, this.tiles, this.line, this.map, this.note);
    fill(this.element, totals, this.controls.element, this.status);
    this.element.classList.add("tuner");
    this.refresh();
  }

  change(changed, { dragging = false } = {}) {
    this.settings = { ...this.settings, ...changed };
    this.refresh(dragging);
    if (!dragging) this.report(this.settings);
  }

  refresh(dragging) {
    const { settings, data } = this;
    const ask = (kind, show) => this.link.ask({ ask: kind, study: data.scene, settings }, show);
    this.controls.show(settings);
    this.match?.show(settings.match);
    ask("totals", (answer) => this.show(answer));
    if (data.match && !dragging) ask("map", ({ text }) => (this.map.textContent = text));
  }

  show({ tiles, line, note, kept, settings: { conf, iou } }) {
    fill(
      this.tiles,
      tiles.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
    );
    [this.line.textContent, this.note.textContent] = [line, note];
    Object.assign(this.element.dataset, { kept, conf, iou });
  }

  /** A set has no one photo. */
  useScene() {}

  /** The old totals stay until the new ones come, so that nothing jumps. */
  continueFrom(old) {
    for (const part of ["tiles", "line", "map"]) this[part].append(...old[part].childNodes);
  }
}

export default entryPoint(Tuner);
