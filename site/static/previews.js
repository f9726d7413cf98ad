// Show a citation's rule, or an abbreviation's meaning, on hover, focus or tap.
//
// The citation or abbreviation that a preview is of is its "source". This file opens and closes the
// preview. previews/placement.js moves it, and previews/cards.js makes what it shows.
"use strict";

(() => {
  const { closest, element, findAll, loadScript, on } = aslSite;
  const SOURCES = "a[data-rule], abbr";
  const OPEN_AFTER_MS = 220;
  const CLOSE_AFTER_MS = 280;

  const content = element("div", { class: "card" });
  const backButton = element("button", { class: "back", type: "button" }, "Back");
  const closeButton = element("button", { class: "close", type: "button", "aria-label": "Close" });
  const preview = element(
    "div",
    { id: "page_preview", class: "preview", role: "dialog", hidden: "", "aria-label": "Preview" },
    [backButton, content, closeButton],
  );
  document.body.append(preview);

  /** @type {HTMLElement[]} The source in the page, then each one followed inside the preview. */
  let trail = [];
  let timer = 0;
  let isTouching = false;
  // A preview that was opened by a tap or a click stays open when the pointer leaves.
  let isPinned = false;

  /** @param {EventTarget | null} target */
  const isInPreview = (target) => target instanceof Node && preview.contains(target);

  /**
   * Show the card of the last source of a trail.
   * @param {HTMLElement[]} sources
   */
  async function show(sources) {
    clearTimeout(timer);
    trail[0]?.removeAttribute("aria-describedby");
    trail = sources;
    const source = sources[sources.length - 1];
    suppressTooltip(source);
    const card = await loadScript("static/previews/cards.js")
      .then(() => aslCards.cardOf(source))
      .catch(() => [fallbackCard(source)]);
    // The reader may have moved on meanwhile.
    if (trail !== sources) return;

    const hadFocus = isInPreview(document.activeElement);
    content.replaceChildren(...card);
    backButton.hidden = sources.length < 2;
    preview.hidden = false;
    sources[0].setAttribute("aria-describedby", preview.id);
    aslPreviewPlacement.place(preview, sources[0]);
    if (hadFocus) (content.querySelector("a") ?? closeButton).focus({ preventScroll: true });
  }

  /**
   * With no network and no saved copy, the page itself still knows this much.
   * @param {HTMLElement} source
   */
  function fallbackCard(source) {
    const { meaning, rule } = source.dataset;
    const href = source.getAttribute("href");
    return element("p", {}, meaning ?? element("a", { href }, `Go to ${rule}`));
  }

  /**
   * The browser's own tooltip would cover the preview.
   * @param {HTMLElement} source
   */
  function suppressTooltip(source) {
    if (source.title) source.dataset.meaning = source.title;
    source.removeAttribute("title");
  }

  /** Close the preview, and give the focus back to its source. */
  function hide() {
    clearTimeout(timer);
    const [source] = trail;
    if (source && isInPreview(document.activeElement)) {
      // Only an element with the attribute can take the focus.
      if (source.tabIndex < 0) source.setAttribute("tabindex", "-1");
      source.focus({ preventScroll: true });
    }
    source?.removeAttribute("aria-describedby");
    trail = [];
    isPinned = false;
    preview.hidden = true;
  }

  /**
   * @param {() => void} action It takes the place of any that is waiting.
   * @param {number} delay
   */
  function schedule(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  /**
   * @param {HTMLElement} target
   * @param {PointerEvent} event
   */
  function onPointerOver(target, event) {
    if (event.pointerType !== "mouse") return;
    if (isInPreview(target) || target === trail[0]) return clearTimeout(timer);
    suppressTooltip(target);
    if (!isPinned) schedule(() => show([target]), OPEN_AFTER_MS);
  }

  /** @param {FocusEvent} event */
  function onFocus({ target, relatedTarget }) {
    if (isInPreview(target) || target === trail[0] || isTouching) return;
    const source = closest(target, `:is(${SOURCES}):focus-visible`);
    if (source && !isInPreview(relatedTarget)) show([source]);
    else hide();
  }

  /**
   * Whether a click on a source previews it. A mouse has had its preview by hovering, and a second
   * tap has had it from the first: those follow the link.
   * @param {HTMLElement} source
   */
  function previewsOnClick(source) {
    if (isInPreview(source) || !source.hasAttribute("href")) return true;
    return isTouching && source !== trail[0];
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const source = closest(event.target, SOURCES);
    const isInside = isInPreview(event.target);
    if (source && previewsOnClick(source)) {
      event.preventDefault();
      isPinned = true;
      show(isInside ? [...trail, source] : [source]);
    } else if (event.target === backButton) {
      show(trail.slice(0, -1));
    } else if (!isInside || closest(event.target, "a, .close")) {
      hide();
    }
  }

  /**
   * The preview is last in the document, so Tab must be led from its ends back to its source.
   * @param {KeyboardEvent} event
   */
  function onTab(event) {
    const stops = findAll("a, button:not([hidden]), [tabindex]", HTMLElement, preview);
    if (event.target !== stops.at(event.shiftKey ? 0 : -1)) return;
    if (event.shiftKey) event.preventDefault();
    hide();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    isTouching = false;
    if (preview.hidden) return;
    const abbreviation = closest(event.target, ".preview abbr");
    if (event.key === "Escape") {
      event.stopImmediatePropagation();
      hide();
    } else if (event.key === "ArrowDown" && event.target === trail[0]) {
      event.preventDefault();
      findAll("a, [tabindex]", HTMLElement, content)[0]?.focus();
    } else if (event.key === "Tab") {
      onTab(event);
    } else if (event.key === "Enter" && abbreviation) {
      event.preventDefault();
      abbreviation.click();
    }
  }

  document.addEventListener("pointerdown", (event) => {
    isTouching = event.pointerType !== "mouse";
  });
  on("pointerover", `${SOURCES}, .preview`, onPointerOver);
  on("pointerout", `${SOURCES}, .preview`, (_, event) => {
    if (event.pointerType === "mouse" && !isPinned) schedule(hide, CLOSE_AFTER_MS);
  });
  document.addEventListener("focusin", onFocus);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  aslPreviewPlacement.followResizing(preview, () => trail[0]);
})();
