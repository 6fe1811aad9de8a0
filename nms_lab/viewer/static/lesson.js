// The lesson: one slide at a time, driven by two keys.

import { Strip } from "./board.js";
import { BUILDERS, allowed, suitMethod } from "./controls.js";
import { fill, h } from "./dom.js";
import { stamp } from "./frame.js";
import { drawShot, readShot, shadeOf } from "./lesson-picture.js";
import { Words } from "./lesson-words.js";
import { entryPoint } from "./mount.js";
import { counts } from "./parts.js";
import { View } from "./view.js";

const WEIGHTS = { page: 1.3, presenting: 1.7 };

class Lesson extends View {
  touches = new Map(); // by moment: the controls that were moved there
  picks = new Map(); // by the moment that reveals it: the choice that was picked

  constructor(data, settings, report) {
    super(data, settings, report);
    const { slides, scenes } = data.lesson;
    const { text } = this;
    this.moments = slides.flatMap((slide) =>
      Array.from({ length: slide.beats }, (_, beat) => ({ slide, beat })),
    );
    this.stage = this.picture("", () => {});
    this.words = new Words(text, (choice) => this.pick(choice));
    this.strip = new Strip();
    this.build();
    for (const { scene } of Object.values(scenes)) if (scene) this.loadPhoto(scene);
    this.onPaging((direction) => this.move(direction));
    this.listen("keydown", (event) => this.onKey(event));
    this.listen("fullscreenchange", () => document.fullscreenElement || this.present(false));
    const slide = slides.find(({ id }) => id === settings.slide) ?? slides[0];
    this.at = this.startOf(slide) + Number(settings.beat);
    this.presenting = Number(settings.present) === 1;
    this.ask();
  }

  build() {
    const { text } = this;
    const { slides } = this.data.lesson;
    const button = (name, label, onclick) =>
      h("button", { name, "aria-label": text[name], onclick }, label);
    const option = (slide, i) => h("option", { value: i }, `${i + 1}. ${slide.title}`);
    const chapters = Map.groupBy(slides.map(option), (_, i) => slides[i].chapter);
    const jump = () => {
      this.contents.blur();
      this.enter(this.startOf(slides[this.contents.value]));
    };
    this.contents = h(
      "select",
      { name: "slide", "aria-label": text.contents, onchange: jump },
      [...chapters].map(([label, options]) => h("optgroup", { label }, options)),
    );
    [this.chapter, this.title, this.count] = [h("small"), h("h2"), h("output")];
    [this.funnel, this.caption] = [h("ol", { class: "funnel" }), h("p", { class: "caption" })];
    [this.knobs, this.credit] = [
      h("div", { class: "knobs compact inline" }),
      h("small", { class: "credit" }),
    ];
    this.progress = h("progress", { max: this.moments.length - 1, "aria-hidden": "true" });
    this.undo = button("undoTouch", `↺ ${text.undoTouch}`, () => this.enter(this.at));
    this.presenter = h("button", {
      name: "present",
      onclick: ({ detail: byPointer }) => {
        if (byPointer) this.presenter.blur(); // or a stray Space or Enter would end the show
        this.present(!this.presenting);
      },
    });
    this.stage.element.append(this.undo);
    const told = h("div", { class: "told" }, this.funnel, this.caption, this.credit);
    fill(
      this.element,
      h(
        "header",
        {},
        h("hgroup", {}, this.chapter, this.title),
        h(
          "nav",
          {},
          this.contents,
          button("back", "‹", () => this.move(-1)),
          this.count,
          button("next", "›", () => this.move(1)),
          this.presenter,
        ),
      ),
      h("figure", {}, this.stage.element, this.strip.element, told, this.knobs),
      this.words.element,
      this.progress,
      this.status,
    );
    this.element.classList.add("lesson");
  }

  startOf(slide) {
    return this.moments.findIndex((moment) => moment.slide === slide);
  }

  /** Forwards, a moment is as the file has it. Backwards, it is as it was left. */
  move(direction) {
    const to = this.at + direction;
    if (!(to in this.moments)) return;
    if (direction > 0) this.enter(to);
    else this.goTo(to);
  }

  enter(at, pick) {
    this.touches.delete(at);
    if (at !== this.at) this.picks.set(at, pick);
    this.goTo(at);
  }

  goTo(at) {
    this.at = at;
    this.ask();
    this.tellPlace();
  }

  pick(choice) {
    const { answer } = this;
    if (answer?.at !== this.at || !(choice in answer.choices)) return;
    if (!answer.revealed) return this.enter(this.at + 1, choice);
    this.picks.set(this.at, choice);
    this.words.show(answer, choice);
  }

  touch(changed) {
    this.touches.set(this.at, { ...this.touches.get(this.at), ...changed });
    this.showKnobs();
    this.ask();
  }

  present(on) {
    if (on === this.presenting) return;
    this.presenting = on;
    // Where the browser refuses the full screen, the slide still fills the window.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.tellPlace();
    this.repaint();
  }

  onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") this.present(false);
    if (event.composedPath()[0].matches?.("input[type=number], select")) return;
    if (event.key.toLowerCase() === "p") this.present(!this.presenting);
    if (/^[1-9]$/.test(event.key)) this.pick(event.key - 1);
  }

  tellPlace() {
    const { slide, beat } = this.moments[this.at];
    this.settings = { slide: slide.id, beat, present: Number(this.presenting) };
    this.report(this.settings);
  }

  ask() {
    const { at } = this;
    const { slide, beat } = this.moments[at];
    const question = { ask: "slide", slide: slide.id, beat, touched: this.touches.get(at) ?? {} };
    this.link.ask(
      question,
      (answer) => at === this.at && this.show({ ...answer, at, slide, beat }),
    );
  }

  show(answer) {
    const [old, { picture, slide }] = [this.answer, answer];
    const { slides, scenes } = this.data.lesson;
    this.answer = answer;
    if (slide !== old?.slide || picture.scene !== old.picture.scene)
      this.useScene(scenes[picture.scene]);
    if (slide !== old?.slide) this.buildKnobs(slide);
    this.shot = readShot(picture, this.classes);
    this.contents.value = slides.indexOf(slide);
    this.count.textContent = `${slides.indexOf(slide) + 1} / ${slides.length}`;
    [this.chapter.textContent, this.title.textContent] = [slide.chapter, slide.title];
    this.stage.canvas.ariaLabel = slide.title;
    this.progress.value = answer.at;
    this.credit.textContent = scenes[picture.scene].credit;
    this.caption.textContent = picture.caption;
    fill(this.funnel, counts(picture.funnel));
    this.strip.element.hidden = !picture.marks;
    this.strip.show(picture.marks ?? [], this.classes);
    this.showKnobs();
    this.words.show(answer, this.picks.get(answer.at));
    this.repaint();
  }

  buildKnobs(slide) {
    const { options, lesson } = this.data;
    this.strip.show([]); // another slide's cards must not slide into place
    this.controls = slide.controls.map((key) => {
      const option = lesson.controls[key];
      const change = (value) => this.touch(allowed(options, { [key]: value }));
      return { option, ...BUILDERS[option.kind](option, change, this.data) };
    });
    fill(
      this.knobs,
      this.controls.map(({ element }) => element),
    );
  }

  showKnobs() {
    const settings = { ...this.answer.picture.settings, ...this.touches.get(this.at) };
    for (const { option, show, element } of this.controls) {
      show(settings[option.key]);
      suitMethod(element, option, settings.method);
    }
    this.undo.hidden = !this.touches.has(this.at);
  }

  paint() {
    const { answer, element, presenting, text } = this;
    element.classList.toggle("presenting", presenting);
    this.presenter.textContent = presenting ? text.leave : text.present;
    if (!answer) return;
    this.stage.weight = presenting ? WEIGHTS.presenting : WEIGHTS.page;
    this.words.fit();
    const { picture } = answer;
    this.stage.paint(shadeOf(this.shot), (pen) => drawShot(pen, this.shot, this.classes, text));
    stamp(element, picture, picture.step);
    Object.assign(element.dataset, { slide: answer.slide.id, beat: answer.beat });
  }

  continueFrom({ touches, picks }) {
    Object.assign(this, { touches, picks });
    this.ask();
  }
}

export default entryPoint(Lesson);
