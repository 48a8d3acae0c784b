// A request that is given up after ten seconds. iOS 15 has no AbortSignal.timeout.

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
export function fetchSoon(url, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 10_000);
  const headers = { ...options?.headers, ...(document.hidden && { "Page-Hidden": "1" }) };
  return fetch(url, { ...options, headers, signal: patience.signal });
}
