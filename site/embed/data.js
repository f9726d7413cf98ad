// Load the site's data files into somebody else's page. They are scripts, which need no permission
// to cross origins.

const aslEmbedData = (() => {
  const scriptTag = /** @type {HTMLScriptElement} */ (document.currentScript);
  const root = new URL(".", scriptTag.src).href;
  /** @type {Map<string, Promise<unknown>>} */
  const requests = new Map();

  /**
   * A data file calls `aslSite.receive`, so a page that is not the site's gets a stand-in for that.
   * It keeps each value under the file's name.
   */
  function standIn() {
    const page = /** @type {{aslSite?: Record<string, unknown>}} */ (window);
    /** @type {(name: string, value: unknown) => void} */
    const receive = (name, value) => {
      standIn()[name] = value;
    };
    page.aslSite ??= { receive };
    return page.aslSite;
  }

  /** @param {string} name */
  async function request(name) {
    const received = standIn();
    const script = document.createElement("script");
    script.setAttribute("charset", "utf-8");
    script.src = `${root}data/${name}.js`;
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = reject;
      document.head.append(script);
    }).finally(() => script.remove());
    return received[name];
  }

  /**
   * The value in a data file, as `aslSite.loadData` gives it.
   * @param {string} name
   */
  function load(name) {
    const isOnSite = typeof aslSite !== "undefined" && "loadData" in aslSite;
    if (isOnSite) return aslSite.loadData(name);
    const promise = requests.get(name) ?? request(name);
    requests.set(name, promise);
    return promise;
  }

  return { root, options: scriptTag.dataset, load };
})();
