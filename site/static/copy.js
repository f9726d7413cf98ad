// Copy a citation: the id and the title, and on a hosted site the permanent address too.
"use strict";
{
  const status = aslSite.element("p", { class: "unseen", role: "status" });
  document.querySelector(".colophon").append(status);

  /** A page that is served without HTTPS has only the old way. */
  function copyBySelection(text) {
    const field = aslSite.element("textarea", { class: "unseen", readonly: "" }, text);
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }

  /** Resolves to whether the text is on the clipboard. */
  aslSite.copy = async (text, button) => {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      const copied = copyBySelection(text);
      button.focus({ preventScroll: true });
      return copied;
    }
  };

  aslSite.on("click", "button.copy", async (button) => {
    const place = button.closest(".entry").querySelector("a.number")?.hash ?? "";
    const url = location.protocol === "file:" ? "" : location.origin + location.pathname + place;
    const text = `${button.dataset.copy} ${url}`.trim();
    const copied = await aslSite.copy(text, button);
    button.textContent = copied ? "Copied" : "Cannot copy";
    status.textContent = `${button.textContent} ${text}`;
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
