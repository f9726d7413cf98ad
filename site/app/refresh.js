// Load a page again when the library has changed under it. Its data files must all be of one state,
// since they number the entries; and its text should not be that of a source that is gone.
"use strict";
{
  const LOADED_KEY = document.documentElement.dataset.app;
  const QUERY = "asl-ref query under way";
  const box = document.getElementById("search_box");
  const currentKey = () => aslApp.get("key").then(({ key }) => key, () => LOADED_KEY);

  /** Before a search: what is typed meanwhile is carried over. */
  async function refreshForSearch() {
    if ((await currentKey()) === LOADED_KEY) return;
    addEventListener("pagehide", () => sessionStorage.setItem(QUERY, box.value));
    location.reload();
  }

  /** On coming back from another tab or program. "My library" keeps itself up to date. */
  async function refreshText() {
    const isRulePage = document.querySelector("main .text[data-entry]");
    if (isRulePage && ![LOADED_KEY, aslApp.shownKey].includes(await currentKey())) location.reload();
  }

  box.addEventListener("focus", refreshForSearch);
  addEventListener("focus", refreshText);
  addEventListener("pageshow", (event) => event.persisted && refreshText());

  const query = sessionStorage.getItem(QUERY);
  sessionStorage.removeItem(QUERY);
  if (query !== null) {
    box.focus({ preventScroll: true });
    box.value = query;
    if (query) box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
