// A scene's labels: how they and the judged detections are drawn, and the line that counts them.

import { BUILDERS, toggle } from "./controls.js";
import { h } from "./dom.js";

const MANY = 60; // from this many on, thin lines
const halo = "#0009";

// Each mark has a sign and a line of its own, so that none depends on colour alone.
const MARKS = {
  right: { sign: "✓", colour: "#35D0A0", dash: null },
  duplicate: { sign: "=", colour: "#56B4E9", dash: [12, 4] },
  wrong_class: { sign: "≠", colour: "#E79BCB", dash: [10, 3, 2, 3] },
  false: { sign: "×", colour: "#FF8A55", dash: [5, 4] },
  missed: { sign: "?", colour: "#F0E442", dash: [2, 3] },
  ignored: { sign: "–", colour: "#B8C2CC", dash: [1, 3] },
};
const FOUND = { width: 1, colour: "#fff", halo: "#0005" };
const REGION = { width: 1, colour: "#fff", dash: [6, 4] };

/** Python's review, as marks for a pen. Pointing at a missed object asks about it. */
export function readReview({ objects, ...review }) {
  const all = objects.map((one, label) => ({ ...one, label }));
  const ofKind = (kind) => all.filter((one) => one.kind === kind);
  const missed = ofKind("missed").map((one) => ({
    ...one,
    colour: MARKS.missed.colour,
    rank: { ask: "object", label: one.label },
  }));
  return { ...review, objects: all, missed, found: ofKind("found"), regions: ofKind("region") };
}

/** The labels, and over them `detections`, each by its mark. */
export function drawReview(pen, review, detections) {
  const { missed, regions } = review;
  const boxes = (marks) => marks.map(({ box }) => box);
  const width = detections.length > MANY ? { width: 1 } : { width: 2.5, halo };
  pen.hatch(boxes(regions), "#ffffff70");
  pen.outline(regions, REGION);
  pen.outline(review.found, FOUND);
  const judged = detections.map((mark) => ({ ...mark, ...MARKS[review.marks[mark.rank]] }));
  for (const { sign, dash } of Object.values(MARKS).reverse()) {
    const alike = judged.filter((mark) => mark.sign === sign);
    pen.outline(alike, { ...width, dash });
  }
  pen.fill(boxes(missed), `${MARKS.missed.colour}38`);
  pen.outline(missed, { width: 2, halo, dash: MARKS.missed.dash, bonus: 3 });
  for (const mark of missed)
    pen.label(mark, `${MARKS.missed.sign} ${mark.name}`, MARKS.missed.sign);
  for (const { sign, ...mark } of judged)
    pen.label(mark, `${sign} ${mark.name} ${mark.score}`, `${sign} ${mark.score}`, sign);
  for (const region of regions) pen.label({ ...region, colour: "#fff" }, region.name);
}

/** The Labels switch, and the line that it opens: the legend with its counts, and the matching IoU. */
export class Scoreboard {
  /** `nextMiss` opens the card of one missed object after another, for those without a mouse. */
  constructor({ words, match }, change, nextMiss) {
    this.switch = toggle({ key: "labels", label: words.labels }, (labels) => change({ labels }));
    this.match = BUILDERS.slider({ ...match, help: "" }, (value, how) =>
      change({ match: value }, how),
    );
    this.match.element.title = match.help;
    this.counts = {};
    this.keys = {};
    for (const [key, { sign, colour }] of Object.entries(MARKS)) {
      const icon = h("i", { style: `background:${colour}`, "aria-hidden": "true" }, sign);
      const parts = [icon, (this.counts[key] = h("b")), words[key]];
      this.keys[key] =
        key === "missed"
          ? h("button", { name: "missed", title: words.nextMiss, onclick: nextMiss }, parts)
          : h("span", {}, parts);
    }
    this.regions = h("span", {}, h("i", { class: "region" }), words.region);
    this.rates = h("span", { class: "rates" });
    this.element = h(
      "div",
      { class: "scores inline", hidden: true },
      Object.values(this.keys),
      h("span", {}, h("i", { class: "found" }), words.found),
      this.regions,
      this.match.element,
    );
  }

  showSettings({ labels, match }) {
    this.switch.show(labels);
    this.match.show(match);
  }

  show(review) {
    this.element.hidden = this.rates.hidden = !review;
    if (!review) return;
    for (const [key, count] of Object.entries(this.counts)) {
      count.textContent = this.element.dataset[key] = review.counts[key] ?? 0;
    }
    this.keys.missed.disabled = !review.missed.length;
    this.keys.ignored.hidden = !review.counts.ignored;
    this.regions.hidden = !review.regions.length;
    this.rates.textContent = review.rates;
  }
}
