// The class offset: its slider, and the board on which each class has a copy of the photo.

import { Camera } from "./camera.js";
import { toggle } from "./controls.js";
import { clamp, h } from "./dom.js";
import { STYLES } from "./pen.js";
import { Picture } from "./picture.js";

const YOLOV5 = 7680;
const NOTCHES = 100;

// Classes collide at a few pixels and YOLOv5 uses thousands, so the slider is logarithmic.
const offsetAt = (notch) => String(Math.round(YOLOV5 ** (notch / NOTCHES)));
const notchOf = (offset) => clamp((NOTCHES * Math.log(offset)) / Math.log(YOLOV5), 0, NOTCHES);

export function offsetControl({ words }, change) {
  const use = toggle({ key: "offset", label: words.useOffset }, (on) =>
    change({ max_wh: on === "1" ? String(YOLOV5) : "" }),
  );
  const range = h("input", {
    type: "range",
    name: "max_wh",
    min: 0,
    max: NOTCHES,
    "aria-label": "max_wh",
    oninput: () => change({ max_wh: offsetAt(range.value) }, { dragging: true }),
    onchange: () => change({ max_wh: offsetAt(range.value) }),
  });
  const [value, kept] = [h("code"), h("output")];
  const slider = h("div", { class: "spread" }, h("div", { class: "row" }, value, kept), range);
  return {
    element: h("div", { class: "offset" }, use.element, slider),
    show({ max_wh: offset, agnostic }) {
      use.show(offset ? "1" : "0");
      // Several notches round to one offset, and the arrow keys must get past them.
      if (offsetAt(range.value) !== offset) range.value = offset ? notchOf(offset) : NOTCHES;
      range.disabled = agnostic === "1";
      range.ariaValueText = offset || "None";
      range.style.setProperty("--filled", `${offset ? (100 * range.value) / NOTCHES : 0}%`);
      value.textContent = `max_wh = ${offset || "None"}`;
    },
    showKept: (text) => (kept.textContent = text),
  };
}

export class OffsetBoard {
  /** `on` is a picture's, so pointing and clicking work here as they do on the photo. */
  constructor(label, photo, on) {
    this.photo = photo;
    this.camera = new Camera(on.repaint);
    this.camera.aim(null, [1, 1]);
    this.picture = new Picture(label, this.camera, on);
    this.element = this.picture.element;
    this.element.classList.add("copies");
  }

  paint({ offsets, followed }, { copies }) {
    if (this.camera.width !== offsets.board[0]) this.camera.aim(null, offsets.board);
    const marks = copies.flatMap((copy) => copy.marks);
    const only = (test) => marks.filter(test);
    this.picture.paint(0, (pen) => {
      pen.context.globalAlpha = 0.55; // where two copies meet, both show
      if (this.photo.naturalWidth)
        for (const { box } of copies) pen.context.drawImage(this.photo, ...pen.rect(box));
      pen.outline(copies, { width: 1, dash: [2, 2] });
      for (const copy of copies) pen.label(copy, copy.label, copy.name);
      pen.outline(
        only(({ kept, lost }) => !kept && !lost),
        STYLES.crowd,
      );
      pen.outline(
        only(({ kept }) => kept),
        STYLES.agreed,
      );
      pen.outline(
        only(({ row, cls }) => row === followed?.row && cls === followed.cls),
        { ...STYLES.winner, width: 2 },
      );
      pen.outline(
        only(({ lost }) => lost),
        STYLES.removed,
      );
    });
  }
}
