// The choice of device.

import { h } from "./dom.js";

/** CPU or GPU. Under it stand the reason why the GPU is off, and what the last run took. */
export function deviceChoice(text, noGpu, change) {
  const radios = ["cpu", "gpu"].map((value) =>
    h("input", {
      type: "radio",
      name: "device",
      value,
      disabled: value === "gpu" && noGpu !== "",
      onchange: () => change({ device: value }),
    }),
  );
  const [why, ran] = [h("small", {}, noGpu), h("small")];
  return {
    element: h(
      "div",
      { class: "device", role: "radiogroup", "aria-label": text.device },
      h(
        "div",
        { class: "row" },
        h("b", {}, text.device),
        radios.map((radio) => h("label", {}, radio, radio.value.toUpperCase())),
      ),
      why,
      ran,
    ),
    show(frame) {
      radios[Number(frame.settings.device === "gpu" && !frame.deviceProblem)].checked = true;
      why.textContent = frame.deviceProblem || noGpu;
      ran.textContent = frame.ran;
    },
  };
}
