// The line to a room: a socket where it can be had, and polling until then.

import { fetchSoon } from "../common/fetching.js";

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
  #cutOff = false; // since the server was last heard, so that the page may hold anything

  // `page` gives url() and version(), and takes hear(message, certain), online(boolean), opened(),
  // lost(), recovered() and gone().
  constructor(page) {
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
    this.#silence ||= setTimeout(() => this.#giveUp(), PATIENCE);
    return true;
  }

  // Resolves to the server's reply, or to null where there was none.
  async fetch(url, body) {
    const before = this.page.version();
    try {
      const response = await fetchSoon(url, {
        method: body ? "POST" : "GET",
        body,
        headers: { Accept: "application/json" },
      });
      const reply = await response.json();
      // A sleeping tunnel says 404 too, but not in the site's words.
      if (response.status === 404 && reply.error) this.page.gone();
      this.#reach(response.status < 500);
      if (body || response.ok) this.page.hear(reply, this.page.version() === before);
      return reply;
    } catch {
      if (!this.#live) this.#reach(false);
      return null;
    }
  }

  #reach(reached) {
    if (reached && this.#cutOff) this.page.recovered();
    this.#cutOff = !reached;
    this.page.online(reached);
  }

  #open() {
    clearTimeout(this.#retry);
    const url = `${location.origin.replace("http", "ws")}/ws${this.page.url()}`;
    const socket = (this.#socket = new WebSocket(url));
    let first = true;
    this.#silence = setTimeout(() => this.#drop(), 2 * PATIENCE);
    socket.onmessage = ({ data }) => {
      this.#heard();
      this.#cutOff ||= this.#failures > 0;
      this.#failures = 0;
      this.page.hear(JSON.parse(data), first);
      this.#reach(true);
      if (first) this.page.opened();
      first = false;
    };
    socket.onclose = () => this.#drop();
  }

  #giveUp() {
    this.#reach(false);
    this.#drop();
  }

  #heard() {
    clearTimeout(this.#silence);
    this.#silence = 0;
  }

  #close() {
    this.#heard();
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onmessage = socket.onclose = null;
    this.#failures++;
    socket.close();
  }

  #drop() {
    if (this.#failures === 0) this.page.lost();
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
    await this.fetch(`${this.page.url()}poll.json?version=${this.#cutOff ? 0 : this.page.version()}`);
    this.#polling = false;
  }
}
