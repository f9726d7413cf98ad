// Files that are dropped on any page are imported. Left to itself, the browser would leave the
// rules to show the file.
"use strict";

const aslFileDrop = (() => {
  /** @param {DragEvent} event */
  function holdsFiles(event) {
    return event.dataTransfer?.types.includes("Files") ?? false;
  }

  /**
   * Send files, and go to "My library" for their report.
   * @param {File[]} files
   */
  async function importFromOtherPage(files) {
    try {
      await aslApp.upload(files, {});
      location.href = `${aslSite.root}library.html`;
    } catch (error) {
      alert(aslApp.messageOf(error).text);
    }
  }

  /**
   * What becomes of a drop. "My library" puts its own functions here.
   * @type {{onFiles: (files: File[]) => void, onRefusal: (text: string) => void}}
   */
  const handlers = { onFiles: importFromOtherPage, onRefusal: (text) => alert(text) };
  const pageClasses = document.documentElement.classList;
  // A figure that is dragged within the page also counts as a file.
  let startedInPage = false;

  document.addEventListener("dragstart", () => {
    startedInPage = true;
  });
  document.addEventListener("dragend", () => {
    startedInPage = false;
  });
  document.addEventListener("dragover", (event) => {
    if (startedInPage || !holdsFiles(event)) return;
    event.preventDefault();
    pageClasses.add("file-over-page");
  });
  document.addEventListener("dragleave", () => pageClasses.remove("file-over-page"));
  document.addEventListener("drop", (event) => {
    if (startedInPage || !event.dataTransfer || !holdsFiles(event)) return;
    event.preventDefault();
    pageClasses.remove("file-over-page");
    const items = [...event.dataTransfer.items];
    if (items.some((item) => item.webkitGetAsEntry?.()?.isDirectory)) {
      handlers.onRefusal("That is a folder. Drop the files in it, or zip it if it is a backup.");
    } else {
      handlers.onFiles([...event.dataTransfer.files]);
    }
  });

  return handlers;
})();
