// The service worker that lets the quick round open with no network. Its scope is that page alone.
// It keeps the page as it was at the latest contact, with the files that the page names.
"use strict";

const START = self.registration.scope;
const TIMEOUT_MS = 4000;
const FILE = /<(?:img|link|script)\b[^>]*?\s(?:src|href)="([^"]+)"/g;
// A table's tablet gets its lesson's pause on every page. In a copy it would never end, and it holds the match's address.
const LESSON_BAR = /<aside id="lesson-bar"[^]*?<\/aside>/;
const openCache = () => caches.open(`quick-round ${START}`); // several sites can share a host

// A wifi login page, a filter or a proxy can answer in our place.
async function fetchOurs(address) {
  const reply = await fetch(address, { redirect: "manual" });
  if (!reply.ok || !reply.headers.has("X-Beastander")) throw new Error("no contact");
  return reply;
}

// Returns the addresses of the page and its files. The page goes in last, so that it is never kept without them.
async function keepPage(cache, address, reply) {
  const html = (await reply.text()).replace(LESSON_BAR, "");
  const files = new Set();
  html.replace(FILE, (_tag, path) => files.add(new URL(path, address).href));
  for (const file of files) {
    if (!(await cache.match(file, { ignoreVary: true }))) await cache.put(file, await fetchOurs(file));
  }
  const dated = html.replace('data-kept-at=""', `data-kept-at="${Date.now()}"`);
  await cache.put(address, new Response(dated, { headers: reply.headers }));
  return [address, ...files];
}

// The first set is always kept, and one other at most. An older copy could hold a scenario that has been withdrawn.
async function keep(address, reply) {
  const cache = await openCache();
  const kept = await keepPage(cache, address, reply);
  if (address !== START) kept.push(...(await keepPage(cache, START, await fetchOurs(START))));
  for (const request of await cache.keys()) {
    if (!kept.includes(request.url)) await cache.delete(request);
  }
}

async function page(event) {
  const { url } = event.request;
  const fresh = fetchOurs(url);
  event.waitUntil(fresh.then((reply) => keep(url, reply.clone())).catch(() => {}));
  const cache = await openCache();
  const kept = (await cache.match(url, { ignoreVary: true })) || (await cache.match(START, { ignoreVary: true }));
  if (!kept) return fresh.catch(() => fetch(event.request));
  const timeout = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS, kept));
  return Promise.race([fresh.catch(() => kept), timeout]);
}

async function file(request) {
  return (await (await openCache()).match(request, { ignoreVary: true })) || fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(
    self.clients.matchAll({ includeUncontrolled: true }).then(async (tabs) => {
      const address = tabs.map(({ url }) => url).find((url) => url.startsWith(START)) || START;
      await keep(address, await fetchOurs(address));
      await self.skipWaiting();
    }),
  );
});
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET") event.respondWith(url.split(/[?#]/)[0] === START ? page(event) : file(event.request));
});
