// The service worker. It shows notices, and caches only the offline page, so no table is ever stale.

/** Set by /sw.js, which loads this file.
 * @type {{ version: string, offline: string, notices: string, files: string[], icon: string }} */
const site = Reflect.get(self, "site");

const CACHE = `offline-${site.version}`;
const NO_SITE = [502, 504, 530]; // from a proxy or a tunnel with nothing behind it

addEventListener("install", (event) => {
  const cached = caches.open(CACHE).then((cache) => cache.addAll([site.offline, ...site.files]));
  event.waitUntil(cached.then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

// A post is left to the browser, which can send it again.
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(fetchOr(event.request, site.offline));
  else if (site.files.includes(pathname)) event.respondWith(fetchOr(event.request, pathname));
});

/** @type {(request: Request, fallback: string) => Promise<Response>} */
async function fetchOr(request, fallback) {
  const response = await fetch(request).catch(() => null);
  if (response && !NO_SITE.includes(response.status)) return response;
  return (
    (await caches.match(fallback, { cacheName: CACHE, ignoreVary: true })) ??
    response ??
    Response.error()
  );
}

// An older worker may get a newer site's message, so these four keys must stay.
addEventListener("push", (event) => event.waitUntil(show(event.data?.json() ?? {})));

/** @param {{ title: string, body: string, url: string, tag: string }} notice */
async function show({ title, body, url, tag }) {
  // Safari ignores the tag, by which other browsers replace a room's last notice.
  for (const old of await registration.getNotifications().catch(() => [])) {
    if (old.data?.tag === tag) old.close();
  }
  const options = { body, tag, renotify: true, icon: site.icon, data: { url, tag } };
  await registration.showNotification(title, options);
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));

async function renew() {
  const headers = { Accept: "application/json" };
  const { key, on, token } = await (await fetch(site.notices, { headers })).json();
  if (!on) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = JSON.stringify(await registration.pushManager.subscribe(options));
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, subscription });
  await fetch(site.notices, { method: "POST", headers, body });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(new URL(event.notification.data.url, location.origin).href));
});

/** @param {string} url */
async function openTable(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find((one) => one.url.split(/[?#]/)[0] === url);
  return open ? open.focus() : clients.openWindow(url);
}
