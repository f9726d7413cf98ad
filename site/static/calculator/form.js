// The fields of any calculator, made from its inputs and its modifiers.
"use strict";
{
  const { element } = aslSite;
  const GLYPHS = { "¼": ".25", "½": ".5", "¾": ".75" };
  const spaced = (name) => name.replaceAll("-", " ");
  const range = (low, high) => Array.from({ length: high - low + 1 }, (_, n) => low + n);
  const select = (name, options, more) =>
    element("select", { name, ...more }, options.map(([value, text]) => element("option", { value }, `${text}`)));
  const field = (text, ...controls) => element("label", {}, element("span", {}, text), element("span", {}, controls));
  const tick = (name, ...text) => element("label", { class: "tick" }, element("input", { type: "checkbox", name }), element("span", {}, text));

  function inputField({ name, kind, label, choices, named, minimum, default: usual }) {
    if (kind === "flag") return tick(name, label);
    if (kind === "choice") return field(label, select(name, [["", spaced(usual ?? "choose")], ...choices.map((each) => [each, spaced(each)])]));
    // A phone's pad of digits has no minus.
    const typed = element("input", { name, inputmode: minimum < 0 ? null : "decimal", autocomplete: "off", placeholder: usual });
    const options = [["", "by name"], ...named.map((each, n) => [n, spaced(each.name)])];
    return field(label, typed, named.length > 0 && select(`${name} name`, options, { "aria-label": `${label}, by name` }));
  }

  function modifierField({ name, heading, value, effect, most }) {
    const text = [heading, effect !== "given" && effect !== "none" && element("b", {}, ` ${value}`)];
    if (effect !== "given" && most === 1) return tick(`with ${name}`, ...text);
    const numbers = effect === "given" ? range(-3, 4).map((n) => [n, n > 0 ? `+${n}` : n]) : range(1, Math.min(most, 9)).map((n) => [n, n]);
    return element("label", { class: "tick" }, select(`with ${name}`, [["", "–"], ...numbers]), element("span", {}, text));
  }

  /** A number, or a sum such as 4+4+1. */
  function number({ label, kind, minimum, maximum, above_minimum: above }, typed) {
    const plain = typed.replace(/ ?[¼½¾]/g, (glyph) => GLYPHS[glyph.trim()]).replaceAll("−", "-").replaceAll(",", ".");
    const terms = plain.replace(/^\+/, "").split("+");
    const value = terms.reduce((total, term) => total + (/^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(term) ? +term : NaN), 0);
    if ((above ? value > minimum : value >= minimum) && value <= maximum && (kind === "number" || value % 1 === 0)) return value;
    throw [`${label}: give a ${kind === "number" ? "" : "whole "}number ${above ? `above ${minimum}, up` : `from ${minimum}`} to ${maximum}`];
  }

  /** The `form`, and `read`, which gives the arguments of `workOut` or throws what is wanting. */
  aslSite.calculatorForm = (table) => {
    const split = (total) => table.cases.some(([totals, doubles]) => doubles && totals[0] === total);
    const rolls = table.cases.map(([totals, doubles], n) => [n, totals.join(" then ") + (doubles ? " (doubles)" : split(totals[0]) ? " (not doubles)" : "")]);
    const always = table.throws.filter(({ after }) => after === null).map(({ name }) => name);
    const roll = field(`Original ${always.join(", then ")}`, select("roll", [["", "not rolled"], ...rolls]));
    const modifiers = element("div", { class: "modifiers", role: "group", "aria-label": "Modifiers" }, table.modifiers.map(modifierField));
    const form = element("form", {}, element("div", { class: "inputs" }, table.inputs.map(inputField), roll), table.modifiers.length > 0 && modifiers);
    const value = (name) => {
      const control = form.querySelector(`[name="${name}"]`);
      return control?.type === "checkbox" ? (control.checked ? "1" : "") : (control?.value.trim() ?? "");
    };

    function read() {
      const [given, uses] = [{}, []];
      for (const input of table.inputs) {
        const [typed, named] = [value(input.name), value(`${input.name} name`)];
        if (typed) given[input.name] = input.kind === "flag" || (input.kind === "choice" ? typed : number(input, typed));
        if (named) uses.push([input.named[named], 1]);
        if (input.required && !typed && !named) throw [`To begin, fill in: ${input.label}`];
      }
      for (const each of table.modifiers) if (value(`with ${each.name}`)) uses.push([each, +value(`with ${each.name}`)]);
      return [given, uses, value("roll") ? +value("roll") : null];
    }

    return { form, read };
  };
}
