// Runs inside the page, so that the automation's own delays are not in the figures.
(viewer) => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const slider = (name) => viewer.querySelector(`input[name=${name}]`);
  const send = (target, type) => target.dispatchEvent(new Event(type, { bubbles: true }));
  const canvases = [...viewer.querySelectorAll("canvas")];

  // The viewer sets its attributes as it draws. A task posted then runs once that frame is out.
  const painted = (name, value) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (Number(viewer.dataset[name]) !== value) return;
        observer.disconnect();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      });
      observer.observe(viewer, { attributes: true });
    });

  async function timed(name, value, act) {
    const [start, end] = [performance.now(), painted(name, value)];
    act();
    return (await end) - start;
  }

  let sent = 0;
  const realSend = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    sent++;
    realSend.call(this, message);
  };

  return {
    async steps() {
      const [times, before] = [[], sent];
      for (let i = 0; i < 40; i++) {
        await pause(40 + (i % 17)); // at every point of the frame's cycle
        const [key, step] = i % 8 < 4 ? ["PageDown", (i % 8) + 1] : ["PageUp", 7 - (i % 8)];
        times.push(await timed("step", step, () => dispatchEvent(new KeyboardEvent("keydown", { key }))));
      }
      return { times, sent: sent - before };
    },

    async changes() {
      const times = [];
      for (let i = 0; i < 20; i++) {
        await pause(500 + i);
        const value = (30 + i) / 100;
        times.push(await timed("iou", value, () => {
          slider("iou").value = value;
          send(slider("iou"), "input");
          send(slider("iou"), "change");
        }));
      }
      return times;
    },

    /** Move the slider in every frame for three seconds, and count the pictures that follow. */
    async drag(lookForBlanks) {
      const isBlank = (canvas) =>
        !canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
      let [updates, blanks, shown] = [0, 0, viewer.dataset.iou];
      const start = performance.now();
      for (let i = 0; performance.now() - start < 3000; i++) {
        slider("iou").value = 0.3 + Math.abs((i % 60) - 30) / 100;
        send(slider("iou"), "input");
        await nextFrame();
        updates += viewer.dataset.iou !== shown;
        shown = viewer.dataset.iou;
        if (lookForBlanks) blanks += canvases.some(isBlank);
      }
      send(slider("iou"), "change");
      return { perSecond: (1000 * updates) / (performance.now() - start), blanks };
    },
  };
};
