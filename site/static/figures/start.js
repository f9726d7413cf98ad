// Enlarge a figure at a tap. Without scripts, its link opens the picture.
"use strict";

aslSite.on("click", ".picture > a", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { element, find } = aslSite;
  const { src, alt } = find("img", HTMLImageElement, link);
  const close = element("button", { type: "button", "aria-label": "Close" }, "×");
  const picture = element("img", { src, alt });
  const dialog = element("dialog", { class: "enlarged", "aria-label": "Figure" }, close, picture);
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
});
