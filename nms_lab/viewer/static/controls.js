// The settings' controls, built from Python's table of options. Every value is text, as in the
// address. Each builder returns { element, show(value) }.

import { chip, h } from "./dom.js";

function slider(option, change) {
  const [min, max] = option.span;
  const range = h("input", {
    type: "range",
    name: option.key,
    min,
    max,
    step: max > 10 ? 1 : 0.01,
    "aria-label": option.label,
    oninput: () => change(range.value, { dragging: true }),
    onchange: () => change(range.value),
  });
  const typed = numberField(option, change, { min, max, step: "any", required: true });
  return {
    element: h(
      "div",
      { class: "slider" },
      h("label", {}, h("b", {}, option.label), typed),
      range,
      help(option),
    ),
    show(value) {
      range.value = typed.value = typed.defaultValue = value;
      range.style.setProperty("--filled", `${((value - min) / (max - min)) * 100}%`);
    },
  };
}

/** A typed number. One that the browser finds invalid is refused, with the browser's reason. */
function numberField(option, change, limits) {
  const input = h("input", {
    type: "number",
    ...limits,
    onchange: () => input.reportValidity() && change(input.value && String(input.valueAsNumber)),
    onkeydown: ({ key }) => key === "Enter" && input.checkValidity() && input.blur(),
    onblur: () => input.checkValidity() || (input.value = input.defaultValue),
  });
  return input;
}

const field = (limits) => (option, change) => {
  const input = numberField(option, change, limits);
  return {
    element: h(
      "div",
      { class: "field" },
      h("label", {}, h("b", {}, option.label), input),
      help(option),
    ),
    show: (value) => (input.value = input.defaultValue = value),
  };
};

export function toggle(option, change) {
  const input = h("input", {
    type: "checkbox",
    role: "switch",
    name: option.key,
    onchange: () => change(input.checked ? "1" : "0"),
  });
  return {
    element: h(
      "div",
      { class: "switch" },
      h("label", {}, h("b", {}, option.label), input),
      help(option),
    ),
    show: (value) => (input.checked = value === "1"),
  };
}

function choice(option, change) {
  const select = h(
    "select",
    { name: option.key, onchange: () => change(select.value) },
    Object.entries(option.choices).map(([value, [title]]) => h("option", { value }, title)),
  );
  const about = h("small");
  return {
    element: h("div", { class: "choice" }, h("label", {}, h("b", {}, option.label), select), about),
    show(value) {
      select.value = value;
      about.textContent = option.choices[value][1];
    },
  };
}

function classFilter(option, change, { classes, text }) {
  const chosen = () =>
    boxes
      .filter((box) => box.checked)
      .map((box) => box.value)
      .join();
  const boxes = classes.map(({ id }) =>
    h("input", { type: "checkbox", value: id, onchange: () => change(chosen()) }),
  );
  const summary = h("span", { class: "value" });
  const rows = classes.map(({ name, colour }, i) => h("label", {}, boxes[i], chip(colour), name));
  return {
    element: flyout(
      [h("b", {}, option.label), summary],
      h(
        "div",
        { class: "row" },
        help(option),
        h("button", { onclick: () => change("") }, text.all),
      ),
      h("div", { class: "class-list" }, rows),
    ),
    show(value) {
      const ids = value.split(",");
      for (const box of boxes) box.checked = ids.includes(box.value);
      const names = classes.filter((_, i) => boxes[i].checked).map(({ name }) => name);
      summary.textContent = value ? names.join(", ") || "–" : text.all;
    },
  };
}

const help = (option) => option.help && h("small", {}, option.help);

function flyout(summary, ...content) {
  const details = h(
    "details",
    { onkeydown: ({ key }) => key === "Escape" && (details.open = false) },
    h("summary", {}, summary),
    h("div", { class: "flyout" }, ...content),
  );
  return details;
}

export function closeFlyouts(root, event) {
  for (const open of root.querySelectorAll("details[open]")) {
    open.open = event.composedPath().includes(open);
  }
}

export const BUILDERS = {
  slider,
  choice,
  switch: toggle,
  classes: classFilter,
  count: field({ min: 0, max: 1e9, step: 1, required: true }),
  number: field({ min: 0.001, max: 1e9, step: "any" }),
};

const ESSENTIAL = ["method", "conf", "iou", "sigma", "beta"];

/**
 * Every control for one set of settings. `change` gets the settings that changed.
 * A `compact` set has only the method and its numbers in front, and their help as tooltips.
 */
export class Controls {
  constructor(data, change, { compact = false, inFront, extra } = {}) {
    inFront ??= (option) => (compact ? ESSENTIAL.includes(option.key) : !option.under_more);
    const { options, presets, defaults, text } = data;
    this.data = data;
    this.controls = options.map((option) => {
      const set = (value, how) => change(allowed(options, { [option.key]: value }), how);
      return { option, ...BUILDERS[option.kind](option, set, data) };
    });
    this.preset = h(
      "select",
      {
        name: "preset",
        "aria-label": text.preset,
        onchange: () => change(presets[this.preset.value]),
      },
      h("option", { value: "", disabled: true }, text.preset),
      Object.keys(presets).map((name) => h("option", {}, name)),
    );
    const elements = (front) =>
      this.controls.filter(({ option }) => inFront(option) === front).map(({ element }) => element);
    this.element = h(
      "div",
      { class: compact ? "controls compact" : "controls" },
      elements(true),
      flyout(h("b", {}, text.more), elements(false)),
      extra,
      h(
        "div",
        { class: "row" },
        this.preset,
        h("button", { onclick: () => change(defaults) }, text.reset),
      ),
    );
  }

  show(settings) {
    for (const { option, show, element } of this.controls) {
      if (settings[option.key] !== this.shown?.[option.key]) show(settings[option.key]);
      if (settings.method !== this.shown?.method) suitMethod(element, option, settings.method);
    }
    this.shown = settings;
    const matches = ([, preset]) =>
      Object.keys(preset).every((key) => preset[key] === settings[key]);
    this.preset.selectedIndex = Object.entries(this.data.presets).findIndex(matches) + 1;
  }
}

/** A new method turns off the switches that it cannot be used with. */
export function allowed(options, changed) {
  const barred = options.filter(({ kind, unused }) => kind === "switch" && unused[changed.method]);
  return { ...changed, ...Object.fromEntries(barred.map(({ key }) => [key, "0"])) };
}

export function suitMethod(element, option, method) {
  element.hidden = option.only_for !== null && option.only_for !== method;
  const why = option.unused[method];
  element.title = why ?? option.help;
  if (!Object.keys(option.unused).length) return;
  for (const input of element.querySelectorAll("input")) input.disabled = Boolean(why);
  element.querySelector("small").textContent = why ?? option.help;
}
