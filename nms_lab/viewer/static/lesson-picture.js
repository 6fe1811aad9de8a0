// A slide's picture: a board, or a photo with its boxes.

import { drawBoard } from "./board.js";
import { readFrame } from "./frame.js";
import { drawCurve } from "./lesson-curve.js";
import { REMOVED, STYLES } from "./pen.js";
import { drawBefore, drawDistance, labelled, shadeOverlap } from "./scenes.js";

const LABELLED = 10; // more labels than this would hide the photo, in type for the back row
const FEW = 100;

export function readShot(picture, classes) {
  if (!picture.frame) return picture;
  const lost = picture.lost.map((mark) => ({ ...classes.get(mark.cls), ...mark, colour: REMOVED }));
  return { ...picture, lost, frame: readFrame(picture.frame, classes) };
}

/** Thin lines without labels are lost on a bright photo. */
export function shadeOf({ step, show, counts }) {
  const crowded = show === "kept" && counts.detections > LABELLED;
  return step || show === "candidates" || crowded ? 0.35 : 0;
}

export function drawShot(pen, shot, classes, text) {
  const { frame, step, phase } = shot;
  if (shot.curve) drawCurve(pen, shot.curve);
  else if (!frame) drawOnBoard(pen, shot, classes, text);
  else if (step) drawBefore(pen, { frame, step: frame.steps[step], number: step, phase });
  else if (shot.show === "kept") drawChanges(pen, shot);
  else if (shot.show === "candidates")
    pen.outline(frame.marks, frame.marks.length > FEW ? STYLES.waiting : STYLES.agreed);
}

function drawOnBoard(pen, { marks, labels, pair }, classes, text) {
  if (pair && !pair.centres) shadeOverlap(pen, pair);
  drawBoard(pen, marks, classes, { scores: marks.length <= 2 }); // the strip has them too
  const objects = labels.map((box) => ({ box, colour: "#fff" }));
  pen.outline(objects, { ...STYLES.ghost, width: 2 });
  for (const object of objects) pen.label(object, text.label);
  if (pair?.centres) drawDistance(pen, pair);
}

function drawChanges(pen, { frame, gained, lost }) {
  const kept = frame.kept.filter((mark) => !mark.dropped);
  const fresh = kept.filter((mark) => gained.includes(mark.rank));
  const old = kept.filter((mark) => !gained.includes(mark.rank));
  const draw = (marks, style, count) =>
    count <= LABELLED
      ? labelled(pen, marks, style)
      : pen.outline(marks, count > FEW ? STYLES.waiting : STYLES.agreed);
  const few = fresh.length > 0 && fresh.length <= LABELLED;
  if (few) {
    pen.fill([pen.whole], "#080c1299");
    for (const { box } of fresh) pen.spotlight(box);
    labelled(pen, fresh.map(added), STYLES.winner);
  }
  if (lost.length <= LABELLED) labelled(pen, lost.map(crossed), STYLES.dropped);
  else pen.outline(lost, STYLES.removed);
  draw(few ? old : kept, few ? STYLES.agreed : STYLES.kept, kept.length);
}

const added = (mark) => ({ ...mark, name: `+ ${mark.name}`, colour: "#fff" });
const crossed = (mark) => ({ ...mark, name: `× ${mark.name}` });
