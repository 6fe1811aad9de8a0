// Streamlit makes a history entry of every change of the address, and has no option to replace
// one. A page switch would then take two presses of Back to undo, and a lesson a hundred.

const CURSOR = ["slide", "beat", "present", "stage"];

function withoutCursor(address) {
  const url = new URL(address);
  for (const key of CURSOR) url.searchParams.delete(key);
  return `${url.pathname}?${url.searchParams}`;
}

/** Whether `to` only fills in the bare address of a page just opened, or moves a cursor on it. */
const isSameStop = (from, to) =>
  from.pathname === to.pathname && (!from.search || withoutCursor(from) === withoutCursor(to));

const { pushState, replaceState } = history;
history.pushState = (state, unused, address) => {
  const write = isSameStop(location, new URL(address, location)) ? replaceState : pushState;
  write.call(history, state, unused, address);
};
