// A whole calculator: its form, the answer that stays in view, and what unfolds beneath.
// The calculators page and a rule's page both show this.
"use strict";
{
  const { element, engine, form, root } = aslSite;
  const { Situation, button, memory } = form;
  // An answer that stood this long was read, and was no mere step on the way to another.
  const READ_AFTER_MS = 5000;
  const MOST_RECENT = 6;

  /** @returns {{answer?: Answer, refusal?: object}} */
  function attempt(situation) {
    try {
      return { answer: engine.calculate(situation.program, ...situation.asked) };
    } catch (refusal) {
      if (!(refusal instanceof engine.Refusal)) throw refusal;
      return { refusal };
    }
  }

  /** A link may give rolls in order, or loosely written. The dice need each under its throw's name. */
  function withNamedRolls(situation) {
    const { answer } = situation.rolls.size ? attempt(situation) : {};
    if (!answer) return situation;
    // One that is not needed stays, so that the steps say so.
    const named = [...situation.rolls].filter(([key]) => situation.program.throws.some(({ name }) => name === key));
    return situation.copy({ rolls: new Map([...Object.entries(answer.rolls), ...named.filter(([key]) => !(key in answer.rolls))]) });
  }

  /** What is set, as chips that a tap takes off, and the button that clears them all. */
  function chips({ change }) {
    const list = element("div", { class: "calc-chips", role: "group", "aria-label": "What is set" });
    const clear = button({ class: "button calc-clear" });
    function show(situation) {
      const optional = situation.settings.filter(({ isRequired }) => !isRequired);
      const chip = ({ text, without }) => button({ "aria-label": `Take off ${text}` }, () => (change(() => without), clear.focus({ preventScroll: true })), text);
      list.replaceChildren(...optional.map(chip));
      const [cleared, emptied] = [situation.cleared((input) => input.required || input.remembered), situation.cleared((input) => input.remembered)];
      const isBare = cleared.query === situation.query;
      clear.disabled = emptied.query === situation.query;
      clear.textContent = isBare && !clear.disabled ? "Reset" : "Clear";
      clear.onclick = () => change(() => (isBare ? emptied : cleared), { isNewAttack: true });
    }
    return { list, clear, show };
  }

  /** This calculator's recent attacks. A tap fills the form in again. @returns {Control} */
  function recentAttacks({ program, change }) {
    const list = element("div", { class: "calc-recalls" });
    const section = element("div", { class: "calc-recent", role: "group", "aria-label": "Recent attacks" }, element("p", {}, "Recent"), list);
    function show(situation) {
      const others = memory.recentAttacks().filter(({ calculator, query }) => calculator === program.name && query !== situation.attack.query);
      const recall = (query) => change(({ vary }) => Situation.read(program, query).copy({ vary }), { isNewAttack: true });
      list.replaceChildren(...others.slice(0, MOST_RECENT).map(({ query, words }) => button({}, () => recall(query), words)));
      section.hidden = !others.length;
    }
    return { element: section, show };
  }

  /** A button that hands on the address of the filled form: an app on the home screen has no address bar. */
  function shareButton(current) {
    const made = button({ class: "calc-share" }, share, "Share this as a link");
    async function share() {
      const url = `${root}calculators.html?${current().query}`;
      if (navigator.share && matchMedia("(hover: none)").matches) return navigator.share({ url }).catch(() => {});
      try {
        await navigator.clipboard.writeText(url);
        made.textContent = "The link is copied";
      } catch {
        made.textContent = "Copy the address of this page: it holds all that is set";
      }
    }
    return { element: made, show: () => (made.textContent = "Share this as a link") };
  }

  /** Open the steps, and scroll to where the answer stands above them. */
  function unfoldBelow(dock, steps) {
    steps.open = true;
    steps.style.scrollMarginTop = `calc(var(--bar) + ${Math.min(dock.offsetHeight, innerHeight / 3)}px)`;
    steps.scrollIntoView();
  }

  /** The answer with its chips and dice, and the steps beneath it. */
  function answerPanel(desk) {
    const [set, dice, lightCells] = [chips(desk), form.dice(desk), form.cellLighter()];
    const [gist, working] = [element("div", { class: "calc-gist", role: "status" }), element("div", {})];
    const steps = element("details", { class: "calc-steps" }, element("summary", {}, "Steps and exact chances"), working);
    const toSteps = button({ class: "calc-to-steps" }, () => unfoldBelow(dock, steps), "Steps");
    const actions = element("div", { class: "calc-actions" }, desk.program.throws.length ? dice.buttons : [], toSteps, set.clear);
    const dock = element("div", { class: "calc-dock" }, set.list, gist, dice.tray, actions);
    // The rolls that an open answer offers are less urgent than those that a result calls for.
    const offers = element("p", { class: "calc-next-rolls" });
    const beneath = element("div", { class: "calc-beneath" }, offers, steps);

    function show(situation, { answer, refusal }) {
      const unrolled = (answer?.label && situation.rolls.size && attempt(situation.attack).answer) || answer;
      gist.replaceChildren(...(answer ? form.gist(desk, answer, unrolled) : [form.refused(desk, refusal)]));
      working.replaceChildren(...(answer ? form.working(desk, answer) : []));
      offers.replaceChildren(...(answer && !answer.label ? answer.nextRolls.map(form.nextRoll) : []));
      steps.hidden = toSteps.disabled = !answer;
      lightCells(answer?.cells ?? []);
      for (const part of [set, dice]) part.show(situation, answer);
    }
    return { element: element("div", { class: "calc-side" }, dock, beneath), steps, show };
  }

  /**
   * `aslSite.calculator(ift, catalog, "fp=8", (situation) => …)` gives a form with 8 FP filled in.
   * @param {(situation: Situation) => void} onChange Told of each change by the player.
   * @returns {{element: HTMLElement, situation: () => Situation, steps: HTMLElement, load: (query: string) => void, leave: () => void}}
   *   `load` shows another query. `leave` notes the attack among the recent ones.
   */
  aslSite.calculator = (program, { byId }, query, onChange) => {
    let [situation, worked, shownAt] = [null, null, 0];
    const cite = (id) => byId.has(id) && aslSite.link(byId.get(id), aslSite.number(byId.get(id)) || "chart");
    const desk = { program, cite, change };
    const [fields, panel] = [form.fields(desk), answerPanel(desk)];
    const extras = form.together(element("div", { class: "calc-extras" }), [form.comparison(desk), recentAttacks(desk), shareButton(() => situation)]);
    const leave = () => worked?.answer && memory.keepAttack(situation);

    function show(next) {
      [situation, worked, shownAt] = [next, attempt(next), performance.now()];
      fields.show(situation, engine.obstacles(program, ...situation.attack.asked));
      panel.show(situation, worked);
      extras.show(situation);
    }

    function change(changed, { isNewAttack = false } = {}) {
      const next = changed(situation);
      if (isNewAttack || next.rolls.size || performance.now() - shownAt > READ_AFTER_MS) leave();
      if (!isNewAttack) memory.keepOptions(situation, next);
      show(next);
      onChange(next);
    }

    /** A filled link gives everyone the same answer, so it takes the remembered options only with `my-options`. */
    function load(wanted) {
      const read = Situation.read(program, wanted);
      show(withNamedRolls(read.isEmpty || new URLSearchParams(wanted).has("my-options") ? memory.withOptions(read) : read));
    }

    load(query);
    const whole = element("div", { class: "calc", "data-form": program.name }, element("div", { class: "calc-columns" }, fields.element, panel.element, extras.element));
    return { element: whole, situation: () => situation, steps: panel.steps, load, leave };
  };

  // A phone's keyboard covers the foot of the page, where the answer is.
  function keepAboveKeyboard() {
    const { height, offsetTop, scale } = visualViewport;
    const covered = scale > 1.01 ? 0 : Math.max(0, innerHeight - height - offsetTop);
    document.documentElement.style.setProperty("--keyboard", `${covered}px`);
    document.documentElement.classList.toggle("has-keyboard", scale <= 1.01 && innerHeight - height > 150);
  }
  for (const type of ["resize", "scroll"]) window.visualViewport?.addEventListener(type, keepAboveKeyboard);
}
