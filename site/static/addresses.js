// Make `index.html#ID`, or an id after any page, lead to its entry or say that the site lacks it.
"use strict";

(() => {
  const { element, find, loadScript, root } = aslSite;
  const LONGEST_SHOWN_ID = 200;

  function idInAddress() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1);
    }
  }

  /**
   * Show a target that stands in a folded list.
   * @param {HTMLElement} target
   */
  function reveal(target) {
    const fold = target.closest("details:not([open])");
    if (!(fold instanceof HTMLDetailsElement) || aslReadingPosition.isRestoring()) return;
    fold.open = true;
    target.scrollIntoView();
  }

  /** @param {...(Child | Child[])} parts */
  function showNotice(...parts) {
    const notice = element("p", { class: "notice missing", role: "alert" }, ...parts);
    find("#page_main", HTMLElement).prepend(notice);
    scrollTo(0, 0);
  }

  /**
   * @param {string} typed
   * @param {CatalogEntry[]} suggestions
   */
  function showMissing(typed, suggestions) {
    const shownId = typed.slice(0, LONGEST_SHOWN_ID);
    const links = suggestions.flatMap((entry) => [" or ", aslCatalog.link(entry, entry.id)]);
    const searchUrl = `${root}index.html?q=${encodeURIComponent(shownId)}`;
    showNotice(
      `There is no ${shownId} on this site. `,
      links.length ? ["Did you mean ", ...links.slice(1), "? "] : [],
      element("a", { href: searchUrl }, "Search for it"),
    );
  }

  async function followAddress() {
    document.querySelector(".missing")?.remove();
    const typed = idInAddress();
    const target = document.getElementById(typed);
    if (target) return reveal(target);
    if (!typed.trim()) return;
    const [catalog] = await Promise.all([aslCatalog.load(), loadScript("static/ids.js")]);
    const ids = new AslIdFinder(catalog);
    const entry = ids.find(typed) ?? ids.range(typed)[0];
    if (entry && entry.url !== location.href) location.replace(entry.url);
    else showMissing(typed, ids.nearest(typed));
  }

  const followOrShowError = () => followAddress().catch((error) => showNotice(error.message));
  addEventListener("hashchange", followOrShowError);
  followOrShowError();
})();
