// Following a room: each table as it comes, and the page around it whenever that must change too.

import { mirrorPick } from "../table/picking.js";
import { hearPresence, takeLaterPresence } from "../table/presence.js";
import { changeTable, settle, tailor, turn, version } from "../table/table.js";
import { $, all, find } from "../web/dom.js";
import { fetchSoon } from "../web/fetching.js";
import { dress, posting } from "../web/page.js";
import { parse, patch } from "../web/patch.js";
import { Connection } from "./connection.js";

const RETRY = 1000;
const REST_A_SEAT = 1000;
const FEW_SEATS = 3;
const url = () => $("#room").dataset.url;
/** @param {string} layout */
const phaseOf = (layout) => layout.replace(/^\d+/, "");

// Not while one of this page's own forms is on its way to the next page.
function reload() {
  if (!posting()) location.reload();
}

export class Following {
  #timer = 0;
  #refreshedAt = 0;
  #refreshing = false;
  #again = false;

  /** @param {FollowingPage} page */
  constructor(page = {}) {
    this.page = page;
    this.connection = new Connection({
      url,
      version,
      hear: (message, certain) => this.#hear(message, certain),
      online: (online) => ($("#offline").hidden = online),
      lost: () => page.lost?.(),
      gone: reload,
    });
    // For what was missed meanwhile.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || !find(".unhurried") || this.#refresh(),
    );
    // A refused form was answered at its own address, which a reload would post again.
    history.replaceState(null, "", url());
    settle();
  }

  catchUp() {
    if (this.#timer) this.#refresh();
  }

  /** A table that is `certain` cannot have been overtaken, so it stands even at an earlier version,
   * as after a restore from a backup.
   * @type {(message: Message, certain: boolean) => void} */
  #hear(message, certain) {
    const { html, picked, presence, at = 0, version: latest = version() } = message;
    const wentBack = certain && latest < version();
    if (html && (certain || latest > version())) {
      const table = tailor($("#table", parse(html)));
      changeTable(() => patch($("#table"), table));
    }
    if (picked && at >= turn()) mirrorPick(picked);
    if (presence) {
      hearPresence(presence);
      settle();
    }
    this.page.heard?.(message);
    if (html || message.line) dress();
    const { layout, yours } = $("#room").dataset;
    const changed = $("#table").dataset.layout;
    const seats = presence?.yours ?? yours;
    if (wentBack || seats !== yours || phaseOf(changed) !== phaseOf(layout)) this.#refresh();
    else if (changed !== layout || this.page.misses?.(message))
      this.#refreshSoon(this.#politeWait());
  }

  // Whoever made the change gets their page first. In a room that is filling, everyone fetches after
  // each arrival, so the fuller it is, the longer the rest between fetches.
  #politeWait() {
    const rest = REST_A_SEAT * Math.max(0, all(".members > li").length - FEW_SEATS);
    return Math.max(100, this.#refreshedAt + rest - performance.now()) + 500 * Math.random();
  }

  /** A run of changes costs one fetch.
   * @param {number} wait */
  #refreshSoon(wait) {
    this.#timer ||= setTimeout(() => this.#refresh(), wait + this.connection.held);
  }

  /** @returns {Promise<void>} */
  async #refresh() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#again = this.#refreshing;
    if (this.#refreshing) return;
    this.#refreshing = true;
    const before = version();
    const response = await fetchSoon(`${url()}?again`).catch(() => null);
    const page = response?.ok ? await response.text().then(parse, () => null) : null;
    this.#refreshing = false;
    this.#refreshedAt = performance.now();
    const room = page && find("#room", page);
    if (response?.status === 503) {
      this.connection.obey(response);
      this.#refreshSoon(RETRY);
    }
    if (!room) return;
    const otherLanguage = page.documentElement.lang !== document.documentElement.lang; // picked in another tab
    if (otherLanguage || Boolean(find("#chat", page)) !== Boolean(find("#chat"))) return reload();
    const table = $("#table", page);
    takeLaterPresence(room);
    Object.assign($("#room").dataset, room.dataset);
    if (version() !== before && Number(table.dataset.version) < version()) {
      table.replaceWith($("#table").cloneNode(true));
    }
    tailor($("#table", page));
    changeTable(() => patch($("#room"), room));
    if (!posting()) history.replaceState(null, "", url());
    dress();
    this.page.refreshed?.();
    if (this.#again) this.#refresh();
  }
}
