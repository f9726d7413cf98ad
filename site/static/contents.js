// The contents beside a page. On a narrow screen they are a drawer, which opens at the current page.
"use strict";

(() => {
  const { closest, element, find } = aslSite;
  const CURRENT_PAGE = '[aria-current="page"]';
  const contents = find("#page_contents", HTMLElement);
  const opener = find(".open-contents", HTMLElement);
  // It takes the tap that closes the drawer, which must not reach a link underneath.
  const backdrop = element("div", { class: "backdrop" });

  const isOpen = () => contents.classList.contains("open");

  function scrollToCurrentPage() {
    const line = contents.querySelector(CURRENT_PAGE);
    if (line instanceof HTMLElement && line.offsetTop > contents.clientHeight * 0.65) {
      contents.scrollTop = line.offsetTop - 120;
    }
  }

  function focusCurrentPage() {
    scrollToCurrentPage();
    const line = contents.querySelector(CURRENT_PAGE) ?? contents.querySelector("a");
    if (line instanceof HTMLElement) line.focus({ preventScroll: true });
  }

  /** @param {boolean} open */
  function setOpen(open) {
    contents.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", String(open));
    backdrop.hidden = !open;
    if (open) focusCurrentPage();
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (closest(event.target, ".open-contents, .skip-to-contents")) {
      event.preventDefault();
      const isDrawer = opener.offsetParent !== null;
      if (isDrawer) setOpen(!isOpen());
      else focusCurrentPage();
    } else if (!closest(event.target, "#page_contents") || closest(event.target, "a")) {
      setOpen(false);
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === " " && event.target === opener) {
      event.preventDefault();
      opener.click();
    } else if (event.key === "Escape" && isOpen()) {
      setOpen(false);
      opener.focus();
    }
  }

  contents.before(backdrop);
  opener.setAttribute("role", "button");
  setOpen(false);
  scrollToCurrentPage();
  // Safari sends a tap only to an element that has a handler of its own.
  backdrop.onclick = () => setOpen(false);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
})();
