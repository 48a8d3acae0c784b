// Asks for the coach's line after each of my moves. Play never waits for it.

import { $, find } from "../web/dom.js";

let wasMine = $("#room").matches(".mine");
let asked = 0;

async function ask() {
  const mine = ++asked;
  const reply = await fetch($("#coach").dataset.url)
    .then((response) => response.json())
    .catch(() => ({}));
  const line = reply.line ?? "";
  const coach = find("#coach");
  if (mine === asked && coach && coach.innerHTML !== line) coach.innerHTML = line;
}

new MutationObserver(() => {
  const isMine = $("#room").matches(".mine");
  if ((wasMine || isMine) && find("#coach")) ask();
  wasMine = isMine;
}).observe($("#room"), { subtree: true, attributeFilter: ["data-moves"] });
