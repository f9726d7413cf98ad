// The buttons and headings that all parts of a calculator's form are made of.
"use strict";

/**
 * A part of the form. It is made once, so it keeps its place and the focus.
 * @typedef {object} CalcControl
 * @property {HTMLElement} element
 * @property {(situation: CalcSituation, obstacles?: Map<string, CalcRefusal>) => unknown} show
 *   Bring it up to date. `obstacles` has the modifiers that cannot be added now.
 */

/**
 * Gives the situation that follows from the present one.
 * @typedef {(situation: CalcSituation) => CalcSituation} CalcChange
 */

/**
 * What every part of the form is given.
 * @typedef {object} CalcFormContext
 * @property {CalcProgram} program
 * @property {(change: CalcChange, options?: {isNewAttack: boolean}) => void} change
 * @property {(id: string) => Child} cite A link to a rule, if the site has it.
 */

const aslCalcControls = (() => {
  const { element } = aslSite;
  const MOST_ACROSS = 7;

  /**
   * `button({class: "calc-key"}, () => …, "8")`.
   * @param {Attributes} attributes
   * @param {(() => unknown) | null} onClick
   * @param {...(Child | Child[])} children
   */
  function button(attributes, onClick, ...children) {
    const newButton = element("button", { type: "button", ...attributes }, ...children);
    newButton.onclick = onClick;
    return newButton;
  }

  /**
   * @param {HTMLElement} key
   * @param {boolean} isPressed
   */
  const setPressed = (key, isPressed) => key.setAttribute("aria-pressed", `${isPressed}`);

  /**
   * A button that is down while `isPressed` holds of the situation.
   * @param {CalcFormContext} form
   * @param {{isPressed: (situation: CalcSituation) => boolean, onTap: CalcChange, attributes?:
   *   Attributes}} behaviour
   * @param {...Child} children
   * @returns {CalcControl}
   */
  function toggleKey(form, { isPressed, onTap, attributes }, ...children) {
    const key = button({ class: "calc-key", ...attributes }, () => form.change(onTap), children);
    return { element: key, show: (situation) => setPressed(key, isPressed(situation)) };
  }

  /**
   * A control that looks the same in every situation.
   * @param {HTMLElement} fixed
   * @returns {CalcControl}
   */
  const staticControl = (fixed) => ({ element: fixed, show() {} });

  /**
   * Several controls in one element.
   * @param {HTMLElement} wrapper
   * @param {CalcControl[]} controls
   * @returns {CalcControl}
   */
  function combine(wrapper, controls) {
    wrapper.append(...controls.map((control) => control.element));
    return {
      element: wrapper,
      show(situation, obstacles) {
        for (const control of controls) control.show(situation, obstacles);
      },
    };
  }

  /**
   * Keys for numbers, in even rows.
   * @param {CalcControl[]} keys
   */
  function numberPad(keys) {
    const pad = element("div", { class: "calc-keys calc-numbers" });
    const rows = Math.ceil(keys.length / MOST_ACROSS);
    pad.style.setProperty("--across", `${Math.ceil(keys.length / rows)}`);
    return combine(pad, keys);
  }

  /**
   * Controls under a heading.
   * @param {string} heading
   * @param {CalcControl[]} controls
   */
  function fieldset(heading, controls) {
    const legend = heading && element("legend", {}, heading);
    return combine(element("fieldset", { class: "calc-group" }, legend), controls);
  }

  /**
   * The whole numbers from `low` to `high`.
   * @param {number} low
   * @param {number} high
   */
  const numbersFrom = (low, high) =>
    Array.from({ length: high - low + 1 }, (_, step) => low + step);

  /**
   * A drop-down list.
   * @param {Attributes} attributes
   * @param {{value: string | number, text: string}[]} options
   */
  function dropDown(attributes, options) {
    return element(
      "select",
      attributes,
      options.map(({ value, text }) => element("option", { value }, text)),
    );
  }

  const isTouchScreen = () => matchMedia("(hover: none)").matches;

  return {
    button,
    setPressed,
    toggleKey,
    staticControl,
    combine,
    numberPad,
    fieldset,
    numbersFrom,
    dropDown,
    isTouchScreen,
  };
})();
