// Keep the reader's position through Back, Forward and reload: the scroll, and what is unfolded.
//
// The position is kept in `history.state.place`, so a script that replaces the state must keep that
// key. A <details> with more state than `open` keeps it as a string in its `data-state`, which is
// put back before it opens.
"use strict";

const aslReadingPosition = (() => {
  /**
   * @typedef {object} Position
   * @property {number} scroll
   * @property {{id: string, top: number} | null} landmark The entry at the top of the window.
   * @property {Record<string, {open: boolean, state?: string}>} folds Each <details> that the
   *   reader opened or closed, by its name in `foldsByName`.
   */

  const { closest, find, findAll } = aslSite;
  // Safari refuses too many changes of the history.
  const SAVE_AFTER_MS = 250;
  // Trees, calculators and results arrive late, and move what stands below them.
  const RESTORE_FOR_MS = 10_000;
  const main = find("#page_main", HTMLElement);
  /** @type {WeakSet<EventTarget>} */
  const toggledFolds = new WeakSet();
  /** @type {Position | null} The position that the reader is being taken back to. */
  let restoring = null;
  let saveTimer = 0;
  let restoreTimer = 0;

  /** Each <details> of the page, by a name that outlasts a reload, such as "D7.21 tree 1". */
  function foldsByName() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    /** @type {Map<string, HTMLDetailsElement>} */
    const folds = new Map();
    for (const fold of findAll("details", HTMLDetailsElement, main)) {
      const group = `${fold.closest("[id]")?.id} ${fold.classList[0] ?? ""}`;
      const count = (counts.get(group) ?? 0) + 1;
      counts.set(group, count);
      folds.set(`${group} ${count}`, fold);
    }
    return folds;
  }

  /** @param {Element} entry */
  const topOf = (entry) => entry.getBoundingClientRect().top;

  /** @returns {Position} */
  function currentPosition() {
    const entries = findAll("article[id]", HTMLElement, main).filter((entry) => entry.offsetParent);
    const topEntry = entries.findLast((entry) => topOf(entry) <= innerHeight / 3);
    const landmark = topEntry ? { id: topEntry.id, top: topOf(topEntry) } : null;
    /** @type {Position["folds"]} */
    const folds = {};
    for (const [name, fold] of foldsByName()) {
      if (toggledFolds.has(fold)) folds[name] = { open: fold.open, state: fold.dataset.state };
    }
    return { scroll: scrollY, landmark, folds };
  }

  /** Note the position in the history's current entry. Call it before a script leaves that entry. */
  function save() {
    clearTimeout(saveTimer);
    if (restoring) return;
    try {
      history.replaceState({ ...history.state, place: currentPosition() }, "");
    } catch {
      // The position that was saved last is near enough.
    }
  }

  function saveSoon() {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_AFTER_MS);
  }

  /** Whether the reader is being taken back to a position, so that nothing else should scroll. */
  function isRestoring() {
    return restoring !== null;
  }

  function scrollBack() {
    if (!restoring) return;
    const { landmark, scroll } = restoring;
    const entry = landmark && document.getElementById(landmark.id);
    if (landmark && entry?.offsetParent) scrollTo(0, scrollY + topOf(entry) - landmark.top);
    else scrollTo(0, scroll);
  }

  function stopRestoring() {
    clearTimeout(restoreTimer);
    restoring = null;
  }

  /**
   * Scroll to a position, and stay there as the page grows, until the reader does something.
   * @param {Position | undefined} position
   */
  function restore(position) {
    stopRestoring();
    if (!position) return;
    restoring = position;
    restoreTimer = setTimeout(stopRestoring, RESTORE_FOR_MS);
    scrollBack();
    requestAnimationFrame(scrollBack);
  }

  /** @param {Position} position */
  function restoreFolds({ folds }) {
    for (const [name, fold] of foldsByName()) {
      const saved = folds[name];
      if (!saved) continue;
      if (saved.state !== undefined) fold.dataset.state = saved.state;
      fold.open = saved.open;
      toggledFolds.add(fold);
    }
  }

  /** @param {Event} event */
  function onClick(event) {
    if (closest(event.target, "a[href]")) save();
    else saveSoon();
  }

  /** @param {Event} event */
  function onToggle(event) {
    if (event.target) toggledFolds.add(event.target);
    saveSoon();
  }

  const passive = { capture: true, passive: true };
  for (const type of ["pointerdown", "wheel", "keydown", "input", "click"]) {
    addEventListener(type, stopRestoring, passive);
  }
  addEventListener("click", onClick, { capture: true });
  addEventListener("toggle", onToggle, { capture: true });
  addEventListener("scroll", saveSoon, passive);
  addEventListener("pagehide", save);
  addEventListener("popstate", (event) => restore(event.state?.place));
  addEventListener("load", scrollBack);
  new ResizeObserver(scrollBack).observe(document.body);

  /** @type {Position | undefined} */
  const savedPosition = history.state?.place;
  if (savedPosition) {
    restore(savedPosition);
    // Only by then does every script listen for its <details> to open.
    document.addEventListener("DOMContentLoaded", () => restoreFolds(savedPosition));
  }

  return { save, isRestoring };
})();
