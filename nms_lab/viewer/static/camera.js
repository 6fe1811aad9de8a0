// Zoom and pan, shared by every picture of a scene.

import { clamp } from "./dom.js";

const MOST_ZOOM = 24;

export class Camera {
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Look at the whole of a photo of this size, or with null at an empty board. */
  aim(photo, [width, height]) {
    Object.assign(this, { photo, width, height });
    this.pose = { zoom: 1, x: width / 2, y: height / 2 }; // x and y: the photo's point at the centre
  }

  /** The mapping from photo to a canvas of this size: canvas = photo * scale + offset. */
  projection({ width, height }) {
    const scale = Math.min(width / this.width, height / this.height) * this.pose.zoom;
    return { scale, left: width / 2 - this.pose.x * scale, top: height / 2 - this.pose.y * scale };
  }

  /** Zoom, keeping the photo's point (x, y) where it is on screen. */
  zoomAt(x, y, factor) {
    const zoom = clamp(this.pose.zoom * factor, 1, MOST_ZOOM);
    const pull = this.pose.zoom / zoom;
    this.#moveTo(zoom, x + (this.pose.x - x) * pull, y + (this.pose.y - y) * pull);
  }

  /** Show a box with its surroundings: `room` times its size, or else the whole photo. */
  lookAt([x1, y1, x2, y2], room) {
    const fits = Math.min(this.width / (x2 - x1), this.height / (y2 - y1));
    this.#moveTo(clamp(fits / room, 1, MOST_ZOOM), (x1 + x2) / 2, (y1 + y2) / 2);
  }

  pan(dx, dy) {
    this.#moveTo(this.pose.zoom, this.pose.x - dx, this.pose.y - dy);
  }

  fit() {
    this.#moveTo(1, 0, 0);
  }

  #moveTo(zoom, x, y) {
    const inside = (value, size) => clamp(value, size / zoom / 2, size - size / zoom / 2);
    this.pose = { zoom, x: inside(x, this.width), y: inside(y, this.height) };
    this.onChange();
  }
}
