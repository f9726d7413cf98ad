// The home page's part in installing: save the site for offline use, and load or remove a book.
"use strict";
{
  const byId = (id) => document.getElementById(id);
  const [state, bookState, failure] = ["offline_state", "book_state", "book_error"].map(byId);
  const [load, remove, chooser] = ["load_book", "remove_book", "book_file"].map(byId);
  const workers = location.protocol === "file:" ? null : navigator.serviceWorker;

  function say(text, ready) {
    state.textContent = text;
    state.classList.toggle("ready", Boolean(ready));
  }

  /** Resolves once a worker has every file. A first install that fails rejects. */
  async function install() {
    document.head.append(aslSite.element("link", { rel: "manifest", href: "static/manifest.json" }));
    workers.onmessage = ({ data }) => {
      if (!state.classList.contains("ready")) say(`Saving the site for offline use: ${data.percent}%`);
    };
    // With no network, registering fails even though the site is saved.
    const saved = await workers.getRegistration();
    const isOurs = saved?.active && saved.scope === aslSite.root;
    const registration = isOurs ? saved : await workers.register("worker.js");
    if (isOurs) saved.update().catch(() => {});
    const worker = registration.active ?? registration.installing ?? registration.waiting;
    await new Promise((resolve, reject) => {
      worker.onstatechange = () => {
        if (worker.state === "activated") resolve();
        if (worker.state === "redundant") reject(new Error("The site could not be saved."));
      };
      worker.onstatechange();
    });
    // A browser that is short of space may have dropped files since.
    const channel = new MessageChannel();
    registration.active.postMessage("complete", [channel.port2]);
    const { data: isComplete } = await new Promise((resolve) => (channel.port1.onmessage = resolve));
    if (!isComplete) throw new Error("The site could not be saved.");
  }

  async function showBook() {
    const [book] = await bookStore.read();
    if (!book) return;
    bookState.textContent =
      book.format === bookStore.FORMAT
        ? `Your book is loaded: ${book.sources.join(", ")}. It stays on this device.`
        : "Your book is kept, but this newer site cannot show it. Pack it again, and load that file.";
    remove.hidden = false;
  }

  /** Change the book, and show the site as it then is. */
  async function change(files) {
    load.disabled = remove.disabled = failure.hidden = true;
    try {
      await bookStore.replace(await files());
      location.reload();
    } catch (error) {
      const isFull = error?.name === "QuotaExceededError";
      failure.textContent = `${isFull ? "The device is full." : error?.message} Nothing was changed.`;
      load.disabled = remove.disabled = failure.hidden = false;
    }
    chooser.value = "";
  }

  if (workers) {
    say("Saving the site for offline use…");
    const installed = install();
    installed.then(
      () => say("This site is ready offline.", true),
      () => say("The site could not be saved for offline use. Check the network and the free space, and reload."),
    );
    if (load) {
      load.onclick = () => chooser.click();
      remove.onclick = () => change(() => []);
      chooser.onchange = () =>
        chooser.files.length &&
        change(async () => {
          const files = await aslSite.unpack(chooser.files[0]);
          await installed;
          navigator.storage?.persist?.();
          return files;
        });
      showBook().catch(() => {});
    }
  } else {
    const onDisk = location.protocol === "file:";
    say(onDisk ? "This copy is on your disk, and needs no network." : "Offline use needs HTTPS, and a window that is not private.", onDisk);
    if (load) {
      load.disabled = true;
      bookState.textContent = onDisk
        ? "To read your own book here, import it and build the site again. Loading it from a file is for a hosted site."
        : "So does loading your own book.";
    }
  }
}
