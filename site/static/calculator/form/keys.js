// The buttons and headings that all parts of a calculator's form are made of.
"use strict";
{
  const { element } = aslSite;
  const MOST_ACROSS = 7;

  /**
   * @typedef {object} Control A part of the form. It is made once, so it keeps its place and the focus.
   * @property {HTMLElement} element
   * @property {(situation: object, obstacles: Map<string, object>) => void} show
   */

  /**
   * @typedef {object} Desk What every part is given.
   * @property {object} program
   * @property {(change: (situation: object) => object) => void} change Go on to another situation.
   * @property {(id: string) => HTMLElement | false} cite A link to a rule.
   */

  /** `button({class: "calc-key"}, () => …, "8")`. */
  function button(attributes, onclick, ...children) {
    return Object.assign(element("button", { type: "button", ...attributes }, ...children), { onclick });
  }

  const press = (key, isPressed) => key.setAttribute("aria-pressed", isPressed);

  /** A button that is down while `isPressed` holds of the situation. @returns {Control} */
  function key({ change }, { isPressed, tapped, ...attributes }, ...children) {
    const made = button({ class: "calc-key", ...attributes }, () => change(tapped), ...children);
    return { element: made, show: (situation) => press(made, isPressed(situation)) };
  }

  /** Several controls in one element. @param {Control[]} controls @returns {Control} */
  function together(wrapper, controls) {
    wrapper.append(...controls.map((each) => each.element));
    return { element: wrapper, show: (...now) => controls.forEach((each) => each.show(...now)) };
  }

  /** Keys for numbers, in even rows. @param {Control[]} keys @returns {Control} */
  function numberPad(keys) {
    const pad = element("div", { class: "calc-keys calc-numbers" });
    pad.style.setProperty("--across", Math.ceil(keys.length / Math.ceil(keys.length / MOST_ACROSS)));
    return together(pad, keys);
  }

  /** Controls under a heading. @returns {Control} */
  const group = (heading, controls) => together(element("fieldset", { class: "calc-group" }, heading && element("legend", {}, heading)), controls);

  /** The whole numbers from `low` to `high`. */
  const span = (low, high) => Array.from({ length: high - low + 1 }, (_, n) => low + n);

  /** A drop-down list. @param {[string, string][]} options Each value, with its text. */
  const select = (attributes, options) => element("select", attributes, options.map(([value, text]) => element("option", { value }, text)));

  /** A refusal in the form's own words, as a sentence. */
  const reasonOf = (program, refusal) => `${refusal.spelled((name) => aslSite.engine.titleOf(program, name)).replace(/\.$/, "")}.`;

  Object.assign(aslSite.form, { button, press, key, together, numberPad, group, span, select, reasonOf });
}
