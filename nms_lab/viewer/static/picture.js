// One canvas: the photo with marks on it, and the pointer over it.

import { clamp, h } from "./dom.js";
import { Pen } from "./pen.js";

const EDGE_REACH = 6; // how near to its edge, in pixels on screen, counts as on a box
const DRAG_FROM = 4;

export class Picture {
  weight = 1; // of lines and type

  /**
   * `on` has repaint(), hover(hit, event) and click(hit, event). A hit has the photo's x and y,
   * its scale, and the ranks of the box (`rank`) and of the label (`labelled`) under the pointer.
   * A drag pans, unless on.grab(hit, event) takes it by returning { move(hit), drop() }.
   */
  constructor(label, camera, on) {
    Object.assign(this, { camera, on, targets: [] });
    this.canvas = h("canvas", {
      role: "img",
      "aria-label": label,
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#release(event),
      onpointercancel: (event) => this.#release(event, false),
      onpointerleave: () => on.hover(null),
      ondblclick: () => camera.fit(),
      onwheel: (event) => this.#wheel(event),
    });
    this.element = h("div", { class: "stage" }, this.canvas);
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      on.repaint();
    }).observe(this.element);
  }

  /** Draw the photo, darkened by `shade`, then let `draw` mark it with a pen. */
  paint(shade, draw) {
    if (!this.size?.width) return;
    const { canvas, camera, size } = this;
    const [width, height] = [size.width, size.height].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = new Pen(canvas, size, camera, this.weight);
    if (camera.photo) pen.photo(camera.photo, shade);
    else pen.board();
    draw(pen);
    this.labels = pen.finish();
    this.targets = pen.targets;
  }

  /** Where a point of the photo is on the screen, or the nearest point of the canvas. */
  onScreen(x, y) {
    const frame = this.canvas.getBoundingClientRect();
    const { scale, left, top } = this.camera.projection(frame);
    return {
      clientX: frame.left + clamp(x * scale + left, 0, frame.width),
      clientY: frame.top + clamp(y * scale + top, 0, frame.height),
    };
  }

  #hit({ offsetX, offsetY }) {
    const { scale, left, top } = this.camera.projection(this.size);
    const [x, y] = [(offsetX - left) / scale, (offsetY - top) / scale];
    let [rank, nearest] = [null, Infinity];
    // Of the boxes under the pointer, the one whose edge is nearest.
    for (const target of this.targets) {
      const [x1, y1, x2, y2] = target.box;
      const depth = Math.min(x - x1, x2 - x, y - y1, y2 - y) * scale;
      const distance = Math.abs(depth) - target.bonus;
      if (depth > -EDGE_REACH && distance < nearest) [rank, nearest] = [target.rank, distance];
    }
    const under = ({ place: [left, top, width, height] }) =>
      offsetX >= left && offsetX <= left + width && offsetY >= top && offsetY <= top + height;
    return { x, y, rank, scale, labelled: this.labels?.find(under)?.rank };
  }

  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const grip = this.on.grab?.(this.#hit(event), event);
    this.drag = { x: event.clientX, y: event.clientY, moved: false, grip };
    this.canvas.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (!event.isPrimary) return;
    if (!this.drag) return this.on.hover(this.#hit(event), event);
    const [dx, dy] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
    if (!this.drag.moved && Math.hypot(dx, dy) < DRAG_FROM) return;
    Object.assign(this.drag, { x: event.clientX, y: event.clientY, moved: true });
    if (this.drag.grip) return this.drag.grip.move(this.#hit(event));
    const { scale } = this.camera.projection(this.size);
    this.on.hover(null);
    this.camera.pan(dx / scale, dy / scale);
  }

  #release(event, lifted = true) {
    if (!this.drag || !event.isPrimary) return;
    if (this.drag.moved) this.drag.grip?.drop();
    else if (lifted) this.on.click(this.#hit(event), event);
    this.drag = null;
  }

  #wheel(event) {
    if (event.deltaY > 0 && this.camera.pose.zoom === 1) return; // nothing to undo: scroll the page
    event.preventDefault();
    const { x, y } = this.#hit(event);
    this.camera.zoomAt(x, y, Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)));
  }
}
