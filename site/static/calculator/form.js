// The fields of any calculator, made from its inputs, its modifiers and its throws.
"use strict";
{
  const { element } = aslSite;
  const range = (low, high) => Array.from({ length: high - low + 1 }, (_, n) => low + n);
  const select = (name, options, more) =>
    element("select", { name, ...more }, options.map(([value, text]) => element("option", { value }, `${text}`)));
  const field = (text, ...controls) => element("label", {}, element("span", {}, text), element("span", {}, controls));
  const tick = (name, ...text) => element("label", { class: "tick" }, element("input", { type: "checkbox", name }), element("span", {}, text));

  function inputField({ name, kind, label, choices, choice_labels: labels, named, minimum, example, default: usual }) {
    if (kind === "flag") return tick(name, label);
    if (kind === "choice") {
      const others = choices.map((each, n) => [each, labels[n]]).filter(([each]) => each !== usual);
      return field(label, select(name, [["", labels[choices.indexOf(usual)] ?? "–"], ...others]));
    }
    // A phone's pad of digits has no minus.
    const hasDigitsOnly = ["number", "integer"].includes(kind) && minimum >= 0 && !choices.length;
    const typed = element("input", { name, inputmode: hasDigitsOnly ? "decimal" : null, autocomplete: "off", placeholder: usual ?? example });
    const options = [["", "by name"], ...named.filter(({ effect }) => effect !== "barred").map((each) => [each.name, each.title])];
    return field(label, typed, named.length > 0 && select(`${name} name`, options, { "aria-label": `${label}, by name` }));
  }

  function modifierField({ name, title, value, effect, most, limits }) {
    const text = [title, effect !== "given" && effect !== "none" && element("b", {}, ` ${value}`)];
    if (effect !== "given" && most === 1) return tick(`with ${name}`, ...text);
    const numbers = effect === "given" ? range(...limits).map((n) => [n, n > 0 ? `+${n}` : n]) : range(1, Math.min(most, 9)).map((n) => [n, n]);
    return element("label", { class: "tick" }, select(`with ${name}`, [["", "–"], ...numbers]), element("span", {}, text));
  }

  const rollField = ({ name, label, dice }) => field(`Original ${label}`, element("input", { name, autocomplete: "off", placeholder: dice.join() }));

  /** The `form`, and `read`, which gives the inputs and the modifiers for `calculate`. */
  aslSite.calculatorForm = (program) => {
    const usable = program.modifiers.filter(({ effect }) => effect !== "barred");
    const modifiers = element("div", { class: "modifiers", role: "group", "aria-label": "Modifiers" }, usable.map(modifierField));
    const fields = element("div", { class: "inputs" }, program.inputs.map(inputField), program.throws.map(rollField));
    const form = element("form", {}, fields, usable.length > 0 && modifiers);
    const value = (name) => {
      const control = form.querySelector(`[name="${name}"]`);
      return control?.type === "checkbox" ? (control.checked ? "1" : "") : (control?.value.trim() ?? "");
    };

    function read() {
      const typed = [...program.inputs, ...program.throws].map(({ name }) => [name, [value(`${name} name`), value(name)].filter(Boolean).join("+")]);
      const set = usable.filter(({ name }) => value(`with ${name}`)).map(({ name }) => `${name}=${value(`with ${name}`)}`);
      return [Object.fromEntries(typed.filter(([, text]) => text)), set];
    }

    return { form, read };
  };
}
