// Labels that never cover each other. Each tries the corners of its box, then a shorter wording,
// and is left out if there is no room: zooming in makes room.

import { clamp } from "./dom.js";

const FONT_SIZE = 13;
const MOST_LABELS = 60;

export const font = (zoom) => `600 ${FONT_SIZE * zoom}px "Source Sans", system-ui, sans-serif`;

const collide = (a, b) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

const corners = ([x, y, w, h]) => [
  [x, y],
  [x + w, y],
  [x, y + h],
  [x + w, y + h],
];

/** Outside each corner, then inside. A corner that another box shares would mislead: it is last. */
function places(rect, others, w, h, size) {
  const shared = ([x, y], i) =>
    others.some(
      (other) =>
        other !== rect && Math.hypot(corners(other)[i][0] - x, corners(other)[i][1] - y) < 8,
    );
  const spots = corners(rect).map((corner, i) => ({ corner, i, shared: shared(corner, i) }));
  spots.sort((a, b) => a.shared - b.shared);
  return [true, false].flatMap((outside) =>
    spots.map(({ corner: [x, y], i }) => {
      const [left, top] = [i % 2 ? x - w + 1 : x - 1, i < 2 === outside ? y - h - 0.01 : y + 0.01];
      return [clamp(left, 0, size.width - w), clamp(top, 0, size.height - h), w, h];
    }),
  );
}

/** Returns the labels that found room, each as { place, rank }. */
export function drawLabels(context, labels, size, zoom) {
  const height = Math.round((FONT_SIZE + 5) * zoom);
  const onScreen = labels
    .filter(({ rect }) => collide(rect, [0, 0, size.width, size.height]))
    .slice(0, MOST_LABELS);
  const rects = onScreen.map(({ rect }) => rect);
  // A label must not hide a small box either.
  const taken = rects.filter((rect) => rect[3] < 3 * height);
  context.font = font(zoom);
  context.textBaseline = "middle";
  const drawn = [];
  for (const { rect, colour, wordings, rank } of onScreen) {
    for (const text of wordings) {
      const width = context.measureText(text).width + 8;
      if (width > rect[2] * 4 && text !== wordings.at(-1) && labels.length > 8) continue;
      const free = (place) => !taken.some((other) => collide(place, other));
      const place = places(rect, rects, width, height, size).find(free);
      if (!place) continue;
      taken.push(place);
      drawn.push({ place, rank });
      context.fillStyle = colour;
      context.fillRect(...place);
      context.fillStyle = "#0b1118";
      context.fillText(text, place[0] + 4, place[1] + height / 2 + 0.5);
      break;
    }
  }
  return drawn;
}
