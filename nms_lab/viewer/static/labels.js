// Labels that never cover each other. Each tries the corners of its box, then a shorter wording,
// and is left out if there is no room: zooming in makes room.

import { clamp } from "./dom.js";

const FONT_SIZE = 13;
const MOST_LABELS = 60;

const collide = (a, b) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

function places([x, y, width, height], w, h, size) {
  return [y - h - 0.01, y + height + 0.01, y, y + height - h].flatMap((top) =>
    [x - 1, x + width - w + 1].map((left) => [
      clamp(left, 0, size.width - w),
      clamp(top, 0, size.height - h),
      w,
      h,
    ]),
  );
}

export function drawLabels(context, labels, size, zoom) {
  const height = Math.round((FONT_SIZE + 5) * zoom);
  const onScreen = labels.filter(({ rect }) => collide(rect, [0, 0, size.width, size.height]));
  // A label must not hide a small box either.
  const taken = onScreen.slice(0, MOST_LABELS).map(({ rect }) => rect).filter((rect) => rect[3] < 3 * height);
  context.font = `600 ${FONT_SIZE * zoom}px "Source Sans", system-ui, sans-serif`;
  context.textBaseline = "middle";
  for (const { rect, colour, wordings } of onScreen.slice(0, MOST_LABELS)) {
    for (const text of wordings) {
      const width = context.measureText(text).width + 8;
      if (width > rect[2] * 4 && text !== wordings.at(-1) && labels.length > 8) continue;
      const free = (place) => !taken.some((other) => collide(place, other));
      const place = places(rect, width, height, size).find(free);
      if (!place) continue;
      taken.push(place);
      context.fillStyle = colour;
      context.fillRect(...place);
      context.fillStyle = "#0b1118";
      context.fillText(text, place[0] + 4, place[1] + height / 2 + 0.5);
      break;
    }
  }
}
