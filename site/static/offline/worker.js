// The service worker: it saves every file of the site, and lays the player's own book over them.
// asl_ref/publish/offline.py joins store.js, this file and a call of `aslWorker.start` into the
// worker.js at the top of the site.
"use strict";

/**
 * What the builder tells the worker.
 * @typedef {object} WorkerSite
 * @property {string} version It changes whenever any file does.
 * @property {string[]} files The paths to save.
 * @property {string} shell An empty page, with "%ROOT%" for its way to the site's top folder.
 * @property {boolean} private Whether the site holds the player's book already.
 */

const aslWorker = (() => {
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const SCOPE = new URL(".", location.href);
  // Other sites of the same origin have caches too.
  const CACHE_PREFIX = `asl-ref ${SCOPE.pathname} `;
  const PARALLEL_DOWNLOADS = 6;
  // The pages hear of the progress each time that this many more files are saved.
  const REPORT_EVERY = 20;
  // A book may hold pages, data files and pictures.
  const BOOK_PATH = /\.html$|^data\/|^figures\//;

  /** One version of the site, as it is saved on the device. */
  class SavedSite {
    /** @param {WorkerSite} site */
    constructor(site) {
      this.site = site;
      this.paths = new Set(site.files);
      this.cacheName = CACHE_PREFIX + site.version;
    }

    /**
     * @param {Cache} cache
     * @param {string} path
     */
    async saveFile(cache, path) {
      // The version gets past caches on the way, which may still hold the last build's file.
      const response = await fetch(`${path}?v=${this.site.version}`, { cache: "no-store" });
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      // A copy is saved, because a response that was redirected may not answer for a page.
      const type = response.headers.get("Content-Type") ?? "";
      const headers = { "Content-Type": type, "Cache-Control": "no-cache" };
      await cache.put(path, new Response(await response.blob(), { headers }));
    }

    /** Save what is not saved yet, so that an install that was cut short goes on where it was. */
    async saveMissingFiles() {
      const cache = await caches.open(this.cacheName);
      const savedUrls = new Set((await cache.keys()).map((request) => request.url));
      const missing = this.site.files.filter((path) => !savedUrls.has(new URL(path, SCOPE).href));
      const pages = await worker.clients.matchAll({ includeUncontrolled: true });
      const reportProgress = () => {
        const percent = Math.floor(100 - (100 * missing.length) / this.paths.size);
        for (const page of pages) page.postMessage({ percent });
      };
      const saveUntilDone = async () => {
        for (let path = missing.pop(); path; path = missing.pop()) {
          await this.saveFile(cache, path);
          if (missing.length % REPORT_EVERY === 1) reportProgress();
        }
      };
      await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, saveUntilDone));
    }

    /** Delete the site's earlier versions, and serve the pages that are open. */
    async takeOver() {
      const versions = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
      const stale = versions.filter((name) => name !== this.cacheName);
      await Promise.all(stale.map((name) => caches.delete(name)));
      await worker.clients.claim();
    }

    /** @param {string} path */
    savedResponse(path) {
      return caches.match(path, { cacheName: this.cacheName });
    }

    /**
     * A page of the book, in the frame of the site as it is now.
     * @param {string} path
     * @param {StoredPage} page
     */
    async framedPage(path, { title, html }) {
      const root = "../".repeat(path.split("/").length - 1);
      const publicPage = await this.savedResponse(path);
      const frame = (await publicPage?.text()) ?? this.site.shell.replaceAll("%ROOT%", root);
      return frame
        .replace(/<title>.*?<\/title>/s, () => `<title>${title}</title>`)
        .replace(/<!--page-->.*<!--\/page-->/s, () => html);
    }

    /**
     * The player's own page, data file or picture at a path, if the book has one.
     * @param {string} path
     */
    async bookResponse(path) {
      if (this.site.private || !BOOK_PATH.test(path)) return undefined;
      const file = await aslBookStore.readFile(path).catch(() => undefined);
      if (!file) return undefined;
      if (typeof file === "string") return textResponse(file, "text/javascript");
      if ("html" in file) return textResponse(await this.framedPage(path, file), "text/html");
      const headers = { "Content-Type": file.type, "X-Content-Type-Options": "nosniff" };
      return new Response(file.picture, { headers });
    }

    /**
     * Answer from the player's book, or else from the saved site, or else from the network.
     * @param {Request} request
     * @param {string} askedPath Its path within the site.
     */
    async respond(request, askedPath) {
      let path = askedPath;
      if (path === "" || path.endsWith("/")) path += "index.html";
      // Some hosts take ".html" off an address.
      if (request.mode === "navigate" && this.paths.has(`${path}.html`)) path += ".html";
      let response = await this.bookResponse(path);
      if (!response && this.paths.has(path)) response = await this.savedResponse(path);
      return response ?? fetch(request);
    }
  }

  /**
   * @param {string} text
   * @param {string} type
   */
  function textResponse(text, type) {
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" };
    return new Response(text, { headers });
  }

  /** @param {WorkerSite} site */
  function start(site) {
    const saved = new SavedSite(site);
    worker.addEventListener("install", (event) => {
      event.waitUntil(saved.saveMissingFiles().then(() => worker.skipWaiting()));
    });
    worker.addEventListener("activate", (event) => event.waitUntil(saved.takeOver()));
    // The only message asks to complete the saving. The reply says whether that worked.
    worker.addEventListener("message", (event) => {
      const [port] = event.ports;
      const replied = saved.saveMissingFiles().then(
        () => port?.postMessage(true),
        () => port?.postMessage(false),
      );
      event.waitUntil(replied);
    });
    worker.addEventListener("fetch", (event) => {
      const { origin, pathname } = new URL(event.request.url);
      const isOurs = origin === SCOPE.origin && pathname.startsWith(SCOPE.pathname);
      if (isOurs && event.request.method === "GET") {
        event.respondWith(saved.respond(event.request, pathname.slice(SCOPE.pathname.length)));
      }
    });
  }

  return { start };
})();
