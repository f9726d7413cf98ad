// The contents: a drawer on a narrow screen, which opens at the current page.
"use strict";
{
  const contents = document.getElementById("page_contents");
  const opener = document.querySelector(".open-contents");

  function centre() {
    const current = contents.querySelector('[aria-current="page"]');
    if (current?.offsetTop > contents.clientHeight * 0.65) contents.scrollTop = current.offsetTop - 120;
  }

  function show(open) {
    contents.classList.toggle("open", open);
    opener.setAttribute("aria-expanded", open);
    if (!open) return;
    centre();
    (contents.querySelector('[aria-current="page"]') ?? contents.querySelector("a")).focus();
  }

  opener.setAttribute("role", "button");
  show(false);
  centre();
  document.addEventListener("click", (event) => {
    if (opener.contains(event.target)) {
      event.preventDefault();
      show(!contents.classList.contains("open"));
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
