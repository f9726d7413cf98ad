// The Copy button of an entry. It copies the entry's address, or its citation where the site has
// no address that others could open.
"use strict";

const aslClipboard = (() => {
  const { element, find, on } = aslSite;
  const SHOW_OUTCOME_MS = 1500;
  // It tells a screen reader what was copied.
  const status = element("p", { class: "unseen", role: "status" });
  find(".colophon", HTMLElement).append(status);

  /**
   * The old way to copy, which is the only one on a page that is served without HTTPS.
   * @param {string} text
   */
  function copyBySelection(text) {
    const field = element("textarea", { class: "unseen", readonly: "" }, text);
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    return isCopied;
  }

  /**
   * Editors that take rich text get a link with words, and all others the plain text.
   * @param {string} text
   * @param {HTMLAnchorElement} [link]
   */
  function writeToClipboard(text, link) {
    if (!link || !window.ClipboardItem) return navigator.clipboard.writeText(text);
    const item = new ClipboardItem({
      "text/plain": new Blob([text], { type: "text/plain" }),
      "text/html": new Blob([link.outerHTML], { type: "text/html" }),
    });
    return navigator.clipboard.write([item]);
  }

  /**
   * Put a text on the clipboard, and say whether that worked.
   * @param {string} text
   * @param {HTMLElement} button It keeps the focus.
   * @param {HTMLAnchorElement} [link] The same, as rich text.
   */
  async function copy(text, button, link) {
    try {
      await writeToClipboard(text, link);
      return true;
    } catch {
      const isCopied = copyBySelection(text);
      button.focus({ preventScroll: true });
      return isCopied;
    }
  }

  /** @param {HTMLElement} button Its `data-copy` is the entry's id and label. */
  async function copyEntry(button) {
    const [id, ...label] = (button.dataset.copy ?? "").split(" ");
    // The key of an unnumbered entry, such as "rout-checklist", means nothing to a reader.
    const citation = [aslCatalog.printedId({ id }), ...label].join(" ").trim();
    const anchor = button.closest(".entry")?.querySelector("a.number");
    const hash = anchor instanceof HTMLAnchorElement ? anchor.hash : "";
    const href = location.origin + location.pathname + hash;

    const canShareAddress = !aslSite.isOnDisk && !aslSite.isApp();
    const text = canShareAddress ? href : citation;
    const link = canShareAddress ? element("a", { href }, citation) : undefined;
    const outcome = (await copy(text, button, link)) ? "Copied" : "Cannot copy";
    button.textContent = outcome;
    status.textContent = `${outcome} ${text}`;
    setTimeout(() => button.replaceChildren("Copy"), SHOW_OUTCOME_MS);
  }

  on("click", "button.copy", copyEntry);
  return { copy };
})();
