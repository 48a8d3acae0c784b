// A phone resumes a page as it was left, and a home-screen app has no way to reload. So a page with
// `data-stale-after="SECONDS"` is fetched again when it comes back into sight after that long.

import { $, all } from "./dom.js";

const staleAt = Date.now() + 1000 * Number($("[data-stale-after]").dataset.staleAfter);
const isTypedIn = () => all("input:not([type])").some((one) => one.value !== one.defaultValue);

function refresh() {
  if (document.hidden || Date.now() < staleAt || isTypedIn()) return;
  location.replace(location.pathname + location.search); // A reload might post a form again.
}

document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
