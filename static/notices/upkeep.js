// On a device that has notices: clears those of the room in sight, and renews a subscription that
// the browser has changed or its service has forgotten.

import { $ } from "../web/dom.js";
import { isKnown, subscribe, worker } from "./push.js";

const { known, tag, url } = $("#notices").dataset;

async function clear() {
  if (document.hidden || !tag) return;
  for (const shown of (await (await worker)?.getNotifications?.()) ?? []) {
    if ((shown.data?.tag ?? shown.tag).startsWith(tag)) shown.close();
  }
}

async function mend() {
  if (Notification.permission !== "granted" || (await isKnown(known))) return;
  const headers = { Accept: "application/json" };
  const { key, token } = await (await fetch(url, { headers })).json();
  const body = new URLSearchParams({
    csrfmiddlewaretoken: token,
    subscription: await subscribe(key),
  });
  await fetch(url, { method: "POST", headers, body });
}

document.addEventListener("visibilitychange", clear);
clear();
mend().catch(() => {}); // The page for notices says what is wrong.
