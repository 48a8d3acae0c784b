// Playing by keyboard. Each button names its own key, so a key never does two things.

import { myDice } from "./picking.js";

const $ = (selector) => document.querySelector(selector);

function targetOf({ key, target }) {
  if (key === "Enter") return target.closest(".tray input");
  if (!$("#keys").checked || !/^\w$/.test(key)) return null;
  return $(`.play [aria-keyshortcuts="${key}" i]`) ?? myDice()[Number(key) - 1];
}

addEventListener("keydown", (event) => {
  const typing = event.target.closest("dialog, select, textarea, input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  const target = !typing && !modified && $("#room.mine") && targetOf(event);
  if (!target) return;
  event.preventDefault();
  target.click();
});
