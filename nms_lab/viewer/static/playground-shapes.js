// What the pointer and the arrow keys do to a box. A box is [x1, y1, x2, y2, score, class],
// and its corners stay whole numbers, so that its overlaps can be checked by hand.

import { clamp } from "./dom.js";

// A handle is the side that it pulls on each axis: -1 the near one, 1 the far one, 0 neither.
const HANDLES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

const middle = (box, axis) => (box[axis] + box[axis + 2]) / 2;
const depth = ([x1, y1, x2, y2], { x, y }) => Math.min(x - x1, x2 - x, y - y1, y2 - y);
const within = (a, b) => a[0] >= b[0] && a[1] >= b[1] && a[2] <= b[2] && a[3] <= b[3];
const least = (items, cost) => items.toSorted((a, b) => cost(a) - cost(b))[0];

export const handlesOf = (box) =>
  HANDLES.map((sides) => ({
    sides,
    at: sides.map((side, axis) => (side ? box[axis + side + 1] : middle(box, axis))),
  }));

/** The sides that the handle under the pointer pulls. A small box keeps its middle for moving. */
export function handleAt(box, { x, y }, reach) {
  const away = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
  const nearest = least([{ at: [middle(box, 0), middle(box, 1)] }, ...handlesOf(box)], away);
  return away(nearest) <= reach ? nearest.sides : undefined;
}

/**
 * The row of the box that the pointer means, or null: the one whose edge it is on, or else of
 * those around it the `favourite`, or the one whose middle is nearest.
 */
export function boxAt(boxes, point, reach, favourite = null) {
  const deep = (row) => depth(boxes[row], point);
  const under = [...boxes.keys()].filter((row) => deep(row) >= -reach);
  const edges = under.filter((row) => deep(row) <= reach);
  if (edges.includes(favourite)) return favourite;
  if (edges.length) return least(edges, (row) => Math.abs(deep(row)));
  const nested = (row) => row !== favourite && within(boxes[row], boxes[favourite]);
  if (under.includes(favourite) && !under.some(nested)) return favourite;
  const innermost = under.filter((row) =>
    under.every((other) => !within(boxes[other], boxes[row]) || within(boxes[row], boxes[other])),
  );
  const away = (row) =>
    Math.hypot(middle(boxes[row], 0) - point.x, middle(boxes[row], 1) - point.y);
  return least(innermost, away) ?? null;
}

export function moved(box, by, size) {
  const shift = by.map((d, axis) => clamp(Math.round(d), -box[axis], size[axis] - box[axis + 2]));
  return box.map((value, i) => (i < 4 ? value + shift[i % 2] : value));
}

/** A side that is pulled past the opposite one turns the box over. No side is ever 0 long. */
export function resized(box, sides, by, size) {
  const result = [...box];
  sides.forEach((side, axis) => {
    if (!side) return;
    const fixed = box[axis - side + 1];
    let pulled = clamp(Math.round(box[axis + side + 1] + by[axis]), 0, size[axis]);
    if (pulled === fixed) pulled = fixed + 1 <= size[axis] ? fixed + 1 : fixed - 1;
    [result[axis], result[axis + 2]] = [Math.min(fixed, pulled), Math.max(fixed, pulled)];
  });
  return result;
}

export function cursorFor([x, y]) {
  if (!x || !y) return x ? "ew-resize" : "ns-resize";
  return x === y ? "nwse-resize" : "nesw-resize";
}
