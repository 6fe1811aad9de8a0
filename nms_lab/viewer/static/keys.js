// The keys that turn a step, a stage or a slide.

/** Calls move(-1 or 1). A clicker sends PageUp and PageDown, which a focused slider would take. */
export const pagingKeys = (move) => (event) => {
  const [target] = event.composedPath();
  const paging = { PageUp: -1, PageDown: 1 }[event.key];
  const arrow = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const usesArrows = target.matches?.("input:not([type=checkbox], [name=step]), textarea, canvas");
  if (event.altKey || event.ctrlKey || event.metaKey || !(paging || (arrow && !usesArrows))) return;
  event.preventDefault();
  if (target.type === "number") target.blur(); // applies what was typed
  move(paging ?? arrow);
};
