// The answer that stays in view beside the form, with its chips and dice, and the steps beneath.
"use strict";

const aslCalcPanel = (() => {
  const { element } = aslSite;
  const { button } = aslCalcControls;
  const { summary, stepsAndOdds, nextRollLink } = aslCalcAnswerView;
  // A screen that has lost more than this has a keyboard on it.
  const KEYBOARD_HEIGHT = 150;

  /**
   * What is set, as chips that a tap takes off, and the button that clears them all.
   * @param {CalcFormContext} form
   */
  function settingChips({ change }) {
    const list = element("div", {
      class: "calc-chips",
      role: "group",
      "aria-label": "What is set",
    });
    const clearButton = button({ class: "button calc-clear" }, null);

    /** @param {{text: string, without: CalcSituation}} setting */
    function chip({ text, without }) {
      function takeOff() {
        change(() => without);
        clearButton.focus({ preventScroll: true });
      }
      return button({ "aria-label": `Take off ${text}` }, takeOff, text);
    }

    /**
     * "Clear" takes off the chips, and then "Reset" the required inputs too.
     * @param {CalcSituation} situation
     */
    function show(situation) {
      const optional = aslCalcWording.settingsOf(situation).filter(({ isRequired }) => !isRequired);
      list.replaceChildren(...optional.map(chip));
      const cleared = situation.cleared((input) => input.required || input.remembered);
      const reset = situation.cleared((input) => input.remembered);
      const isCleared = cleared.query === situation.query;
      clearButton.disabled = reset.query === situation.query;
      clearButton.textContent = isCleared && !clearButton.disabled ? "Reset" : "Clear";
      clearButton.onclick = () =>
        change(() => (isCleared ? reset : cleared), { isNewAttack: true });
    }
    return { list, clearButton, show };
  }

  /**
   * Open the steps, and scroll to where the answer stands above them.
   * @param {HTMLElement} dock
   * @param {HTMLDetailsElement} steps
   */
  function unfoldBelow(dock, steps) {
    steps.open = true;
    steps.style.scrollMarginTop = `calc(var(--bar) + ${Math.min(dock.offsetHeight, innerHeight / 3)}px)`;
    steps.scrollIntoView();
  }

  /** @param {CalcFormContext} form */
  function answerPanel(form) {
    const chips = settingChips(form);
    const dice = new aslCalcDiceTray.DiceTray(form);
    const lightCells = aslCalcCells.cellLighter();
    const summaryPlace = element("div", { class: "calc-gist", role: "status" });
    const stepsPlace = element("div");
    const stepsTitle = element("summary", {}, "Steps and exact chances");
    const steps = element("details", { class: "calc-steps" }, stepsTitle, stepsPlace);
    const stepsButton = button({ class: "calc-to-steps" }, () => unfoldBelow(dock, steps), "Steps");
    const diceButtons = form.program.throws.length ? dice.buttons : [];
    const buttons = [...diceButtons, stepsButton, chips.clearButton];
    const actions = element("div", { class: "calc-actions" }, buttons);
    /** @type {HTMLElement} */
    const dock = element(
      "div",
      { class: "calc-dock" },
      chips.list,
      summaryPlace,
      dice.tray,
      actions,
    );
    // The rolls that an open answer offers are less urgent than those that a result calls for.
    const offers = element("p", { class: "calc-next-rolls" });
    const beneath = element("div", { class: "calc-beneath" }, offers, steps);

    /**
     * @param {CalcSituation} situation
     * @param {CalcAnswer | CalcRefusal} result
     */
    function show(situation, result) {
      const answer = result instanceof aslCalcRefusals.Refusal ? null : result;
      summaryPlace.replaceChildren(...summary(situation, result, form.cite));
      stepsPlace.replaceChildren(...(answer ? stepsAndOdds(answer, form.cite) : []));
      offers.replaceChildren(
        ...(answer && !answer.label ? answer.nextRolls.map(nextRollLink) : []),
      );
      steps.hidden = !answer;
      stepsButton.disabled = !answer;
      lightCells(answer?.cells ?? []);
      chips.show(situation);
      dice.show(situation, answer);
    }
    return { element: element("div", { class: "calc-side" }, dock, beneath), steps, show };
  }

  // A phone's keyboard covers the foot of the page, where the answer is.
  function keepAboveKeyboard() {
    if (!window.visualViewport) return;
    const { height, offsetTop, scale } = window.visualViewport;
    const isZoomed = scale > 1.01;
    const covered = isZoomed ? 0 : Math.max(0, innerHeight - height - offsetTop);
    document.documentElement.style.setProperty("--keyboard", `${covered}px`);
    document.documentElement.classList.toggle(
      "has-keyboard",
      !isZoomed && innerHeight - height > KEYBOARD_HEIGHT,
    );
  }
  window.visualViewport?.addEventListener("resize", keepAboveKeyboard);
  window.visualViewport?.addEventListener("scroll", keepAboveKeyboard);

  return { answerPanel };
})();
