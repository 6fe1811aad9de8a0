// The line to Python. One question is out at a time, and a newer question replaces a waiting one
// of its kind, so a drag never builds up a backlog.

const RETRY_MS = 1000;

export const labUrl = (path) => new URL(`/lab/${path}`, location.href);

export class Link {
  #waiting = new Map();
  #out = null;
  #closed = false;

  /** `onProblem` gets "offline" or a sentence from Python, and null once all is well again. */
  constructor({ scene, lang }, onProblem) {
    this.about = { scene, lang };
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
      this.onProblem(null);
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
    this.onProblem("offline");
    setTimeout(() => this.#connect(), RETRY_MS);
  }
}
