// Dark or light: the device's choice, until the reader makes another. It runs before the first paint.
"use strict";
{
  const KEY = "asl-ref-theme";
  const page = document.documentElement;
  const device = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  try {
    page.dataset.theme = localStorage.getItem(KEY) ?? "";
  } catch {
    // Storage may be barred; the choice then lasts for one page.
  }

  aslSite.on("click", "button.theme", () => {
    const chosen = (page.dataset.theme || device()) === "dark" ? "light" : "dark";
    page.dataset.theme = chosen === device() ? "" : chosen;
    try {
      localStorage.setItem(KEY, page.dataset.theme);
    } catch {
      // As above.
    }
  });
}
