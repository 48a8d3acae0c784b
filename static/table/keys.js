// Playing by keyboard. Each button names its own key, so a key never does two things.

import { $, find, hit } from "../web/dom.js";
import { myDice } from "./picking.js";

/** @param {KeyboardEvent} event */
function targetOf(event) {
  if (event.key === "Enter") return hit(event, ".tray input");
  // A French keyboard's 1 types "&", and a Russian one's R "к". Those go by where the key is.
  const key = /^[a-z\d]$/i.test(event.key) ? event.key : /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  if (!$("input#keys").checked || !key) return null;
  return find(`.play [aria-keyshortcuts="${key}" i]`) ?? myDice()[Number(key) - 1];
}

addEventListener("keydown", (event) => {
  const typing = hit(event, "dialog, select, textarea, input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  const target = !typing && !modified && find("#room.mine") && targetOf(event);
  if (!target) return;
  event.preventDefault();
  target.click();
});
