// The line to Python. One question is out at a time, and a newer question replaces a waiting one
// of its kind, so a drag never builds up a backlog.

const RETRY_MS = 1000;
const SESSION_LASTS_MS = 110_000; // Streamlit forgets a visitor who has been away for two minutes

export const labUrl = (path) => new URL(`/lab/${path}`, location.href);

export class Link {
  #waiting = new Map();
  #out = null;
  #closed = false;

  /** `onProblem` gets "offline" or a sentence from Python, and null once all is well again. */
  constructor({ scene, lang, server }, onProblem) {
    this.about = { scene, lang, server };
    this.onProblem = onProblem;
    this.#connect();
  }

  ask(question, onAnswer) {
    this.#waiting.set(question.ask, { question, onAnswer });
    this.#sendNext();
  }

  close() {
    this.#closed = true;
    this.socket.close();
  }

  #connect() {
    if (this.#closed) return;
    this.socket = new WebSocket(labUrl("live").href.replace(/^http/, "ws"));
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      if (Date.now() - this.lostAt > SESSION_LASTS_MS) return location.reload();
      if (this.lostAt) this.ask({ ask: "hello" }, () => {});
      this.lostAt = undefined;
      this.#sendNext();
    };
    this.socket.onmessage = ({ data }) => this.#receive(JSON.parse(new TextDecoder().decode(data)));
    this.socket.onclose = () => this.#retry();
  }

  #sendNext() {
    if (this.#out || !this.#waiting.size || this.socket.readyState !== WebSocket.OPEN) return;
    const kind = this.#waiting.has("frame") ? "frame" : this.#waiting.keys().next().value;
    this.#out = this.#waiting.get(kind);
    this.#waiting.delete(kind);
    this.socket.send(JSON.stringify({ ...this.about, ...this.#out.question }));
  }

  #receive(answer) {
    // Only a reload gives the rest of the page a new session. The address brings the view back.
    if (answer.restarted) return location.reload();
    const { onAnswer } = this.#out;
    this.#out = null;
    this.#sendNext();
    this.onProblem(answer.error ?? null);
    if (!answer.error) onAnswer(answer);
  }

  #retry() {
    if (this.#closed) return;
    const kind = this.#out?.question.ask;
    if (kind && !this.#waiting.has(kind)) this.#waiting.set(kind, this.#out);
    this.#out = null;
    this.lostAt ??= Date.now();
    this.onProblem("offline");
    setTimeout(() => this.#connect(), RETRY_MS);
  }
}
