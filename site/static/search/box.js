// The search box on every page. The index is loaded only when the box is first used.
// Open results are an entry of the history, so Back closes them, and comes back to them as they were left.
"use strict";
{
  const { element } = aslSite;
  const SCRIPTS = `stemmer tokenizer index first-format pattern query filters spelling named-rules retrieval features ranking
    ordering passages highlighter rulings rows searching hit-views results`.split(/\s+/);
  // Safari refuses a change of address at every key.
  const REMEMBER_AFTER_MS = 300;
  const box = document.getElementById("search_box");
  const summary = element("p", { class: "count", role: "status" });
  const worked = element("div");
  const panel = element("main", { class: "results", "aria-label": "Search results", hidden: "" }, summary, worked);
  document.querySelector(".bar").after(panel);
  let [readingAt, remembering, latest, results] = [0, 0, null, null];
  const queryInAddress = () => (new URLSearchParams(location.search).get("q") ?? "").slice(0, box.maxLength);

  aslSite.search = {};
  aslSite.searcher = aslSite.once(async () => {
    const scripts = ["ids", ...SCRIPTS.map((name) => `search/${name}`)].map((name) => aslSite.script(`static/${name}.js`));
    const [data, settings, catalog] = await Promise.all([aslSite.data("search"), aslSite.data("search-settings"), aslSite.catalog(), ...scripts]);
    const searcher = new aslSite.search.Searcher(data, settings, catalog);
    // A first search compiles the code, so that the first key is as quick as the rest.
    for (const query of ["can a unit fire or move in woodz?", "first fire"]) (await searcher.search(query)).ranked.best(5);
    return searcher;
  });

  function addressOf(typed) {
    const others = new URLSearchParams(location.search);
    others.delete("q");
    const parts = [others.toString(), typed && `q=${encodeURIComponent(typed)}`].filter(Boolean);
    return location.pathname + (parts.length ? `?${parts.join("&")}` : "") + location.hash;
  }

  function remember() {
    clearTimeout(remembering);
    const typed = box.value.trim();
    history.replaceState({ ...history.state, results: typed ? results?.state() : undefined }, "", addressOf(typed));
  }

  function showPanel(searching) {
    if (searching !== panel.hidden) return;
    if (searching) readingAt = scrollY;
    panel.hidden = !searching;
    document.body.classList.toggle("searching", searching);
    scrollTo(0, searching ? 0 : readingAt);
  }

  /** Above the hits: a calculator's answer to shorthand such as 8+2, or the offer of one. */
  async function showWorked(typed, answer) {
    const card = await aslSite.quickAnswer(typed);
    if (typed !== box.value) return;
    if (card ? !card.isEqualNode(worked.firstChild) : worked.firstChild) worked.replaceChildren(...(card ? [card] : []));
    if (card && !answer.ranked.documents.length) summary.textContent = "";
  }

  /** Show the results of what the box holds: as they were left, if there is an `earlier` state. */
  async function search(earlier) {
    const typed = box.value;
    showPanel(Boolean(typed.trim()));
    if (!typed.trim()) return;
    if (!results) summary.textContent = "Searching…";
    try {
      const searcher = await aslSite.searcher();
      if (!results) panel.append(...(results = new aslSite.search.Results(searcher, ask)).parts);
      const answer = typed === box.value && (await searcher.search(typed));
      if (typed !== box.value) return;
      summary.textContent = aslSite.search.Results.summary(answer);
      panel.classList.remove("refused");
      results.show(answer, earlier);
      showWorked(typed, answer);
      return answer;
    } catch (error) {
      summary.textContent = error.message;
      panel.classList.add("refused");
    } finally {
      if (typed === box.value) panel.dataset.query = typed;
    }
  }

  function changed() {
    if (box.value.trim() && panel.hidden && !history.state?.opensResults) {
      aslSite.savePlace?.();
      history.pushState({ opensResults: true }, "", addressOf(box.value.trim()));
    }
    clearTimeout(remembering);
    remembering = setTimeout(remember, REMEMBER_AFTER_MS);
    latest = search();
  }

  function ask(typed) {
    box.value = typed;
    changed();
  }

  function followAddress() {
    clearTimeout(remembering);
    if (panel.hidden && !queryInAddress()) return;
    box.value = queryInAddress();
    latest = search(history.state?.results);
  }

  box.onfocus = () => aslSite.searcher().catch(() => {});
  box.oninput = changed;
  box.form.onsubmit = async (event) => {
    event.preventDefault();
    const named = (await latest)?.onlyNamed();
    remember();
    if (named) location.assign(named.url);
    else panel.querySelector("a.hit")?.focus({ preventScroll: true });
  };
  // Back must lead to these results again.
  panel.addEventListener("click", ({ target }) => (target.closest("a") ? remember() : setTimeout(remember)), true);
  addEventListener("popstate", followAddress);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const stops = [box, ...panel.querySelectorAll("a.hit")];
    if (key === "/" && !target.matches("input, textarea, select")) {
      box.focus({ preventScroll: true });
      box.select();
    } else if (key === "Escape" && !panel.hidden) {
      if (history.state?.opensResults) history.back();
      else ask("");
    } else if (/^Arrow(Up|Down)$/.test(key) && !panel.hidden && stops.includes(target)) {
      stops[stops.indexOf(target) + (key === "ArrowUp" ? -1 : 1)]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  });

  followAddress();
}
