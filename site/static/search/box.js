// The search box on every page. The index is loaded only when the box is first used.
"use strict";
{
  const { element } = aslSite;
  const SCRIPTS = ["ids", ...["words", "ranking", "spelling", "rows", "searching", "passages", "results"].map((each) => `search/${each}`)];
  const box = document.getElementById("search_box");
  const summary = element("p", { class: "count", role: "status" });
  const panel = element("main", { class: "results", "aria-label": "Search results", hidden: "" }, summary);
  document.querySelector(".bar").after(panel);
  let [readingAt, remembering, latest, results] = [0, 0, null, null];

  aslSite.searcher = aslSite.once(async () => {
    const scripts = SCRIPTS.map((name) => aslSite.script(`static/${name}.js`));
    const [data, catalog] = await Promise.all([aslSite.data("search"), aslSite.catalog(), ...scripts]);
    const searcher = new aslSite.Searcher(data, catalog);
    // A first search compiles the code, so that the first key is as quick as the rest.
    await searcher.search("close combat in woodz");
    return searcher;
  });

  function remember() {
    clearTimeout(remembering);
    const query = box.value.trim() && `?q=${encodeURIComponent(box.value.trim())}`;
    history.replaceState(null, "", location.pathname + query + location.hash);
  }

  function open(searching) {
    if (searching !== panel.hidden) return;
    if (searching) readingAt = scrollY;
    panel.hidden = !searching;
    document.body.classList.toggle("searching", searching);
    scrollTo(0, searching ? 0 : readingAt);
  }

  async function search() {
    const typed = box.value;
    // Safari refuses a change of address at every key.
    clearTimeout(remembering);
    remembering = setTimeout(remember, 300);
    open(Boolean(typed.trim()));
    if (!typed.trim()) return;
    if (!results) summary.textContent = "Searching…";
    try {
      const searcher = await aslSite.searcher();
      if (!results) panel.append(...(results = new aslSite.Results(searcher, ask)).parts);
      const result = typed === box.value && (await results.find(typed));
      if (typed !== box.value) return;
      summary.textContent = result.summary;
      results.show(result);
      panel.dataset.query = typed;
      return result;
    } catch (error) {
      summary.textContent = error.message;
    }
  }

  function ask(typed) {
    box.value = typed;
    latest = search();
  }

  box.onfocus = () => aslSite.searcher().catch(() => {});
  box.oninput = () => (latest = search());
  box.form.onsubmit = async (event) => {
    event.preventDefault();
    const named = (await latest)?.named;
    remember();
    if (named) location.assign(named.url);
    else panel.querySelector("a.hit")?.focus({ preventScroll: true });
  };
  // Back must lead to these results again.
  panel.addEventListener("click", remember, true);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const stops = [box, ...panel.querySelectorAll("a.hit")];
    if (key === "/" && !target.matches("input, textarea, select")) {
      box.focus();
      box.select();
    } else if (key === "Escape" && !panel.hidden) {
      ask("");
    } else if (/^Arrow(Up|Down)$/.test(key) && !panel.hidden && stops.includes(target)) {
      stops[stops.indexOf(target) + (key === "ArrowUp" ? -1 : 1)]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  });

  const shared = new URLSearchParams(location.search).get("q");
  if (shared) ask(shared.slice(0, box.maxLength));
}
