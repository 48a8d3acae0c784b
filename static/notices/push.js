// The service worker, and this browser's subscription. Loading this asks the person nothing.

const register = () => navigator.serviceWorker?.register("/sw.js");

// Undefined on plain HTTP, and wherever else there can be no worker. It may not be installed yet.
export const worker = register()?.catch(() => undefined);

/** Registering again retries an install that failed, which `ready` would wait for without end.
 * @returns {Promise<ServiceWorkerRegistration>} */
async function installed() {
  const { installing } = await register();
  return new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then(resolve);
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject());
  });
}

/** @param {string} key */
const bytesOf = (key) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** Whether the server has the subscription that this browser holds now.
 * @param {string} digests */
export async function isKnown(digests) {
  const subscription = await (await worker)?.pushManager.getSubscription();
  if (!subscription) return false;
  const digest = await crypto.subtle.digest(
    "SHA-256",
    new TextEncoder().encode(subscription.endpoint),
  );
  const start = [...new Uint8Array(digest, 0, 8)].map((byte) => byte.toString(16).padStart(2, "0"));
  return digests.includes(start.join(""));
}

/** Always a new one: the old may be dead, another person's, or made with a key that a restore took away.
 * @param {string} key */
export async function subscribe(key) {
  const { pushManager } = await installed();
  await (await pushManager.getSubscription())?.unsubscribe();
  return JSON.stringify(
    await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytesOf(key) }),
  );
}
