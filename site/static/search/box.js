// The search box on every page. The index is loaded only when the box is first used.
//
// Open results are an entry of the browser's history. So Back closes them, and Back from a hit
// comes back to them as they were left.
"use strict";

const aslSearchBox = (() => {
  const { element, find, findAll, loadData, loadScript } = aslSite;
  // Each needs only those before it. asl_ref/search/__init__.py says what the steps are.
  const SCRIPTS = `collections index-files stemmer tokenizer thesaurus postings dictionary
    first-format index query expansion phrases edit-distance spelling typeahead filters named-rules
    retrieval proximity name-matching features ranking hits passages highlighter rulings hit-details
    table-rows pipeline passage-views hit-views result-list`.split(/\s+/);
  // Searching for these has the browser compile the code, so the first key is as quick as the rest.
  const WARM_UP_QUERIES = ["can a player move first or wait for the secnod turn?", "first turn"];
  // Safari refuses a change of address at every key.
  const SAVE_AFTER_MS = 300;

  const box = find("#search_box", HTMLInputElement);
  const summary = element("p", { class: "count", role: "status" });
  const quickAnswer = element("div");
  const panel = element(
    "main",
    { class: "results", "aria-label": "Search results", hidden: "" },
    summary,
    quickAnswer,
  );
  /** How far the page was scrolled when the results took its place. */
  let scrollOfPage = 0;
  let saveTimer = 0;
  /** @type {Promise<SearchResult | null> | null} */
  let latestSearch = null;
  /** @type {AslResultList | null} */
  let resultList = null;

  /** @returns {Promise<AslSearcher>} */
  async function makeSearcher() {
    const scripts = ["ids", ...SCRIPTS.map((name) => `search/${name}`)];
    const [file, settings, catalog] = await Promise.all([
      /** @type {Promise<SearchIndexFile | FirstFormatIndexFile>} */ (loadData("search")),
      /** @type {Promise<SearchSettings>} */ (loadData("search-settings")),
      aslCatalog.load(),
      Promise.all(scripts.map((name) => loadScript(`static/${name}.js`))),
    ]);
    const searcher = new AslSearcher(new AslSearchIndex(file, settings, catalog));
    for (const query of WARM_UP_QUERIES) {
      const { hits } = await searcher.search(query);
      hits.best(AslResultList.FIRST_HITS);
    }
    return searcher;
  }

  /** The searcher. Its scripts and its index are loaded only once. */
  const loadSearcher = aslSite.memoize(makeSearcher);

  function queryInAddress() {
    const query = new URLSearchParams(location.search).get("q") ?? "";
    return query.slice(0, box.maxLength);
  }

  /**
   * The page's address with another query, or with none for "".
   * @param {string} query
   */
  function addressWith(query) {
    const otherParameters = new URLSearchParams(location.search);
    otherParameters.delete("q");
    const parts = [otherParameters.toString(), query && `q=${encodeURIComponent(query)}`];
    const parameters = parts.filter(Boolean).join("&");
    return location.pathname + (parameters && `?${parameters}`) + location.hash;
  }

  /** Put the query into the address, and what the reader has unfolded into the history. */
  function saveInHistory() {
    clearTimeout(saveTimer);
    const query = box.value.trim();
    const results = query ? resultList?.state() : undefined;
    history.replaceState({ ...history.state, results }, "", addressWith(query));
  }

  /**
   * Let the results take the page's place, or give it back.
   * @param {boolean} isOpen
   */
  function setPanelOpen(isOpen) {
    const wasOpen = !panel.hidden;
    if (isOpen === wasOpen) return;
    if (isOpen) scrollOfPage = scrollY;
    panel.hidden = !isOpen;
    document.body.classList.toggle("searching", isOpen);
    scrollTo(0, isOpen ? 0 : scrollOfPage);
  }

  /**
   * Above the hits, show a calculator's answer to shorthand such as 8+2, or the offer of one.
   * @param {SearchResult} result
   */
  async function showQuickAnswer(result) {
    const card = await aslQuickAnswer.cardFor(result.typed);
    if (result.typed !== box.value) return;
    if (!card) {
      quickAnswer.firstChild?.remove();
      return;
    }
    if (!card.isEqualNode(quickAnswer.firstChild)) quickAnswer.replaceChildren(card);
    if (!result.hits.documents.length) summary.textContent = "";
  }

  /**
   * Search for a text and show the result, unless the box has changed meanwhile.
   * @param {string} typed
   * @param {ResultListState} [stateToRestore]
   */
  async function showResult(typed, stateToRestore) {
    if (!resultList) summary.textContent = "Searching…";
    const searcher = await loadSearcher();
    if (!resultList) {
      resultList = new AslResultList(searcher, searchFor);
      panel.append(...resultList.elements);
    }
    if (typed !== box.value) return null;
    const result = await searcher.search(typed);
    if (typed !== box.value) return null;
    summary.textContent = AslResultList.summary(result);
    panel.classList.remove("refused");
    resultList.show(result, stateToRestore);
    showQuickAnswer(result);
    return result;
  }

  /**
   * Make the panel show what the box holds: its result, why it is refused, or nothing.
   * @param {ResultListState} [stateToRestore]
   * @returns {Promise<SearchResult | null>}
   */
  async function updatePanel(stateToRestore) {
    const typed = box.value;
    setPanelOpen(typed.trim() !== "");
    if (panel.hidden) return null;
    try {
      return await showResult(typed, stateToRestore);
    } catch (error) {
      summary.textContent = error instanceof Error ? error.message : String(error);
      panel.classList.add("refused");
      return null;
    } finally {
      if (typed === box.value) panel.dataset.query = typed;
    }
  }

  function onInput() {
    const query = box.value.trim();
    if (query && panel.hidden && !history.state?.opensResults) {
      aslReadingPosition.save();
      history.pushState({ opensResults: true }, "", addressWith(query));
    }
    clearTimeout(saveTimer);
    saveTimer = setTimeout(saveInHistory, SAVE_AFTER_MS);
    latestSearch = updatePanel();
  }

  /** @param {string} query */
  function searchFor(query) {
    box.value = query;
    onInput();
  }

  function followAddress() {
    clearTimeout(saveTimer);
    if (panel.hidden && !queryInAddress()) return;
    box.value = queryInAddress();
    latestSearch = updatePanel(history.state?.results);
  }

  /**
   * Enter goes to the rule whose id was typed, or else to the first hit.
   * @param {SubmitEvent} event
   */
  async function onSubmit(event) {
    event.preventDefault();
    const result = await latestSearch;
    const entry = result && AslSearcher.entryNamedBy(result);
    saveInHistory();
    if (entry) location.assign(entry.url);
    else hitLinks()[0]?.focus({ preventScroll: true });
  }

  function hitLinks() {
    return findAll("a.hit", HTMLElement, panel);
  }

  /**
   * Back must lead to these results again. A click that unfolds something is saved once it has.
   * @param {MouseEvent} event
   */
  function onPanelClick(event) {
    if (aslSite.closest(event.target, "a")) saveInHistory();
    else setTimeout(saveInHistory);
  }

  /**
   * "/" goes to the box, Escape closes the results, and the arrows move through the hits.
   * @param {string} key
   * @param {HTMLElement} target
   * @returns {boolean} Whether the key was one of these.
   */
  function handleKey(key, target) {
    if (key === "/" && !target.matches("input, textarea, select")) {
      box.focus({ preventScroll: true });
      box.select();
      return true;
    }
    if (panel.hidden) return false;
    if (key === "Escape") {
      if (history.state?.opensResults) history.back();
      else searchFor("");
      return true;
    }
    if (key !== "ArrowUp" && key !== "ArrowDown") return false;
    const stops = [box, ...hitLinks()];
    const place = stops.indexOf(target);
    if (place < 0) return false;
    stops[key === "ArrowUp" ? place - 1 : place + 1]?.focus();
    return true;
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const target = /** @type {HTMLElement} */ (event.target);
    if (handleKey(event.key, target)) event.preventDefault();
  }

  find(".bar", HTMLElement).after(panel);
  // A failure is reported by the search that needs the index.
  box.addEventListener("focus", () => loadSearcher().catch(() => {}));
  box.addEventListener("input", onInput);
  box.form?.addEventListener("submit", onSubmit);
  panel.addEventListener("click", onPanelClick, true);
  document.addEventListener("keydown", onKeyDown);
  addEventListener("popstate", followAddress);
  followAddress();

  return { loadSearcher };
})();
