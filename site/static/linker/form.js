// The form of the page that links a pasted post. It remembers the address and the format.
"use strict";
{
  const { post, form: format, base, linked, copy, state } = document.getElementById("linker").elements;
  const advice = document.getElementById("address_advice");
  // Several sites may share an origin.
  const SETTINGS = `asl-ref linker ${aslSite.root}`;
  // This computer, and the private networks of a home or a club.
  const PRIVATE_HOST =
    /^(?:(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+|\[(?:::1?|f[cde].*)\]|[^.[]+|.*\.(?:localhost|local|lan|internal|home\.arpa))$/;

  /**
   * The site's folder, from the address of it or of one of its pages, and what the writer should know of it.
   * @param {string} typed
   * @returns {{root: string | null, remark: string}}
   * @example siteAddress("https://example.org/asl/index.html").root // "https://example.org/asl/"
   */
  function siteAddress(typed) {
    const url = parsedAddress(typed.trim());
    if (!url) return { root: null, remark: "Give the address at which this site is hosted, such as https://example.org/rules/." };
    const folder = url.pathname.replace(/\/(?:books\/[\w-]+\/)?(?:entries\/)?[^/]*\.html?$/i, "/");
    const percent = (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
    const root = url.origin + folder.replace(/\/?$/, "/").replace(/[^\w%+,./:;=@~-]/g, percent);
    const remarks = [
      (folder !== url.pathname || url.search || url.hash) && `That is a page’s address, so the links lead to its site, ${root}.`,
      PRIVATE_HOST.test(url.hostname) && `Nobody outside your own computer or network can reach ${url.hostname}: give the site’s public address.`,
    ];
    return { root, remark: remarks.filter(Boolean).join(" ") };
  }

  function parsedAddress(typed) {
    try {
      return /^https?:\/\/[^\s/]/i.test(typed) ? new URL(typed) : null;
    } catch {
      return null;
    }
  }

  /** Show the post linked, and say what was done. */
  async function update() {
    const { root, remark } = siteAddress(base.value);
    advice.textContent = remark;
    advice.hidden = !remark;
    document.getElementById("embed_root").textContent = root ?? base.placeholder;
    const linker = root && post.value.trim() && (await aslLinker.load());
    // Whoever typed meanwhile has asked for an update of their own.
    if (root !== siteAddress(base.value).root) return;
    const { text = "", links, unknown = [] } = linker ? linker.link(post.value, format.value, root) : {};
    const lacking = unknown.length ? ` Not on this site: ${unknown.slice(0, 10).join(", ")}.` : "";
    linked.value = text;
    state.value = text && `${links} linked.${lacking}`;
  }

  async function copyLinked() {
    if (linked.value) return (await aslSite.copy(linked.value, copy)) ? "Copied." : "Cannot copy.";
    return `Nothing to copy: ${post.value.trim() ? "give the site’s address" : "paste your post"} first.`;
  }

  /** A browser may refuse storage, and the page then only forgets. */
  function withStorage(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }

  const saved = withStorage((storage) => JSON.parse(storage.getItem(SETTINGS)));
  const ownAddress = location.protocol === "file:" ? "" : aslSite.root;
  const updateOrTell = () => update().catch((error) => (state.value = error.message));
  base.value = saved?.base || ownAddress;
  format.value = saved?.format ?? format.value;
  post.form.oninput = () => {
    withStorage((storage) => storage.setItem(SETTINGS, JSON.stringify({ base: base.value, format: format.value })));
    updateOrTell();
  };
  post.form.onsubmit = (event) => event.preventDefault();
  copy.onclick = async () => (state.value = await copyLinked());
  // By then the browser has put back what was typed before a reload.
  addEventListener("pageshow", updateOrTell);
}
