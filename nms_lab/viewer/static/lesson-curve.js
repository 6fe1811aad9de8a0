// A precision-recall curve on the board. Python's `curve.plot` places every part.

import { REMOVED } from "./pen.js";

const [AREA, INK] = ["#2B6C9E", "#fff"];

export function drawCurve(pen, { axes, area, wholeArea, points, texts }) {
  pen.hatch(wholeArea, REMOVED);
  pen.fill(area, AREA);
  for (const axis of axes) pen.line(axis, { width: 2, colour: INK });
  points.forEach(({ at, letter, kept }, i) => {
    const from = points[i - 1]?.at ?? at;
    const style = kept ? { colour: INK } : { colour: REMOVED, dash: [7, 6] };
    pen.line([...from, ...at], { ...style, width: 2 * pen.zoom });
    pen.write(letter, [at[0] + 6, at[1] - 9], style.colour);
  });
  for (const { at, kept } of points)
    pen.line([...at, ...at], { width: 1, colour: kept ? INK : REMOVED, dots: 4 * pen.zoom });
  for (const { text, at, upright } of texts) pen.write(text, at, INK, upright);
}
