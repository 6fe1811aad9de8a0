// Building elements. Text only ever becomes text nodes, so a class name cannot be markup.

export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
}

export const chip = (colour) => h("i", { class: "chip", style: `background:${colour}` });

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** A function that runs `work` once in the next frame, however often it is called before then. */
export function oncePerFrame(work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      work();
    });
  };
}
