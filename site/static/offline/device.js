// The home page's "On this device": say whether the site is saved, and load or remove a book.
"use strict";
{
  const REMOVE_QUESTION = "Remove your book from this device? To read it here again, you will need its file.";
  const byId = (id) => document.getElementById(id);
  const [state, bookState, failure] = ["offline_state", "book_state", "book_error"].map(byId);
  const [load, remove, chooser] = ["load_book", "remove_book", "book_file"].map(byId);
  const workers = location.protocol === "file:" ? null : navigator.serviceWorker;

  /** Show how far the saving of the site has come. */
  function say(text, ready) {
    state.textContent = text;
    state.classList.toggle("ready", Boolean(ready));
  }

  /** Name the book that is loaded, if there is one. */
  async function showBook() {
    const [book] = await bookStore.read();
    if (!book) return;
    bookState.textContent =
      bookStore.canShow(book.format)
        ? `Your book is loaded: ${book.sources.join(", ")}. It was not uploaded.`
        : "Your book is kept, but this site cannot show it. Pack it again, and load that file.";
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

  if ("app" in document.documentElement.dataset) {
    state.closest("section").hidden = true;
  } else if (workers) {
    say("Saving the site for offline use…");
    workers.onmessage = ({ data }) => {
      if (!state.classList.contains("ready")) say(`Saving the site for offline use: ${data.percent}%`);
    };
    const installed = aslSite.saveOffline();
    installed.then(
      () => say("This site is ready offline.", true),
      () => say("The site could not be saved for offline use. Check the network and the free space, and reload."),
    );
    if (load) {
      load.onclick = () => chooser.click();
      remove.onclick = () => confirm(REMOVE_QUESTION) && change(() => []);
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
    byId("storage_warning").hidden = true;
    say(onDisk ? "This copy is on your disk, and needs no network." : "Offline use needs HTTPS, and a window that is not private.", onDisk);
    if (load) {
      load.disabled = true;
      bookState.textContent = onDisk
        ? "To read your own book here, import it and build the site again. Loading it from a file is for a hosted site."
        : "So does loading your own book.";
    }
  }
}
