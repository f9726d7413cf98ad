// The form of the page that links a pasted post. It remembers the address and the format.
"use strict";

(() => {
  const { find } = aslSite;
  const form = find("#linker", HTMLFormElement);
  const postField = find('[name="post"]', HTMLTextAreaElement, form);
  const formatField = find('[name="form"]', HTMLSelectElement, form);
  const addressField = find('[name="base"]', HTMLInputElement, form);
  const linkedField = find('[name="linked"]', HTMLTextAreaElement, form);
  const copyButton = find('[name="copy"]', HTMLButtonElement, form);
  const status = find('[name="state"]', HTMLOutputElement, form);
  const addressAdvice = find("#address_advice", HTMLElement);

  // Several sites may share an origin. The app has a new address at each start.
  const STORAGE_KEY = `asl-ref linker ${aslSite.isApp() ? "app" : aslSite.root}`;
  const MOST_UNKNOWN_IDS = 10;
  const NO_ADDRESS =
    "Give the address at which this site is hosted, such as https://example.org/rules/.";
  // This computer, and the private networks of a home or a club.
  const PRIVATE_HOST =
    /^(?:(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+|\[(?:::1?|f[cde].*)\]|[^.[]+|.*\.(?:localhost|local|lan|internal|home\.arpa))$/;
  // The end of a page's address, from the site's top folder on.
  const PAGE_PATH = /\/(?:books\/[\w-]+\/)?(?:entries\/)?[^/]*\.html?$/i;

  /** @param {string} typed */
  function parseAddress(typed) {
    try {
      return /^https?:\/\/[^\s/]/i.test(typed) ? new URL(typed) : null;
    } catch {
      return null;
    }
  }

  /**
   * Percent-encode every character that could end a link in some format.
   * @param {string} path
   */
  function encodePath(path) {
    return path.replace(/[^\w%+,./:;=@~-]/g, (sign) => {
      return `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
    });
  }

  /**
   * The site's top folder, from its address or that of one of its pages, and advice for the writer.
   * @param {string} typed
   * @returns {{root: string | null, advice: string}}
   * @example siteAddress("https://example.org/asl/index.html").root // "https://example.org/asl/"
   */
  function siteAddress(typed) {
    const url = parseAddress(typed.trim());
    if (!url) return { root: null, advice: NO_ADDRESS };
    const folder = url.pathname.replace(PAGE_PATH, "/");
    const root = url.origin + encodePath(folder.endsWith("/") ? folder : `${folder}/`);
    const advice = [];
    if (folder !== url.pathname || url.search || url.hash) {
      advice.push(`That is a page’s address, so the links lead to its site, ${root}.`);
    }
    if (PRIVATE_HOST.test(url.hostname)) {
      advice.push(`Nobody outside your own computer or network can reach ${url.hostname}:`);
      advice.push("give the site’s public address.");
    }
    return { root, advice: advice.join(" ") };
  }

  /** Show the post linked, and say what was done. */
  async function update() {
    const { root, advice } = siteAddress(addressField.value);
    addressAdvice.textContent = advice;
    addressAdvice.hidden = !advice;
    find("#embed_root", HTMLElement).textContent = root ?? addressField.placeholder;
    if (!root || !postField.value.trim()) {
      linkedField.value = "";
      status.value = "";
      return;
    }
    const linker = await aslLinker.load();
    // If the address was changed meanwhile, that change has its own update.
    if (root !== siteAddress(addressField.value).root) return;
    const format = /** @type {PostFormat} */ (formatField.value);
    const { text, links, unknown } = linker.link(postField.value, format, root);
    linkedField.value = text;
    status.value = text ? `${links} linked.` : "";
    if (unknown.length) {
      status.value += ` Not on this site: ${unknown.slice(0, MOST_UNKNOWN_IDS).join(", ")}.`;
    }
  }

  function updateOrShowError() {
    update().catch((error) => {
      status.value = error.message;
    });
  }

  async function copyLinkedPost() {
    if (linkedField.value) {
      const isCopied = await aslClipboard.copy(linkedField.value, copyButton);
      status.value = isCopied ? "Copied." : "Cannot copy.";
    } else {
      const firstStep = postField.value.trim() ? "give the site’s address" : "paste your post";
      status.value = `Nothing to copy: ${firstStep} first.`;
    }
  }

  /** @returns {{base?: string, format?: string}} */
  function loadSettings() {
    try {
      return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") ?? {};
    } catch {
      return {};
    }
  }

  function saveSettings() {
    const settings = { base: addressField.value, format: formatField.value };
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
    } catch {
      // A browser may refuse storage, and the page then only forgets.
    }
  }

  const settings = loadSettings();
  // The app's address holds its secret, which must never get into a post.
  const ownAddress = aslSite.isOnDisk || aslSite.isApp() ? "" : aslSite.root;
  addressField.value = settings.base || ownAddress;
  formatField.value = settings.format ?? formatField.value;
  form.oninput = () => {
    saveSettings();
    updateOrShowError();
  };
  form.onsubmit = (event) => event.preventDefault();
  copyButton.onclick = copyLinkedPost;
  // By then the browser has put back what was typed before a reload.
  addEventListener("pageshow", updateOrShowError);
})();
