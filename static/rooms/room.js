// A room, live. The server renders everything; this carries it to the page, and moves back.

import { addLine, glimpseNewLines, lastLine } from "./chat.js";
import { Connection } from "../live/connection.js";
import "../table/pad.js";
import { posting } from "../common/page.js";
import { closePanels } from "./panels.js";
import { parse, patch } from "../common/patch.js";
import { mirrorPick, pickedPlaces, showPick } from "../table/picking.js";
import { hearPresence, keepLaterPresence } from "../table/presence.js";
import { settle, showTable, tailor, version } from "../table/table.js";

const $ = (selector) => document.querySelector(selector);
const url = $("#room").dataset.url;
const ERROR_SHOWN = 8000;

let errorTimer = 0;
let refreshing = false;
let refreshAgain = false;
let sent = { version: 0, at: 0 };

function showError(text) {
  $("#error").textContent = text;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => ($("#error").textContent = ""), ERROR_SHOWN);
}

// Not while one of this page's own forms is on its way to the next page.
function reload() {
  if (!posting()) location.reload();
}

function hear(message) {
  const room = $("#room").dataset;
  if (message.error) {
    sent.version = 0;
    showError(message.error);
  }
  if (message.html && message.version > version()) {
    showTable(parse(message.html).getElementById("table"));
  }
  if (message.picked && message.at === version()) mirrorPick(message.picked);
  if (message.line) addLine(message.line);
  if (message.presence) {
    hearPresence(message.presence);
    settle();
  }
  if ($("#table").dataset.layout !== room.layout || message.chat > lastLine()) refresh();
}

// Fetches the page around the table again, after its seats or its rules have changed.
async function refresh() {
  refreshAgain = refreshing;
  if (refreshing) return;
  refreshing = true;
  const response = await fetch(url, { signal: AbortSignal.timeout(10_000) }).catch(() => null);
  const html = await response?.text().catch(() => null);
  refreshing = false;
  if (response?.status === 404 || response?.redirected) return reload();
  const page = response?.ok && html && parse(html);
  const room = page && page.getElementById("room");
  if (!room) return;
  if (Boolean(page.getElementById("chat")) !== Boolean($("#chat"))) return reload();
  const table = page.getElementById("table");
  keepLaterPresence(room);
  Object.assign($("#room").dataset, room.dataset);
  if (Number(table.dataset.version) < version()) table.replaceWith($("#table").cloneNode(true));
  tailor(page.getElementById("table"));
  patch($("#room"), room);
  settle();
  glimpseNewLines();
  if (refreshAgain) refresh();
}

const connection = new Connection(url, {
  version,
  hear,
  online: (online) => ($("#offline").hidden = online),
  reopened: refresh,
  gone: reload,
});

async function post(form, fields) {
  const reply = await connection.fetch(form.action, new URLSearchParams(fields));
  if (!reply) {
    sent.version = 0;
    showError($("#error").dataset.notSent);
  }
  return reply && !reply.error;
}

function sendMove(form, fields) {
  if (sent.version === version() && performance.now() - sent.at < 2000) return;
  sent = { version: version(), at: performance.now() };
  $("#error").textContent = "";
  closePanels();
  const move = { ...Object.fromEntries(fields), version: version(), keep: fields.getAll("keep") };
  delete move.csrfmiddlewaretoken;
  if (!connection.ask(move)) post(form, fields);
}

async function sendChat(form, fields) {
  const input = form.querySelector("#say-text");
  if (input) input.value = "";
  if (!(await post(form, fields)) && input) input.value ||= fields.get("text");
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-move], [data-chat]")) return;
  event.preventDefault();
  if (submitter?.getAttribute("aria-disabled") === "true") return;
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  (form.matches("[data-move]") ? sendMove : sendChat)(form, fields);
});

// The second click of a double click would land on whatever button the first one brought.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.form?.matches("[data-move]") && event.target.matches("button")) {
    event.preventDefault();
  }
});

addEventListener("change", ({ target }) => {
  if (target.id === "keys") localStorage.setItem("keys", target.checked);
  if (!target.closest(".tray")) return;
  showPick();
  connection.send({ do: "pick", version: version(), picked: pickedPlaces() });
});

$("#keys").checked = localStorage.getItem("keys") !== "false";
// A refused form was answered at its own address, which a reload would post again.
history.replaceState(null, "", url);
if ($("#error").textContent) {
  showError($("#error").textContent);
  $("#join")?.setAttribute("data-edited", "");
}
settle();
