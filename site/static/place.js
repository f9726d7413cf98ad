// Keep the reader's place through Back, Forward and reload: the scroll, and what is unfolded.
// A <details> with more state than `open` keeps that as a string in its `data-state`, which is put
// back before it opens. Other scripts must keep `history.state.place` when they replace the state.
"use strict";
{
  /**
   * @typedef {object} Place
   * @property {number} scroll
   * @property {{id: string, top: number} | null} landmark The entry at the top of the window.
   * @property {Object<string, {open: boolean, state?: string}>} folds The <details> that were used.
   */

  // Safari refuses too many changes of the history.
  const SAVE_AFTER_MS = 250;
  // Trees, calculators and results arrive late, and move what stands below them.
  const HOLD_FOR_MS = 10_000;
  const main = document.getElementById("page_main");
  const used = new WeakSet();
  /** @type {Place | null} The place that is being returned to. */
  let held = null;
  let [saving, holding] = [0, 0];

  /** Each <details> of the page, by a name that outlasts a reload. */
  function namedFolds() {
    const counts = new Map();
    return [...main.querySelectorAll("details")].map((fold) => {
      const group = `${fold.closest("[id]").id} ${fold.classList[0] ?? ""}`;
      counts.set(group, (counts.get(group) ?? 0) + 1);
      return [`${group} ${counts.get(group)}`, fold];
    });
  }

  /** @returns {Place} */
  function currentPlace() {
    const top = (entry) => entry.getBoundingClientRect().top;
    const entries = [...main.querySelectorAll("article[id]")].filter((each) => each.offsetParent);
    const entry = entries.findLast((each) => top(each) <= innerHeight / 3);
    const folds = namedFolds()
      .filter(([, fold]) => used.has(fold))
      .map(([name, { open, dataset }]) => [name, { open, state: dataset.state }]);
    return { scroll: scrollY, landmark: entry ? { id: entry.id, top: top(entry) } : null, folds: Object.fromEntries(folds) };
  }

  /** Note the place in the current entry of the history. Call it before a script leaves that entry. */
  aslSite.savePlace = () => {
    clearTimeout(saving);
    if (held) return;
    try {
      history.replaceState({ ...history.state, place: currentPlace() }, "");
    } catch {
      // The place that was saved last is near enough.
    }
  };

  /** Whether the reader is being taken back to a place, so that nothing else should scroll. */
  aslSite.isReturning = () => Boolean(held);

  function saveSoon() {
    clearTimeout(saving);
    saving = setTimeout(aslSite.savePlace, SAVE_AFTER_MS);
  }

  function scrollBack() {
    if (!held) return;
    const entry = held.landmark && document.getElementById(held.landmark.id);
    scrollTo(0, entry?.offsetParent ? scrollY + entry.getBoundingClientRect().top - held.landmark.top : held.scroll);
  }

  /** Stay at a place until the reader does something. Without one, let go. */
  function hold(place) {
    clearTimeout(holding);
    held = place ?? null;
    if (held) holding = setTimeout(hold, HOLD_FOR_MS);
    scrollBack();
    requestAnimationFrame(scrollBack);
  }

  /** @param {Place} place */
  function unfold({ folds }) {
    for (const [name, fold] of namedFolds().filter(([name]) => name in folds)) {
      if (folds[name].state !== undefined) fold.dataset.state = folds[name].state;
      fold.open = folds[name].open;
      used.add(fold);
    }
  }

  const passive = { capture: true, passive: true };
  for (const type of ["pointerdown", "wheel", "keydown", "input", "click"]) addEventListener(type, () => hold(), passive);
  addEventListener("click", ({ target }) => (target.closest?.("a[href]") ? aslSite.savePlace() : saveSoon()), true);
  addEventListener("toggle", ({ target }) => (used.add(target), saveSoon()), true);
  addEventListener("scroll", saveSoon, passive);
  addEventListener("pagehide", aslSite.savePlace);
  addEventListener("popstate", ({ state }) => hold(state?.place));
  addEventListener("load", scrollBack);
  new ResizeObserver(scrollBack).observe(document.body);

  const returned = history.state?.place;
  if (returned) {
    hold(returned);
    // Only by then does every script listen for its <details> to open.
    document.addEventListener("DOMContentLoaded", () => unfold(returned));
  }
}
