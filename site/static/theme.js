// Dark or light: the device's choice, until the reader makes another. It runs before the first paint.
"use strict";

(() => {
  const STORAGE_KEY = "asl-ref-theme";
  // Its `theme` is "dark", "light", or "" to follow the device.
  const settings = document.documentElement.dataset;

  function deviceTheme() {
    return matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  }

  try {
    settings.theme = localStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    // The browser may bar storage. The page then follows the device.
  }

  aslSite.on("click", "button.theme", () => {
    const current = settings.theme || deviceTheme();
    const chosen = current === "dark" ? "light" : "dark";
    settings.theme = chosen === deviceTheme() ? "" : chosen;
    try {
      localStorage.setItem(STORAGE_KEY, settings.theme);
    } catch {
      // Without storage, the choice lasts for this page alone.
    }
  });
})();
