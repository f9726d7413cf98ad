// The home page's "On this device": say whether the site is saved, and load or remove a book.
"use strict";

(() => {
  const { find, isOnDisk } = aslSite;
  const REMOVE_QUESTION =
    "Remove your book from this device? To read it here again, you will need its file.";
  const NOT_SAVED =
    "The site could not be saved for offline use. Check the network and the free space, and reload.";
  const siteState = find("#offline_state", HTMLElement);
  // A private site holds the book already, and has no controls for loading one.
  const takesBook = document.getElementById("load_book") !== null;

  /**
   * Say how far the saving of the site has come.
   * @param {string} text
   * @param {{isReady?: boolean}} [options]
   */
  function showSiteState(text, { isReady = false } = {}) {
    siteState.textContent = text;
    siteState.classList.toggle("ready", isReady);
  }

  function bookControls() {
    return {
      state: find("#book_state", HTMLElement),
      error: find("#book_error", HTMLElement),
      loadButton: find("#load_book", HTMLButtonElement),
      removeButton: find("#remove_book", HTMLButtonElement),
      fileChooser: find("#book_file", HTMLInputElement),
    };
  }

  /** Name the book that is loaded, if there is one. */
  async function showLoadedBook() {
    const book = await aslBookStore.readDescription();
    if (!book) return;
    const { state, removeButton } = bookControls();
    state.textContent = aslBookStore.canShow(book.format)
      ? `Your book is loaded: ${book.sources.join(", ")}. It was not uploaded.`
      : "Your book is kept, but this site cannot show it. Pack it again, and load that file.";
    removeButton.hidden = false;
  }

  /**
   * Load or remove the book, and show the site as it then is.
   * @param {() => Promise<unknown>} change
   */
  async function changeBook(change) {
    const controls = bookControls();
    /** @param {boolean} isBusy */
    function setBusy(isBusy) {
      controls.loadButton.disabled = isBusy;
      controls.removeButton.disabled = isBusy;
      controls.error.hidden = isBusy;
    }
    setBusy(true);
    try {
      await change();
      location.reload();
    } catch (caught) {
      const error = /** @type {Error | null} */ (caught);
      const cause = error?.name === "QuotaExceededError" ? "The device is full." : error?.message;
      controls.error.textContent = `${cause} Nothing was changed.`;
      setBusy(false);
    }
    controls.fileChooser.value = "";
  }

  /** @param {Promise<void>} siteSaved Only the service worker can show a book. */
  function enableBookControls(siteSaved) {
    const { loadButton, removeButton, fileChooser } = bookControls();
    /** @param {File} file */
    async function loadBook(file) {
      const book = await aslPack.unpack(file);
      await siteSaved;
      navigator.storage?.persist?.();
      await aslBookStore.save(book);
    }
    loadButton.onclick = () => fileChooser.click();
    fileChooser.onchange = () => {
      const file = fileChooser.files?.[0];
      if (file) changeBook(() => loadBook(file));
    };
    removeButton.onclick = () => {
      if (confirm(REMOVE_QUESTION)) changeBook(aslBookStore.remove);
    };
    showLoadedBook().catch(() => {});
  }

  function saveSite() {
    showSiteState("Saving the site for offline use…");
    navigator.serviceWorker.onmessage = ({ data }) => {
      if (siteState.classList.contains("ready")) return;
      showSiteState(`Saving the site for offline use: ${data.percent}%`);
    };
    const siteSaved = aslOffline.save();
    siteSaved.then(
      () => showSiteState("This site is ready offline.", { isReady: true }),
      () => showSiteState(NOT_SAVED),
    );
    if (takesBook) enableBookControls(siteSaved);
  }

  function explainWhyNotSaved() {
    find("#storage_warning", HTMLElement).hidden = true;
    if (isOnDisk) {
      showSiteState("This copy is on your disk, and needs no network.", { isReady: true });
    } else {
      showSiteState("Offline use needs HTTPS, and a window that is not private.");
    }
    if (!takesBook) return;
    const { loadButton, state } = bookControls();
    loadButton.disabled = true;
    state.textContent = isOnDisk
      ? "To read your own book here, import it and build the site again. " +
        "Loading it from a file is for a hosted site."
      : "So does loading your own book.";
  }

  if (aslSite.isApp()) find("section.device", HTMLElement).hidden = true;
  else if (aslOffline.canSave) saveSite();
  else explainWhyNotSaved();
})();
