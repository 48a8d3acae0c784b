// The line to a room: a socket where it can be had, and polling until then.

const HEARTBEAT = 20_000;
const PATIENCE = 5000;
const POLL_EVERY = 1500;
const LONGEST_RETRY = 15_000;

export class Connection {
  #socket = null;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #polling = false;

  // `page` gives version(), and takes hear(message), online(boolean), reopened() and gone().
  constructor(url, page) {
    this.url = url;
    this.page = page;
    this.#open();
    setInterval(() => this.#ping(), HEARTBEAT);
    setInterval(() => this.#poll(), POLL_EVERY);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping());
    // A page kept for the Back button would otherwise hold its socket, and seem to be here.
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  get #live() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  // Sends now or not at all: a move that arrived late would surprise its player.
  send(message) {
    if (this.#live) this.#socket.send(JSON.stringify(message));
    return this.#live;
  }

  // Sends something that the server always answers, so that silence means a dead socket.
  ask(message) {
    if (!this.send(message)) return false;
    this.#silence ||= setTimeout(() => this.#drop(), PATIENCE);
    return true;
  }

  // Resolves to the server's reply, or to null where there was none.
  async fetch(url, body) {
    try {
      const response = await fetch(url, {
        method: body ? "POST" : "GET",
        body,
        headers: { Accept: "application/json" },
        signal: AbortSignal.timeout(2 * PATIENCE),
      });
      if (response.status === 404) this.page.gone();
      const reply = await response.json();
      this.page.online(response.status < 500);
      if (body || response.ok) this.page.hear(reply);
      return reply;
    } catch {
      if (!this.#live) this.page.online(false);
      return null;
    }
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws${this.url}`));
    this.#silence = setTimeout(() => this.#drop(), 2 * PATIENCE);
    socket.onopen = () => {
      if (this.#failures) this.page.reopened();
    };
    socket.onmessage = ({ data }) => {
      this.#heard();
      this.#failures = 0;
      this.page.online(true);
      this.page.hear(JSON.parse(data));
    };
    socket.onclose = () => this.#drop();
  }

  #heard() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  #close() {
    this.#heard();
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    this.#failures++;
    socket.close();
  }

  #drop() {
    this.#close();
    // The jitter spreads out the pages that a restarted server gets back.
    const wait = Math.min(LONGEST_RETRY, 200 * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
    this.#poll();
  }

  #ping() {
    this.ask({ do: "ping", version: this.page.version() });
  }

  #wake() {
    if (this.#socket) this.#ping();
    else this.#open();
  }

  async #poll() {
    if (this.#live || this.#polling) return;
    this.#polling = true;
    await this.fetch(`${this.url}poll.json?version=${this.page.version()}`);
    this.#polling = false;
  }
}
