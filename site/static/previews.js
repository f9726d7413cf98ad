// Show a citation's rule, or an abbreviation's meaning, on hover, focus or tap.
"use strict";
{
  const { element, on } = aslSite;
  const SOURCES = "a[data-rule], abbr";
  const [OPEN_AFTER, CLOSE_AFTER, GAP] = [220, 280, 8];
  const content = element("div", { class: "card" });
  const back = element("button", { class: "back", type: "button" }, "Back");
  const close = element("button", { class: "close", type: "button", "aria-label": "Close" });
  const attributes = { id: "page_preview", class: "preview", role: "dialog", hidden: "" };
  const preview = element("div", { ...attributes, "aria-label": "Preview" }, back, content, close);
  document.body.append(preview);

  // What the reader pointed at in the page, then each citation followed inside the preview.
  let trail = [];
  let [timer, touching, pinned] = [0, false, false];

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
    const focused = content.contains(document.activeElement);
    content.replaceChildren(...card.filter(Boolean));
    back.hidden = sources.length < 2;
    preview.hidden = false;
    sources[0].setAttribute("aria-describedby", preview.id);
    place(sources[0]);
    if (focused) content.querySelector("a")?.focus();
  }

  /** With no network and no saved copy, the page itself still knows this much. */
  function fallback({ href, dataset }) {
    return element("p", {}, dataset.meaning ?? element("a", { href }, `Go to ${dataset.rule}`));
  }

  /** The browser's own tooltip would cover ours. */
  function quieten(source) {
    source.dataset.meaning ??= source.title;
    if (!source.title && !source.dataset.meaning) delete source.dataset.meaning;
    source.removeAttribute("title");
  }

  function place(source) {
    const box = source.getClientRects()[0] ?? source.getBoundingClientRect();
    const top = document.querySelector(".bar").getBoundingClientRect().bottom;
    const [above, below] = [box.top - Math.max(top, 0), innerHeight - box.bottom];
    preview.style.cssText = "left: 0; top: 0";
    const under = below >= preview.offsetHeight + 2 * GAP || below >= above;
    preview.style.maxHeight = `${Math.min(preview.offsetHeight, (under ? below : above) - 2 * GAP) + 1}px`;
    const room = document.documentElement.clientWidth - preview.offsetWidth - GAP;
    const y = under ? box.bottom + GAP : box.top - GAP - preview.offsetHeight;
    preview.style.left = `${scrollX + Math.max(GAP, Math.min(box.left - 3 * GAP, room))}px`;
    preview.style.top = `${scrollY + y}px`;
  }

  function hide() {
    clearTimeout(timer);
    if (preview.contains(document.activeElement)) trail[0]?.focus({ preventScroll: true });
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
      content.querySelector(".card-text, a")?.focus();
    }
  });
}
