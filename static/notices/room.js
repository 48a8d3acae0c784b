// In a room, on a device that has notices: clears the room's own, and mends a subscription that
// the browser changed.

import { $, fieldsOf } from "../web/dom.js";
import { isKnown, subscribe, worker } from "./push.js";

const { known, tag, url } = $("#notices").dataset;

async function clear() {
  if (document.hidden) return;
  for (const shown of (await (await worker)?.getNotifications?.({ tag })) ?? []) shown.close();
}

async function mend() {
  if (Notification.permission !== "granted" || (await isKnown(known))) return;
  const headers = { Accept: "application/json" };
  const { key } = await (await fetch(url, { headers })).json();
  const body = fieldsOf($("form#react")); // for its token
  body.set("subscription", await subscribe(key));
  await fetch(url, { method: "POST", headers, body });
}

document.addEventListener("visibilitychange", clear);
clear();
mend().catch(() => {}); // The page for notices says what is wrong.
