// Copy an entry's permanent address, or where the site has none that others could open, its citation.
"use strict";
{
  const status = aslSite.element("p", { class: "unseen", role: "status" });
  document.querySelector(".colophon").append(status);

  /** A page that is served without HTTPS has only the old way. */
  function copyBySelection(text) {
    const field = aslSite.element("textarea", { class: "unseen", readonly: "" }, text);
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }

  /** Editors that take rich text get a link with words, and all others the plain text. */
  function write(text, link) {
    if (!link || !window.ClipboardItem) return navigator.clipboard.writeText(text);
    const part = ([type, content]) => [type, new Blob([content], { type })];
    const parts = Object.entries({ "text/plain": text, "text/html": link.outerHTML }).map(part);
    return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(parts))]);
  }

  /**
   * Resolves to whether the text is on the clipboard.
   * @param {string} text
   * @param {HTMLElement} button Keeps the focus.
   * @param {HTMLAnchorElement} [link] The same, as rich text.
   */
  aslSite.copy = async (text, button, link) => {
    try {
      await write(text, link);
      return true;
    } catch {
      const copied = copyBySelection(text);
      button.focus({ preventScroll: true });
      return copied;
    }
  };

  aslSite.on("click", "button.copy", async (button) => {
    const place = button.closest(".entry").querySelector("a.number")?.hash ?? "";
    const [id, ...title] = button.dataset.copy.split(" ");
    // The key of an unnumbered entry, such as "rout-checklist", means nothing to a reader.
    const citation = [aslSite.number({ id }), ...title].join(" ").trim();
    const href = location.origin + location.pathname + place;
    const isShared = location.protocol !== "file:" && !("app" in document.documentElement.dataset);
    const text = isShared ? href : citation;
    const copied = await aslSite.copy(text, button, isShared ? aslSite.element("a", { href }, citation) : undefined);
    button.textContent = copied ? "Copied" : "Cannot copy";
    status.textContent = `${button.textContent} ${text}`;
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
