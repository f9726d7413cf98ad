// Save a hosted site for offline use, whichever of its pages the visitor arrives at.
"use strict";
{
  // Under `asl-ref app` a saved copy would hide the notes that are written later.
  const isStatic = location.protocol !== "file:" && !("app" in document.documentElement.dataset);
  const workers = isStatic && navigator.serviceWorker;
  // The page that was asked for, and its first previews, come before the rest of the site.
  const START_AFTER_MS = 1000;
  const FAILED = "The site could not be saved.";

  /**
   * The site's service worker, once it is active. A first install that fails rejects.
   * @returns {Promise<ServiceWorker>}
   */
  async function activeWorker() {
    // With no network, registering fails even though the site is saved.
    const saved = await workers.getRegistration();
    const isOurs = saved?.active && saved.scope === aslSite.root;
    const registration = isOurs ? saved : await workers.register(`${aslSite.root}worker.js`);
    if (isOurs) saved.update().catch(() => {});
    const worker = registration.active ?? registration.installing ?? registration.waiting;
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
  aslSite.saveOffline = aslSite.once(async () => {
    // A browser that is short of space may have dropped files since the install.
    const channel = new MessageChannel();
    (await activeWorker()).postMessage("complete", [channel.port2]);
    const { data: isComplete } = await new Promise((resolve) => (channel.port1.onmessage = resolve));
    if (!isComplete) throw new Error(FAILED);
  });

  if (workers) {
    document.head.append(aslSite.element("link", { rel: "manifest", href: `${aslSite.root}static/manifest.json` }));
    // Once a worker serves the page, the browser looks for updates by itself.
    if (!workers.controller?.scriptURL.startsWith(aslSite.root) && !navigator.connection?.saveData) {
      addEventListener("load", () => setTimeout(() => aslSite.saveOffline().catch(() => {}), START_AFTER_MS));
    }
  }
}
