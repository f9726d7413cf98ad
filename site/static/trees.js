// Unfold a rule's tree in place: what it cites, what cites it, or what stands under it.
"use strict";
{
  const { element } = aslSite;
  const RELATIONS = { cites: "Cites", citedBy: "Cited by", subRules: "Sub-rules" };

  /** The relatives of the last id of a path. Those already on the path do not unfold again. */
  async function branch(path, relation) {
    const { byId } = await aslSite.catalog();
    const ids = (await aslSite.record(byId.get(path.at(-1))))[relation];
    const nodes = await Promise.all(ids.map((id) => node(byId.get(id), id, path, relation)));
    return nodes.length ? element("ul", {}, nodes) : element("p", {}, "None.");
  }

  async function node(entry, id, path, relation) {
    if (!entry) return element("li", {}, `${id} is not in this library`);
    const number = aslSite.number(entry);
    const name = number ? [aslSite.link(entry, number), ` ${entry.label}`] : [aslSite.link(entry, entry.label)];
    if (path.includes(id)) return element("li", {}, name, element("i", {}, " (above)"));
    const count = (await aslSite.record(entry))[relation].length;
    if (!count) return element("li", {}, name);
    const state = { "aria-expanded": false, "aria-label": `Unfold ${id}` };
    const toggle = element("button", { class: "unfold", type: "button", ...state });
    const item = element("li", {}, toggle, name, element("i", {}, ` (${count})`));
    const below = element("div");
    toggle.onclick = () => {
      const open = toggle.getAttribute("aria-expanded") !== "true";
      toggle.setAttribute("aria-expanded", open);
      below.hidden = !open;
      if (open && !below.querySelector("ul")) fill(below, [...path, id], relation);
    };
    item.append(below);
    return item;
  }

  async function fill(place, path, relation) {
    place.dataset.relation = relation;
    const list = await branch(path, relation).catch((error) => element("p", {}, error.message));
    if (place.dataset.relation === relation) place.replaceChildren(list);
  }

  function enliven(tree) {
    const place = element("div", {}, tree.lastElementChild);
    const choose = (relation) => {
      for (const each of buttons) each.setAttribute("aria-pressed", each.value === relation);
      fill(place, [tree.dataset.tree], relation);
    };
    const buttons = Object.entries(RELATIONS).map(([value, name]) => {
      const button = element("button", { class: "chip", type: "button", value }, name);
      button.onclick = () => choose(value);
      return button;
    });
    tree.append(element("p", { class: "chips" }, buttons), place);
    choose(place.querySelector("ul") ? "cites" : "citedBy");
  }

  document.addEventListener(
    "toggle",
    ({ target }) => target.matches(".tree[open]") && !target.querySelector(".chips") && enliven(target),
    true,
  );
}
