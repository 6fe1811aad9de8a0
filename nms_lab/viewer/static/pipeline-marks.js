// The boxes on the Pipeline page's photo.

import { STYLES } from "./pen.js";
import { labelled } from "./scenes.js";

const CROWD = 400;
const FEW = 60;
const MISSED = { ...STYLES.removed, width: 1, alpha: 0.4 };

/** Gives each of Python's marks its name, its colour, and a rank that the pointer can report. */
export function readMarks({ picture, offsets }, classes) {
  const all = [];
  const read = (mark) => {
    all.push({ ...classes.get(mark.cls), ...mark, rank: all.length });
    return all.at(-1);
  };
  const copies = offsets?.copies.map((copy) => ({
    ...classes.get(copy.cls),
    ...copy,
    marks: copy.marks.map(read),
  }));
  const followed = picture.followed && read(picture.followed);
  return { all, copies, followed, remain: picture.remain.map(read), lost: picture.lost.map(read) };
}

export function drawStage(pen, { picture, firstPrior }, { remain, lost, followed }, decided) {
  const others = remain.filter(({ row, cls }) => row !== followed?.row || cls !== followed.cls);
  const priors = others.filter(({ row }) => row >= firstPrior);
  const found = others.filter(({ row }) => row < firstPrior);
  const drawLost = () => pen.outline(lost, lost.length > FEW ? MISSED : STYLES.removed);
  const lostOnTop = !decided && lost.length <= FEW; // a few would be hidden among the others
  if (!lostOnTop) drawLost();
  pen.outline(
    picture.ghosts.map(({ box }) => ({ box })),
    STYLES.ghost,
  );
  if (followed) pen.label(followed, followed.gone ? `× ${followed.name}` : wording(followed));
  if (decided && found.length <= FEW) labelled(pen, found, STYLES.kept);
  else pen.outline(found, found.length > CROWD ? STYLES.crowd : STYLES.waiting);
  if (lostOnTop) drawLost();
  labelled(pen, priors, STYLES.kept);
  if (followed) pen.outline([followed], followed.gone ? STYLES.dropped : STYLES.winner);
}

const wording = ({ name, score }) => `${name} ${score}`;
