// Save a hosted site for offline use, whichever of its pages the visitor arrives at.
"use strict";

const aslOffline = (() => {
  const { element, root } = aslSite;
  // The page that was asked for, and its first previews, come before the rest of the site.
  const START_AFTER_MS = 1000;
  const FAILED = "The site could not be saved.";
  // Under `asl-ref app` a saved copy would hide the notes that are written later. A browser has no
  // service workers without HTTPS, or in some private windows.
  const canSave = !aslSite.isOnDisk && !aslSite.isApp() && Boolean(navigator.serviceWorker);

  async function register() {
    const existing = await navigator.serviceWorker.getRegistration();
    if (existing?.active && existing.scope === root) {
      // With no network, registering again would fail even though the site is saved.
      existing.update().catch(() => {});
      return existing;
    }
    return navigator.serviceWorker.register(`${root}worker.js`);
  }

  /**
   * The site's service worker, once it is active. It rejects if a first install fails.
   * @returns {Promise<ServiceWorker>}
   */
  async function activeWorker() {
    const registration = await register();
    const worker = registration.active ?? registration.installing ?? registration.waiting;
    if (!worker) throw new Error(FAILED);
    return new Promise((resolve, reject) => {
      const settle = () => {
        if (worker.state === "activated") resolve(worker);
        if (worker.state === "redundant") reject(new Error(FAILED));
      };
      worker.addEventListener("statechange", settle);
      settle();
    });
  }

  /** Resolves once every file of the site is on the device. */
  const save = aslSite.memoize(async () => {
    const worker = await activeWorker();
    // A browser that is short of space may have dropped files since the install.
    const channel = new MessageChannel();
    const isComplete = await new Promise((resolve) => {
      channel.port1.onmessage = (reply) => resolve(reply.data);
      worker.postMessage("complete", [channel.port2]);
    });
    if (!isComplete) throw new Error(FAILED);
  });

  function isSavingData() {
    // Only some browsers have `connection`, so it has no standard type.
    const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
    return Boolean(connection?.saveData);
  }

  if (canSave) {
    document.head.append(element("link", { rel: "manifest", href: `${root}static/manifest.json` }));
    // Once a worker serves the page, the browser looks for updates by itself.
    const isServedByWorker = navigator.serviceWorker.controller?.scriptURL.startsWith(root);
    if (!isServedByWorker && !isSavingData()) {
      const saveQuietly = () => save().catch(() => {});
      addEventListener("load", () => setTimeout(saveQuietly, START_AFTER_MS));
    }
  }

  return { canSave, save };
})();
