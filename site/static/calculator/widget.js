// A whole calculator: its form, its answer, and what unfolds beneath.
// The calculators page and a rule's page both show this.
"use strict";

/** @typedef {InstanceType<typeof aslCalcWidget.Widget>} CalcWidget */

const aslCalcWidget = (() => {
  const { element, root } = aslSite;
  const { Refusal } = aslCalcRefusals;
  const { Situation } = aslCalcSituation;
  const { button, combine } = aslCalcControls;
  // An answer that stood this long was read, and was no mere step on the way to another.
  const READ_AFTER_MS = 5000;
  const MOST_RECENT = 6;
  const SHARE = "Share this as a link";

  /**
   * A link may give rolls in order, or loosely written. The dice need each under its throw's name.
   * @param {CalcSituation} situation
   */
  function withNamedRolls(situation) {
    const answer = situation.rolls.size ? situation.calculate() : null;
    if (!answer || answer instanceof Refusal) return situation;
    const rolls = new Map(Object.entries(answer.rolls));
    // One that is not needed stays, so that the steps say so.
    for (const [key, roll] of situation.rolls) {
      const isNamed = situation.program.throws.some(({ name }) => name === key);
      if (isNamed && !rolls.has(key)) rolls.set(key, roll);
    }
    return situation.copy({ rolls });
  }

  /**
   * This calculator's recent attacks. A tap fills the form in again.
   * @param {CalcFormContext} form
   * @returns {CalcControl}
   */
  function recentAttacks({ program, change }) {
    const list = element("div", { class: "calc-recalls" });
    const section = element(
      "div",
      { class: "calc-recent", role: "group", "aria-label": "Recent attacks" },
      element("p", {}, "Recent"),
      list,
    );
    /** @param {string} query */
    const recall = (query) =>
      change(({ vary }) => Situation.read(program, query).copy({ vary }), { isNewAttack: true });
    return {
      element: section,
      show(situation) {
        const current = situation.attack.query;
        const others = aslCalcMemory
          .recentAttacks()
          .filter(({ calculator, query }) => calculator === program.name && query !== current);
        const buttons = others
          .slice(0, MOST_RECENT)
          .map(({ query, words }) => button({}, () => recall(query), words));
        list.replaceChildren(...buttons);
        section.hidden = !others.length;
      },
    };
  }

  /**
   * A button that hands on the filled form's address: an installed site has no address bar.
   * @returns {CalcControl}
   */
  function shareButton() {
    const key = button({ class: "calc-share" }, share, SHARE);
    let url = "";
    async function share() {
      if (navigator.share && aslCalcControls.isTouchScreen()) {
        // It fails when the player cancels, which needs no message.
        await navigator.share({ url }).catch(() => {});
        return;
      }
      try {
        await navigator.clipboard.writeText(url);
        key.textContent = "The link is copied";
      } catch {
        key.textContent = "Copy the address of this page: it holds all that is set";
      }
    }
    return {
      element: key,
      show(situation) {
        url = `${root}calculators.html?${situation.query}`;
        key.textContent = SHARE;
      },
    };
  }

  /** `new Widget(ift, catalog, "fp=8", onChange).element` is a form with 8 FP filled in. */
  class Widget {
    #hasAnswer = false;
    #shownAt = 0;
    #onChange;
    #fields;
    #panel;
    #extras;

    /**
     * @param {CalcProgram} program
     * @param {Catalog} catalog
     * @param {string} query
     * @param {(situation: CalcSituation) => void} onChange Told of each change by the player.
     */
    constructor(program, catalog, query, onChange) {
      /** @type {CalcFormContext} */
      const form = {
        program,
        change: (change, options) => this.#change(change, options?.isNewAttack ?? false),
        cite(id) {
          const entry = catalog.byId.get(id);
          return entry && aslCatalog.link(entry, aslCatalog.printedId(entry) || "chart");
        },
      };
      const extras = [aslCalcChart.comparisonFold(form), recentAttacks(form)];
      // The app's address holds a secret, and dies when the app is closed.
      if (!aslSite.isApp()) extras.push(shareButton());
      this.#onChange = onChange;
      this.#fields = aslCalcForm.allFields(form);
      this.#panel = aslCalcPanel.answerPanel(form);
      this.#extras = combine(element("div", { class: "calc-extras" }), extras);
      const columns = element(
        "div",
        { class: "calc-columns" },
        this.#fields.element,
        this.#panel.element,
        this.#extras.element,
      );
      this.element = element("div", { class: "calc", "data-form": program.name }, columns);
      this.steps = this.#panel.steps;
      this.situation = new Situation(program);
      this.load(query);
    }

    /**
     * Show another query. A filled link gives everyone the same answer, so it takes the remembered
     * options only with `my-options`.
     * @param {string} query
     */
    load(query) {
      const linked = Situation.read(this.situation.program, query);
      const takesOptions = linked.isEmpty || new URLSearchParams(query).has("my-options");
      this.#show(withNamedRolls(takesOptions ? aslCalcMemory.withOptions(linked) : linked));
    }

    /** Note the attack that is shown among the recent ones. */
    keepAttack() {
      if (this.#hasAnswer) aslCalcMemory.keepAttack(this.situation);
    }

    /** @param {CalcSituation} situation */
    #show(situation) {
      const result = situation.calculate();
      const { program, typedInputs, modifiers } = situation.attack;
      this.situation = situation;
      this.#hasAnswer = !(result instanceof Refusal);
      this.#shownAt = performance.now();
      this.#fields.show(situation, aslCalculation.findObstacles(program, typedInputs, modifiers));
      this.#panel.show(situation, result);
      this.#extras.show(situation);
    }

    /**
     * @param {CalcChange} change
     * @param {boolean} isNewAttack
     */
    #change(change, isNewAttack) {
      const next = change(this.situation);
      const wasRead = performance.now() - this.#shownAt > READ_AFTER_MS;
      if (isNewAttack || next.rolls.size || wasRead) this.keepAttack();
      if (!isNewAttack) aslCalcMemory.keepOptions(this.situation, next);
      this.#show(next);
      this.#onChange(next);
    }
  }

  return { Widget };
})();
