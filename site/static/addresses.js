// Make `index.html#ID`, or an id after any page, lead to its entry or say that the site lacks it.
"use strict";
{
  const { element } = aslSite;

  function typedId() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1);
    }
  }

  /** Show a target that stands in a folded list. */
  function reveal(target) {
    const folded = target.closest("details:not([open])");
    if (!folded || aslSite.isReturning()) return;
    folded.open = true;
    target.scrollIntoView();
  }

  function tell(...parts) {
    const notice = element("p", { class: "notice missing", role: "alert" }, ...parts);
    document.getElementById("page_main").prepend(notice);
    scrollTo(0, 0);
  }

  async function follow() {
    document.querySelector(".missing")?.remove();
    const typed = typedId();
    const target = document.getElementById(typed);
    if (target) return reveal(target);
    if (!typed.trim()) return;
    const [catalog] = await Promise.all([aslSite.catalog(), aslSite.script("static/ids.js")]);
    const ids = new aslSite.Ids(catalog);
    const entry = ids.find(typed) ?? ids.range(typed)[0];
    if (entry && entry.url !== location.href) return location.replace(entry.url);
    const nearest = ids.nearest(typed).flatMap((each) => [" or ", aslSite.link(each, each.id)]);
    const search = `${aslSite.root}index.html?q=${encodeURIComponent(typed.slice(0, 200))}`;
    tell(
      `There is no ${typed.slice(0, 200)} on this site. `,
      nearest.length ? ["Did you mean ", ...nearest.slice(1), "? "] : [],
      element("a", { href: search }, "Search for it"),
    );
  }

  const followOrTell = () => follow().catch((error) => tell(error.message));
  addEventListener("hashchange", followOrTell);
  followOrTell();
}
