// Python's answer for one setting, with its flat arrays gathered into marks that a pen can draw.

import { readReview } from "./marking.js";

export function readFrame(answer, byId) {
  const { boxes, classes, decidedIn } = answer;
  const marks = classes.map((id, rank) => {
    const { name, colour } = byId.get(id);
    const box = boxes.slice(4 * rank, 4 * rank + 4);
    return { rank, box, name, colour, decidedIn: decidedIn[rank] };
  });
  const kept = answer.kept.map((one) => ({
    ...marks[one.rank],
    from: marks[one.rank].box,
    ...one,
  }));
  return { ...answer, marks, kept, review: answer.review && readReview(answer.review) };
}

/** What browser tests and benchmarks read, set after each paint. */
export function stamp(element, frame, step) {
  const { counts, settings } = frame;
  const { conf, iou } = settings;
  Object.assign(element.dataset, { candidates: counts.candidates, kept: counts.detections });
  Object.assign(element.dataset, { step, conf, iou });
}
