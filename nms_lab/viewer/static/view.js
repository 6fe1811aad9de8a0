// What every page's view has: the link to Python, the photo, the camera, the inspector and a
// line for problems.

import { Camera } from "./camera.js";
import { closeFlyouts } from "./controls.js";
import { h, oncePerFrame } from "./dom.js";
import { Inspector } from "./inspector.js";
import { pagingKeys } from "./keys.js";
import { Link, labUrl } from "./link.js";
import { Picture } from "./picture.js";

export class View {
  #listening = new AbortController();
  #photos = new Map();

  /** A subclass fills `element`, and has paint(). `report` tells Streamlit the settings. */
  constructor(data, settings, report) {
    Object.assign(this, { data, settings, report });
    this.text = { ...data.text, ...data.words }; // every page's words, and this page's own
    this.link = new Link(data, (problem) => this.#showProblem(problem));
    this.repaint = oncePerFrame(() => this.paint());
    this.camera = new Camera(() => {
      this.fit.hidden = this.camera.pose.zoom === 1;
      this.repaint();
    });
    this.fit = h(
      "button",
      { class: "fit", hidden: true, onclick: () => this.camera.fit() },
      data.text.fit,
    );
    this.inspector = new Inspector(this.text, { repaint: this.repaint });
    this.useScene(data);
    this.status = h("p", { class: "status starting", role: "status" }, data.text.compiling);
    this.element = h("div", { class: "viewer", "data-testid": "nms-viewer", lang: data.lang });
    this.listen("pointerdown", (event) => closeFlyouts(this.element, event));
    this.listen("keydown", ({ key }) => key === "Escape" && this.inspector.close());
    this.#freeSliders();
  }

  /** `scene` is a photo's key, or null for a board. `photo` is the size of either. */
  useScene({ scene, photo, classes }) {
    this.classes = this.inspector.classes = new Map(classes.map((cls) => [cls.id, cls]));
    this.camera.aim(scene && this.loadPhoto(scene), photo);
    this.fit.hidden = true;
  }

  loadPhoto(scene) {
    if (!this.#photos.has(scene))
      this.#photos.set(scene, h("img", { src: labUrl(`photo/${scene}`), onload: this.repaint }));
    return this.#photos.get(scene);
  }

  listen(type, handler) {
    addEventListener(type, handler, { capture: true, signal: this.#listening.signal });
  }

  /** Calls move(-1 or 1) at each stepping key. */
  onPaging(move) {
    this.listen("keydown", pagingKeys(move));
  }

  /** A picture whose boxes are asked about through `ask`. */
  picture(label, ask) {
    return new Picture(label, this.camera, {
      repaint: this.repaint,
      hover: (hit, event) => this.inspector.hover(hit, event, ask),
      click: (hit, event) => this.inspector.click(hit, event, ask),
    });
  }

  continueFrom(old) {
    this.camera.pose = old.camera.pose;
    this.camera.onChange();
  }

  close() {
    this.#listening.abort();
    this.link.close();
    this.element.remove();
  }

  /** Every answer comes by here, so the first one also ends the message about waiting. */
  #showProblem(problem) {
    this.status.className = "status";
    this.status.hidden = !problem;
    this.status.textContent = problem === "offline" ? this.text.offline : problem;
  }

  /** A slider gives up the focus after a drag, so that the arrow keys step again. */
  #freeSliders() {
    let byKey = false;
    const free = ({ target }) => target.type === "range" && !byKey && target.blur();
    this.listen("keydown", () => (byKey = true));
    this.listen("keyup", () => (byKey = false));
    this.listen("pointerdown", () => (byKey = false));
    this.element.addEventListener("change", free);
    this.element.addEventListener("pointerup", free);
  }
}
