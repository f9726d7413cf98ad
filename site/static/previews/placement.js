// Put a preview next to its source, which is the citation or abbreviation that it explains.
"use strict";

const aslPreviewPlacement = (() => {
  // All sizes are in pixels.
  const GAP = 8;
  // With less room than this both above and below its source, a preview stands beside it.
  const LEAST_HEIGHT = 220;
  const LEAST_WIDTH = 280;

  const windowWidth = () => document.documentElement.clientWidth;

  /**
   * In the corner a preview has its natural size, and cannot widen the page.
   * @param {HTMLElement} preview
   */
  function moveToCorner(preview) {
    preview.style.cssText = "left: 0; top: 0";
  }

  /**
   * Move a preview to a point of the window, but not past the window's sides.
   * @param {HTMLElement} preview
   * @param {number} x
   * @param {number} y
   */
  function moveTo(preview, x, y) {
    const furthest = windowWidth() - preview.offsetWidth - GAP;
    preview.style.left = `${scrollX + Math.max(GAP, Math.min(x, furthest))}px`;
    preview.style.top = `${scrollY + y}px`;
  }

  /**
   * Put a preview under its source, or above it, or in a short window beside it.
   * @param {HTMLElement} preview
   * @param {Element} source
   */
  function place(preview, source) {
    moveToCorner(preview);
    const box = source.getClientRects()[0] ?? source.getBoundingClientRect();
    const barBottom = aslSite.find(".bar", HTMLElement).getBoundingClientRect().bottom;
    const roomAbove = box.top - Math.max(barBottom, 0) - 2 * GAP;
    const roomBelow = innerHeight - box.bottom - 2 * GAP;
    const goesBelow = roomBelow >= preview.offsetHeight || roomBelow >= roomAbove;
    const room = goesBelow ? roomBelow : roomAbove;
    if (room < Math.min(preview.offsetHeight, LEAST_HEIGHT)) return placeBeside(preview, box);
    preview.style.maxHeight = `${Math.min(preview.offsetHeight, room) + 1}px`;
    const y = goesBelow ? box.bottom + GAP : box.top - GAP - preview.offsetHeight;
    moveTo(preview, box.left - 3 * GAP, y);
  }

  /**
   * It covers its source only where neither side has room.
   * @param {HTMLElement} preview
   * @param {DOMRect} box Where the source is.
   */
  function placeBeside(preview, box) {
    const roomLeft = box.left - 2 * GAP;
    const roomRight = windowWidth() - box.right - 2 * GAP;
    const room = Math.max(roomLeft, roomRight);
    if (room >= LEAST_WIDTH)
      preview.style.maxWidth = `${Math.min(preview.offsetWidth + 1, room)}px`;
    preview.style.maxHeight = `${innerHeight - 2 * GAP}px`;
    const x = roomRight >= roomLeft ? box.right + GAP : box.left - GAP - preview.offsetWidth;
    const y = Math.max(GAP, Math.min(box.top, innerHeight - GAP - preview.offsetHeight));
    moveTo(preview, x, y);
  }

  /**
   * A phone also changes its height as its own bars come and go, which must not move the page.
   * @param {HTMLElement} preview
   * @param {Element} source
   * @param {boolean} hasTurned Whether the window's width has changed.
   */
  function placeAgain(preview, source, hasTurned) {
    const { top, bottom } = source.getBoundingClientRect();
    const isInSight = top >= 0 && bottom <= innerHeight;
    if (hasTurned && !isInSight) source.scrollIntoView({ block: "center" });
    if (hasTurned || isInSight) place(preview, source);
  }

  /**
   * Keep an open preview at its source when the window is resized or the phone is turned.
   * @param {HTMLElement} preview
   * @param {() => Element} currentSource
   */
  function followResizing(preview, currentSource) {
    let width = windowWidth();
    addEventListener("resize", () => {
      const hasTurned = width !== windowWidth();
      width = windowWidth();
      // Where it stood, it may now widen the page, and a phone would zoom out to show that.
      if (hasTurned) moveToCorner(preview);
      requestAnimationFrame(() => {
        if (!preview.hidden) placeAgain(preview, currentSource(), hasTurned);
      });
    });
  }

  return { place, followResizing };
})();
