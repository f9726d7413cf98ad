// The service worker: it saves every file of the site, and lays the player's own book over them.
// The builder puts `SITE` and store.js in front of this, at the top of the site.

const SCOPE = new URL(".", location.href);
// Other sites of the same origin have caches too.
const PREFIX = `asl-ref ${SCOPE.pathname} `;
const CACHE = PREFIX + SITE.version;
const FILES = new Set(SITE.files);
const AT_ONCE = 6;

async function save(cache, path) {
  // The version gets past caches on the way, which may still hold the last build's file.
  const response = await fetch(`${path}?v=${SITE.version}`, { cache: "no-store" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // A copy, because a response that was redirected may not answer for a page.
  const headers = { "Content-Type": response.headers.get("Content-Type"), "Cache-Control": "no-cache" };
  await cache.put(path, new Response(await response.blob(), { headers }));
}

/** Save what is not saved yet, so that an install that was cut short goes on where it was. */
async function complete() {
  const cache = await caches.open(CACHE);
  const saved = new Set((await cache.keys()).map((request) => request.url));
  const missing = SITE.files.filter((path) => !saved.has(new URL(path, SCOPE).href));
  const clients = await self.clients.matchAll({ includeUncontrolled: true });
  async function saveMissing() {
    while (missing.length) {
      await save(cache, missing.pop());
      const percent = Math.floor(100 - (100 * missing.length) / FILES.size);
      if (missing.length % 20 === 1) clients.forEach((client) => client.postMessage({ percent }));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, saveMissing));
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

const saved = (path) => caches.match(path, { cacheName: CACHE });

/** A page of the book, in the frame of the site as it is now. */
async function framed(path, { title, html }) {
  const root = "../".repeat(path.split("/").length - 1);
  const frame = (await (await saved(path))?.text()) ?? SITE.shell.replaceAll("%ROOT%", root);
  return frame
    .replace(/<title>.*?<\/title>/s, () => `<title>${title}</title>`)
    .replace(/<!--page-->.*<!--\/page-->/s, () => html);
}

/** The player's own page, data file or picture at a path, if the book has one. */
async function fromBook(path) {
  if (SITE.private || !/\.html$|^data\/|^figures\//.test(path)) return null;
  const [book, file] = await bookStore.read(path).catch(() => []);
  if (!file || !bookStore.canShow(book.format)) return null;
  if (file.picture) {
    return new Response(file.picture, { headers: { "Content-Type": file.type, "X-Content-Type-Options": "nosniff" } });
  }
  const isPage = path.endsWith(".html");
  const type = isPage ? "text/html" : "text/javascript";
  const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" };
  return new Response(isPage ? await framed(path, file) : file, { headers });
}

async function answer(request, asked) {
  let path = asked === "" || asked.endsWith("/") ? `${asked}index.html` : asked;
  // Some hosts take ".html" off an address.
  if (request.mode === "navigate" && FILES.has(`${path}.html`)) path += ".html";
  return (await fromBook(path)) ?? (FILES.has(path) && (await saved(path)) || fetch(request));
}

self.addEventListener("install", (event) => event.waitUntil(complete().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("message", (event) => {
  const reply = (isComplete) => () => event.ports[0]?.postMessage(isComplete);
  event.waitUntil(complete().then(reply(true), reply(false)));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method === "GET" && origin === SCOPE.origin && pathname.startsWith(SCOPE.pathname)) {
    event.respondWith(answer(event.request, pathname.slice(SCOPE.pathname.length)));
  }
});
