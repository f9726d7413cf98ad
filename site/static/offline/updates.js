// When a rebuilt site has replaced the saved one, do not leave an old page over new data.
"use strict";
if (location.protocol !== "file:" && navigator.serviceWorker?.controller) {
  let busy = false;
  document.addEventListener("input", () => (busy = true));
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (!busy) return location.reload();
    // The reader has typed something that a reload could lose.
    const reload = aslSite.element("button", { class: "button", type: "button" }, "Reload");
    reload.onclick = () => location.reload();
    const text = "This site has been updated. ";
    document.body.append(aslSite.element("p", { class: "toast", role: "status" }, text, reload));
  });
}
