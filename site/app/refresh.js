// Reload a page when the library has changed under it. Its data files must all be of one state,
// since they number the entries; and its text should not be that of a source that is gone.
"use strict";

(() => {
  /** The key of the library's state when this page was loaded. */
  const LOADED_KEY = document.documentElement.dataset.app;
  /** The key of the state that the page's data files are of. */
  let dataKey = LOADED_KEY;
  const SAVED_QUERY = "asl-ref query under way";
  const searchBox = aslSite.find("#search_box", HTMLInputElement);

  /** The key of the library's state now. If the app has stopped, the page stays as it is. */
  async function currentKey() {
    try {
      const answer = /** @type {{key: string}} */ (await aslApp.get("key"));
      return answer.key;
    } catch {
      return LOADED_KEY;
    }
  }

  /**
   * Reload before a search, if the page holds data files of an earlier state. What is typed in the
   * meantime is carried over.
   * @param {FocusEvent} event
   */
  async function refreshForSearch(event) {
    if (event.target !== searchBox) return;
    const holdsData = document.querySelector(`script[src^="${aslSite.root}data/"]`) !== null;
    const key = await currentKey();
    if (!holdsData) dataKey = key;
    if (key === dataKey) return;
    addEventListener("pagehide", () => sessionStorage.setItem(SAVED_QUERY, searchBox.value));
    location.reload();
  }

  /** Reload on coming back from another tab or program. "My library" keeps itself up to date. */
  async function refreshText() {
    const isRulePage = document.querySelector("main .text[data-entry]") !== null;
    if (!isRulePage) return;
    const key = await currentKey();
    if (key !== LOADED_KEY && key !== aslApp.shownKey) location.reload();
  }

  /** Go on with the search that a reload interrupted. */
  function restoreQuery() {
    const query = sessionStorage.getItem(SAVED_QUERY);
    if (query === null) return;
    sessionStorage.removeItem(SAVED_QUERY);
    searchBox.focus({ preventScroll: true });
    searchBox.value = query;
    if (query) searchBox.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // This must run before the search box itself starts to load its data.
  document.addEventListener("focus", refreshForSearch, { capture: true });
  addEventListener("focus", refreshText);
  addEventListener("pageshow", (event) => {
    if (event.persisted) refreshText();
  });
  restoreQuery();
})();
