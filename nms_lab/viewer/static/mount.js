// Between Streamlit and a view. Streamlit calls the entry point again at every change of data.

import "./history.js";

const REPORT_AFTER_MS = 200; // a rerun would otherwise compete with the paint that follows a change

// Streamlit drops a report that is made while its own socket is down.
const isConnected = () =>
  document.querySelector(
    "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])",
  ) === null;

export function entryPoint(View) {
  const mounted = new WeakMap();
  return ({ parentElement, data, setTriggerValue }) => {
    const host = mounted.get(parentElement) ?? {};
    mounted.set(parentElement, host);
    host.report = (settings) => {
      clearTimeout(host.timer);
      const send = () =>
        isConnected() ? setTriggerValue("settings", settings) : host.report(settings);
      host.timer = setTimeout(send, REPORT_AFTER_MS);
    };
    const old = host.view;
    const same = (key) => old?.data[key] === data[key];
    if (!["scene", "lang", "revision"].every(same)) {
      // The view's own settings are newer than Python's, unless Python has changed them.
      const settings = same("revision") ? old.settings : data.settings;
      host.view = new View(data, settings, (changed) => host.report(changed));
      if (same("scene")) host.view.continueFrom(old);
      old?.close();
      parentElement.append(host.view.element);
    }
    return () => {
      clearTimeout(host.timer);
      host.view.close();
      mounted.delete(parentElement);
    };
  };
}
