// Link and preview the citations on somebody else's page. It changes nothing but text nodes.
const tag = document.currentScript;
const root = new URL(".", tag.src).href;
const SKIPPED =
  "a, button, code, kbd, math, noscript, option, pre, samp, script, style, svg, textarea, tt, var, " +
  '.no-asl-ref, [contenteditable]:not([contenteditable="false"])';
const [loaded, scanned] = [new Map(), new WeakSet()];

// The data files are scripts, which need no permission to cross origins.
function data(name) {
  if (typeof aslSite !== "undefined" && aslSite.data) return aslSite.data(name);
  window.aslSite ??= { receive: (key, value) => (window.aslSite[key] = value) };
  if (!loaded.has(name)) {
    const script = Object.assign(document.createElement("script"), { charset: "utf-8", src: `${root}data/${name}.js` });
    const done = new Promise((resolve, reject) => Object.assign(script, { onload: resolve, onerror: reject }));
    document.head.append(script);
    loaded.set(name, done.finally(() => script.remove()).then(() => window.aslSite[name]));
  }
  return loaded.get(name);
}

let made;
const scanner = () => (made ??= data("embed").then(makeScanner));

function element(name, style, ...children) {
  const each = document.createElement(name);
  each.style.cssText = style;
  each.append(...children);
  return each;
}

async function link(top = document.body) {
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const nodes = [];
  for (let node = top.nodeType === Node.TEXT_NODE ? top : walker.nextNode(); node; node = walker.nextNode()) {
    if (/\d/.test(node.data) && !scanned.has(node)) nodes.push(node);
  }
  const scan = nodes.length && (await scanner());
  for (const node of nodes) {
    if (node.parentElement?.closest(SKIPPED) !== null) continue;
    for (const { start, end, id, address, title } of scan(node.data, tag.dataset.chapter).reverse()) {
      if (!address || node.data[start - 1] === "!") continue;
      scanned.add(node.splitText(end));
      const anchor = element("a", "", node.splitText(start));
      Object.assign(anchor, { href: root + address, className: "asl-ref", title });
      Object.assign(anchor.dataset, { id, page: address.split(".html")[0] });
      node.after(anchor);
    }
  }
}

const card = element("div", "");
let [shown, touching] = [null, false];

function hide() {
  shown = null;
  card.remove();
}

async function show(anchor) {
  const { id, page } = (shown = anchor).dataset;
  const record = new Map(await data(`texts/${page}`).catch(() => [])).get(id) ?? {};
  if (shown !== anchor) return;
  const paragraphs = (record.blocks ?? []).filter(Array.isArray);
  const text = paragraphs.map((runs) => runs.map((run) => (Array.isArray(run) ? run[0] : run)).join("")).join("\n\n");
  const layer = record.source ? `From ${record.source}` : "Model-written summary; the rulebook decides.";
  const [box, width] = [anchor.getBoundingClientRect(), Math.min(420, document.documentElement.clientWidth - 16)];
  const side = box.top > innerHeight / 2 ? `bottom:${innerHeight - box.top + 6}px` : `top:${box.bottom + 6}px`;
  card.style.cssText =
    `all:initial;position:fixed;z-index:99999;${side};box-sizing:border-box;width:${width}px;` +
    `left:${Math.max(8, Math.min(box.left, innerWidth - width - 24))}px;padding:10px 14px;` +
    // A tap on the card closes it, and must not reach a link underneath.
    `pointer-events:${touching ? "auto" : "none"};` +
    "border:1px solid #bbb;border-radius:8px;background:#fffefb;color:#222;box-shadow:0 6px 24px #0004;" +
    "font:14px/1.45 system-ui,sans-serif;white-space:pre-line";
  card.replaceChildren(
    element("b", "", `${id} ${anchor.title}\n`),
    text.length > 600 ? `${text.slice(0, 600)} …` : text,
    element("small", "display:block;margin-top:6px;color:#666", text ? layer : "No summary."),
  );
  Object.assign(card, { className: "no-asl-ref", role: "tooltip", onclick: hide });
  document.documentElement.append(card);
}

function start() {
  const ours = (event) => event.target.closest?.("a.asl-ref");
  const follow = (event) => touching || (ours(event) ? show(ours(event)) : hide());
  addEventListener("pointerover", (event) => ((touching = event.pointerType !== "mouse"), follow(event)));
  addEventListener("focusin", follow);
  addEventListener("keydown", (event) => ((touching = false), event.key === "Escape" && hide()));
  addEventListener("wheel", hide, { passive: true });
  addEventListener("touchmove", hide, { passive: true });
  // A first tap previews, and a second follows the link.
  addEventListener("click", (event) => {
    if (!touching || !ours(event) || ours(event) === shown) return hide();
    event.preventDefault();
    show(ours(event));
  });
  const linkQuietly = (node) => link(node).catch(() => {});
  new MutationObserver((changes) => changes.forEach((each) => each.addedNodes.forEach(linkQuietly))).observe(
    document.body,
    { childList: true, subtree: true },
  );
  linkQuietly(document.body);
}

window.aslRef = { link, scanner };
if (!("manual" in tag.dataset)) {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
}
