// What the two pictures show at each kind of step.

import { drawReview } from "./marking.js";
import { REMOVED, STYLES } from "./pen.js";

const CROWD = 400; // from this many boxes on, hairlines: they stay legible, and are quick to draw

const among = (marks, style) =>
  marks.length > CROWD ? { ...style, ...STYLES.crowd, dash: null } : style;

export function labelled(pen, marks, style) {
  pen.outline(marks, style);
  for (const mark of marks) pen.label(mark, `${mark.name} ${mark.score}`, mark.score);
}

export function drawBefore(pen, { frame, step, number, phase }) {
  const { marks } = frame;
  if (step.kind !== "iteration") {
    pen.outline(marks, among(marks, step.kind === "merge" ? STYLES.aside : STYLES.waiting));
    if (step.kind === "merge") pen.outline(frame.kept.map(unmoved), STYLES.kept);
    return;
  }
  const winner = { ...marks[step.winner.rank], ...step.winner };
  const judged = phase === "remove" || phase === "whole";
  const done = marks.filter((mark) => mark.decidedIn < number);
  const victims = marks.filter((mark) => mark.decidedIn === number && mark.rank !== winner.rank);
  const waiting = marks.filter((mark) => mark.decidedIn > number);
  pen.spotlight(winner.box);
  pen.outline(
    done,
    done.length > CROWD ? { ...STYLES.done, dash: null, alpha: 0.08 } : STYLES.done,
  );
  if (judged) {
    const stays = step.stays.map((rank) => marks[rank]);
    pen.outline(waiting, waiting.length > CROWD ? { ...STYLES.aside, alpha: 0.15 } : STYLES.aside);
    pen.outline(stays, STYLES.waiting);
  } else {
    const queue = victims.concat(waiting);
    pen.outline(queue, among(queue, phase === "pick" ? STYLES.waiting : STYLES.aside));
  }
  const pair = step.pair && { ...marks[step.pair.rank], ...step.pair };
  // Under Fast NMS, a box that was removed earlier has its turn too.
  labelled(pen, [winner], winner.decidedIn < number ? STYLES.dropped : STYLES.winner);
  if (pair && phase === "compare") drawPair(pen, pair);
  if (pair?.centres && phase !== "pick") drawDistance(pen, pair);
  if (judged) pen.outline(victims, among(victims, STYLES.removed)); // many lie on the winner's own line
}

export function shadeOverlap(pen, { both, smaller, shared }) {
  pen.fill(smaller ? [smaller] : both, "#7c5cff80");
  pen.fill([shared], "#ffffff8c");
}

function drawPair(pen, other) {
  if (!other.centres) shadeOverlap(pen, other);
  labelled(pen, [{ ...other, colour: "#fff" }], STYLES.pointed);
}

export function drawDistance(pen, { enclosing, centres }) {
  pen.outline([{ box: enclosing }], STYLES.ghost);
  pen.line(enclosing, STYLES.ghost);
  pen.line(centres, STYLES.distance);
}

/** The keys of what the Before picture holds. */
export function legendOf({ frame, step, phase }) {
  if (step.kind !== "iteration") return [];
  const removed = frame.soft ? "faded" : "removed";
  if (step.pair?.centres && phase !== "pick") return [removed, "distance", "diagonal"];
  if (phase === "compare")
    return ["winner", "intersection", step.pair?.smaller ? "smaller" : "union"];
  return ["winner", removed, "stays", "done"];
}

/** `progress` runs from 0 to 1 while the merge step plays. */
export function drawAfter(pen, { frame, step, number, progress }) {
  if (step.kind === "overview") return drawDetections(pen, frame);
  if (step.kind === "merge") {
    const moving = frame.kept.filter((mark) => !mark.dropped);
    const dropped = frame.kept.filter((mark) => mark.dropped);
    pen.outline(moving.map(unmoved), STYLES.ghost);
    const onTheirWay = moving.map((mark) => moved(mark, progress));
    if (frame.review) drawReview(pen, frame.review, onTheirWay);
    else labelled(pen, onTheirWay, STYLES.kept);
    labelled(
      pen,
      dropped.map((mark) => ({ ...mark, colour: REMOVED })),
      STYLES.dropped,
    );
    return;
  }
  const soFar = frame.kept.filter((mark) => mark.decidedIn <= number).map(unmoved);
  const newest = soFar.filter((mark) => mark.rank === step.winner.rank);
  const earlier = soFar.filter((mark) => mark.rank !== step.winner.rank);
  if (frame.review) {
    pen.outline(newest, STYLES.winner);
    const judged = soFar.filter((mark) => !mark.dropped);
    drawReview(pen, frame.review, judged);
    return pen.outline(
      soFar.filter((mark) => mark.dropped),
      STYLES.dropped,
    );
  }
  labelled(pen, newest, STYLES.winner);
  labelled(pen, earlier, earlier.length > 60 ? STYLES.waiting : STYLES.kept);
}

export function drawDetections(pen, frame) {
  const detections = frame.kept.filter((mark) => !mark.dropped);
  if (frame.review) return drawReview(pen, frame.review, detections);
  labelled(pen, detections, detections.length > 60 ? STYLES.waiting : STYLES.kept);
}

const moved = (mark, progress) => ({
  ...mark,
  box: mark.from.map((side, i) => side + (mark.box[i] - side) * progress),
});

const unmoved = (mark) => moved(mark, 0);
