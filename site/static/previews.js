// Show a citation's rule, or an abbreviation's meaning, on hover, focus or tap.
"use strict";
{
  const { element, on } = aslSite;
  const SOURCES = "a[data-rule], abbr";
  const [OPEN_AFTER, CLOSE_AFTER, GAP] = [220, 280, 8];
  // With less room than this above and below its source, in pixels, a preview takes the whole height.
  const [LEAST_HEIGHT, LEAST_WIDTH] = [220, 280];
  const content = element("div", { class: "card" });
  const back = element("button", { class: "back", type: "button" }, "Back");
  const close = element("button", { class: "close", type: "button", "aria-label": "Close" });
  const attributes = { id: "page_preview", class: "preview", role: "dialog", hidden: "" };
  const preview = element("div", { ...attributes, "aria-label": "Preview" }, back, content, close);
  document.body.append(preview);

  // What the reader pointed at in the page, then each citation followed inside the preview.
  let trail = [];
  let [timer, touching, pinned] = [0, false, false];

  /** Show the card of the last of a trail of citations and abbreviations. */
  async function show(sources) {
    clearTimeout(timer);
    trail[0]?.removeAttribute("aria-describedby");
    trail = sources;
    const source = sources.at(-1);
    quieten(source);
    const card = await aslSite
      .script("static/cards.js")
      .then(() => aslSite.card(source))
      .catch(() => [fallback(source)]);
    if (trail !== sources) return;
    const focused = preview.contains(document.activeElement);
    content.replaceChildren(...card.filter(Boolean));
    back.hidden = sources.length < 2;
    preview.hidden = false;
    sources[0].setAttribute("aria-describedby", preview.id);
    place(sources[0]);
    if (focused) (content.querySelector("a") ?? close).focus({ preventScroll: true });
  }

  /** With no network and no saved copy, the page itself still knows this much. */
  function fallback(source) {
    const [href, { dataset }] = [source.getAttribute("href"), source];
    return element("p", {}, dataset.meaning ?? element("a", { href }, `Go to ${dataset.rule}`));
  }

  /** The browser's own tooltip would cover ours. */
  function quieten(source) {
    if (source.title) source.dataset.meaning = source.title;
    source.removeAttribute("title");
  }

  /** Put the preview under its source, or above it, or in a short window beside it. */
  function place(source) {
    preview.style.cssText = "left: 0; top: 0";
    const box = source.getClientRects()[0] ?? source.getBoundingClientRect();
    const top = document.querySelector(".bar").getBoundingClientRect().bottom;
    const [above, below] = [box.top - Math.max(top, 0) - 2 * GAP, innerHeight - box.bottom - 2 * GAP];
    const isUnder = below >= preview.offsetHeight || below >= above;
    const room = isUnder ? below : above;
    if (room < Math.min(preview.offsetHeight, LEAST_HEIGHT)) return placeBeside(box);
    preview.style.maxHeight = `${Math.min(preview.offsetHeight, room) + 1}px`;
    moveTo(box.left - 3 * GAP, isUnder ? box.bottom + GAP : box.top - GAP - preview.offsetHeight);
  }

  /** It covers its source only where neither side has room. */
  function placeBeside(box) {
    const [left, right] = [box.left - 2 * GAP, document.documentElement.clientWidth - box.right - 2 * GAP];
    const room = Math.max(left, right);
    if (room >= LEAST_WIDTH) preview.style.maxWidth = `${Math.min(preview.offsetWidth + 1, room)}px`;
    preview.style.maxHeight = `${innerHeight - 2 * GAP}px`;
    const y = Math.max(GAP, Math.min(box.top, innerHeight - GAP - preview.offsetHeight));
    moveTo(right >= left ? box.right + GAP : box.left - GAP - preview.offsetWidth, y);
  }

  /** Move to a point of the window, but not past its sides. */
  function moveTo(x, y) {
    const furthest = document.documentElement.clientWidth - preview.offsetWidth - GAP;
    preview.style.left = `${scrollX + Math.max(GAP, Math.min(x, furthest))}px`;
    preview.style.top = `${scrollY + y}px`;
  }

  /** The preview is last in the document, so Tab must be led back to its source. */
  function tabOut(event) {
    const stops = [...preview.querySelectorAll("a, button:not([hidden]), [tabindex]")];
    if (event.target !== stops.at(event.shiftKey ? 0 : -1)) return;
    if (event.shiftKey) event.preventDefault();
    hide();
  }

  /** Close the preview, and give the focus back to its source. */
  function hide() {
    clearTimeout(timer);
    if (trail[0] && preview.contains(document.activeElement)) {
      if (trail[0].tabIndex < 0) trail[0].tabIndex = -1;
      trail[0].focus({ preventScroll: true });
    }
    trail[0]?.removeAttribute("aria-describedby");
    [trail, pinned, preview.hidden] = [[], false, true];
  }

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  document.addEventListener("pointerdown", (event) => (touching = event.pointerType !== "mouse"));

  on("pointerover", `${SOURCES}, .preview`, (target, event) => {
    if (event.pointerType !== "mouse") return;
    if (preview.contains(target) || target === trail[0]) return clearTimeout(timer);
    quieten(target);
    if (!pinned) later(() => show([target]), OPEN_AFTER);
  });

  on("pointerout", `${SOURCES}, .preview`, (_, event) => {
    if (event.pointerType === "mouse" && !pinned) later(hide, CLOSE_AFTER);
  });

  document.addEventListener("focusin", ({ target, relatedTarget }) => {
    if (preview.contains(target) || target === trail[0] || touching) return;
    const returning = preview.contains(relatedTarget);
    if (target.matches(`:is(${SOURCES}):focus-visible`) && !returning) show([target]);
    else hide();
  });

  document.addEventListener("click", (event) => {
    const source = event.target.closest(SOURCES);
    const inside = preview.contains(event.target);
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A mouse has had its preview, and so has a second tap: those follow the link.
    const previews = source && (inside || !source.href || (touching && source !== trail[0]));
    if (previews) {
      event.preventDefault();
      pinned = true;
      show(inside ? [...trail, source] : [source]);
    } else if (event.target === back) {
      show(trail.slice(0, -1));
    } else if (!inside || event.target.closest("a, .close")) {
      hide();
    }
  });

  document.addEventListener("keydown", (event) => {
    touching = false;
    if (preview.hidden) return;
    if (event.key === "Escape") {
      event.stopImmediatePropagation();
      hide();
    } else if (event.key === "ArrowDown" && event.target === trail[0]) {
      event.preventDefault();
      content.querySelector("a, [tabindex]")?.focus();
    } else if (event.key === "Tab") {
      tabOut(event);
    } else if (event.key === "Enter" && event.target.matches(".preview abbr")) {
      event.preventDefault();
      event.target.click();
    }
  });

  /** A phone also changes its height as its own bars come and go, which must not move the page. */
  function placeAgain(hasTurned) {
    if (preview.hidden) return;
    const { top, bottom } = trail[0].getBoundingClientRect();
    const isInSight = top >= 0 && bottom <= innerHeight;
    if (hasTurned && !isInSight) trail[0].scrollIntoView({ block: "center" });
    if (hasTurned || isInSight) place(trail[0]);
  }

  let width = document.documentElement.clientWidth;
  addEventListener("resize", () => {
    const hasTurned = width !== document.documentElement.clientWidth;
    width = document.documentElement.clientWidth;
    // Where it stood, it may now widen the page, and a phone would zoom out to show that.
    if (hasTurned) preview.style.cssText = "left: 0; top: 0";
    requestAnimationFrame(() => placeAgain(hasTurned));
  });
}
