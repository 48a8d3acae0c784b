// The line to a room: a socket where it can be had, and polling until then.

import { fetchSoon } from "../web/fetching.js";

const HEARTBEAT = 20_000;
const PATIENCE = 5000;
const POLL_EVERY = 1500;
const LONGEST_RETRY = 15_000; // while polls get through
const LONGEST_RETRY_OFFLINE = 2000; // while nothing does, which costs the server nothing

/** Spreads out the pages that a restarted server gets back.
 * @param {number} time */
const about = (time) => time * (0.5 + Math.random() / 2);

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0; // sockets in a row that were lost, or never opened
  #retry = 0;
  #silence = 0;
  #pollsWork = true;
  #polling = false;
  #cutOff = false; // since the server was last heard, so that the page may hold anything
  #notBefore = 0; // as a busy server asked

  /** @param {ConnectedPage} page */
  constructor(page) {
    this.page = page;
    this.#open();
    setInterval(() => this.#ping(), HEARTBEAT);
    setInterval(() => this.#pollsWork && this.#poll(), POLL_EVERY);
    addEventListener("online", () => this.#wake());
    addEventListener("offline", () => this.#ping());
    // A page cached for the Back button would otherwise hold its socket, and seem to be here.
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    document.addEventListener("visibilitychange", () => {
      this.#look();
      if (!document.hidden) this.#wake();
    });
  }

  get #live() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Sends now or not at all: a move that arrived late would surprise its player.
   * @param {object} message */
  send(message) {
    if (this.#live) this.#socket?.send(JSON.stringify(message));
    return this.#live;
  }

  /** Sends something that the server always answers, so that silence means a dead socket.
   * @param {object} message */
  ask(message) {
    if (!this.send(message)) return false;
    this.#silence ||= setTimeout(() => this.#giveUp(), PATIENCE);
    return true;
  }

  /** Resolves to the server's reply, or to null where there was none.
   * @type {(url: string, body?: URLSearchParams) => Promise<Message | null>} */
  async fetch(url, body) {
    const before = this.page.version();
    try {
      const response = await fetchSoon(url, {
        method: body ? "POST" : "GET",
        body,
        headers: { Accept: "application/json" },
      });
      this.obey(response);
      if (response.headers.has("Tenk-Not-Found")) this.page.gone();
      else if (response.status === 404)
        throw new Error("A tunnel or a proxy answered, and not the site.");
      const reply = await response.json();
      this.#reach(response.status < 500);
      if (body || response.ok) this.page.hear(reply, this.page.version() === before);
      return reply;
    } catch {
      if (!this.#live) this.#reach(false);
      return null;
    }
  }

  /** @param {Response} response */
  obey(response) {
    const seconds = Number(response.headers.get("Retry-After"));
    if (seconds) this.#notBefore = performance.now() + 2000 * about(seconds);
  }

  // The milliseconds until the server will hear from this page again.
  get held() {
    return Math.max(0, this.#notBefore - performance.now());
  }

  /** @param {boolean} reached */
  #reach(reached) {
    // Sockets that failed while the server was away are no reason to be slow with the next.
    if (reached && this.#cutOff) this.#failures = Math.min(this.#failures, 1);
    this.#cutOff = !reached;
    this.#pollsWork = reached && !this.#live;
    this.page.online(reached);
  }

  #open() {
    clearTimeout(this.#retry);
    const { hidden } = document;
    const url = `${location.origin.replace("http", "ws")}/ws${this.page.url()}${hidden ? "?hidden" : ""}`;
    const socket = new WebSocket(url);
    this.#socket = socket;
    let first = true;
    this.#silence = setTimeout(() => this.#drop(), 2 * PATIENCE);
    socket.onmessage = ({ data }) => {
      this.#heard();
      this.#failures = 0;
      this.#reach(true);
      this.page.hear(JSON.parse(data), first);
      first = false;
    };
    socket.onopen = () => hidden === document.hidden || this.#look();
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
    socket.close();
  }

  // A socket that was lost is tried again first. Only if that fails is the server asked by a poll.
  async #drop() {
    this.#close();
    if (this.#failures++) await this.#poll();
    else this.page.lost();
    const longest = this.#pollsWork ? LONGEST_RETRY : LONGEST_RETRY_OFFLINE;
    const wait = this.held + about(Math.min(longest, 200 * 2 ** this.#failures));
    clearTimeout(this.#retry);
    if (!this.#socket) this.#retry = setTimeout(() => this.#open(), wait);
  }

  // Whoever has the page out of sight is not looking, and may be sent a notice.
  #look() {
    this.send({ do: "look", hidden: document.hidden });
  }

  #ping() {
    this.ask({ do: "ping", version: this.page.version() });
  }

  #wake() {
    if (this.#socket) this.#ping();
    else if (!this.held) this.#open();
  }

  async #poll() {
    if (this.#live || this.#polling || this.held) return;
    this.#polling = true;
    await this.fetch(
      `${this.page.url()}poll.json?version=${this.#cutOff ? 0 : this.page.version()}`,
    );
    this.#polling = false;
  }
}
