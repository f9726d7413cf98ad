// When a rebuilt site has replaced the saved one, do not leave an old page over new data.
"use strict";

(() => {
  if (aslSite.isOnDisk || !navigator.serviceWorker?.controller) return;
  const { element } = aslSite;
  // A reload could lose what the reader has typed, so it is then only offered.
  let hasTyped = false;

  function offerReload() {
    const button = element("button", { class: "button", type: "button" }, "Reload");
    button.onclick = () => location.reload();
    const text = "This site has been updated. ";
    document.body.append(element("p", { class: "toast", role: "status" }, text, button));
  }

  document.addEventListener("input", () => {
    hasTyped = true;
  });
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hasTyped) offerReload();
    else location.reload();
  });
})();
