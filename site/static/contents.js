// The contents: a drawer on a narrow screen, which opens at the current page.
"use strict";
{
  const contents = document.getElementById("page_contents");
  const opener = document.querySelector(".open-contents");
  // It takes the tap that closes the drawer, which must not reach a link underneath.
  const backdrop = aslSite.element("div", { class: "backdrop" });
  contents.before(backdrop);

  /** Scroll the contents so that the current page shows. */
  function centre() {
    const current = contents.querySelector('[aria-current="page"]');
    if (current?.offsetTop > contents.clientHeight * 0.65) contents.scrollTop = current.offsetTop - 120;
  }

  /** Take the keyboard to the current page's line. */
  function enter() {
    centre();
    (contents.querySelector('[aria-current="page"]') ?? contents.querySelector("a")).focus({ preventScroll: true });
  }

  /** @param {boolean} open */
  function show(open) {
    contents.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", open);
    backdrop.hidden = !open;
    if (open) enter();
  }

  opener.setAttribute("role", "button");
  show(false);
  centre();
  // Safari sends a tap only to an element that has a handler of its own.
  backdrop.onclick = () => show(false);
  document.addEventListener("click", (event) => {
    if (event.target.closest(".open-contents, .skip-to-contents")) {
      event.preventDefault();
      if (opener.offsetParent) show(!contents.classList.contains("open"));
      else enter();
    } else if (!contents.contains(event.target) || event.target.closest("a")) {
      show(false);
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === " " && event.target === opener) {
      event.preventDefault();
      opener.click();
    } else if (event.key === "Escape" && contents.classList.contains("open")) {
      show(false);
      opener.focus();
    }
  });
}
