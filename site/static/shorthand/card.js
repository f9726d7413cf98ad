// What stands above the hits: how a query was read, its answer, and the way into the form.
"use strict";
{
  const { element, root } = aslSite;

  const formLink = (query, words) => element("a", { class: "to-calculator", href: `${root}calculators.html?${query}` }, words);

  /** The filled form, with the options that this device remembers. @param {Understood} understood */
  async function situationOf({ name, filled }) {
    const program = await (await aslSite.loadCalculatorScripts()).program(name);
    const { Situation, queryOf, memory } = aslSite.form;
    const inputs = filled.filter((each) => !each.isModifier).map((each) => [each.name, asTyped(program, each)]);
    const modifiers = filled.filter((each) => each.isModifier).map(({ name, value }) => (value ? `${name}=${value}` : name));
    const typed = Situation.read(program, queryOf([...inputs, ["with", modifiers.join()]]));
    // Setting an option clears the roll.
    return memory.withOptions(typed).copy({ rolls: typed.rolls });
  }

  /** As the form's own buttons would give it: `75L`, and `2` for `+2`. */
  function asTyped(program, { name, value }) {
    const kind = program.inputs.find((each) => each.name === name)?.kind;
    return kind === "counter" ? value.toUpperCase() : value.replace(/^\+/, "");
  }

  /** The gist of the answer, or why the question is impossible. */
  function answerTo(situation) {
    const { engine, form } = aslSite;
    const desk = { program: situation.program, cite: (rule) => rule && `(${rule})` };
    const answerOf = (asked) => engine.calculate(asked.program, ...asked.asked);
    try {
      const answer = answerOf(situation);
      return form.gist(desk, answer, answer.label && situation.rolls.size ? answerOf(situation.attack) : answer);
    } catch (error) {
      if (error instanceof engine.Refusal) return form.refused(desk, error);
      throw error;
    }
  }

  /** @type {(understood: Understood) => Promise<HTMLElement>} */
  aslSite.shorthandCard = async (understood) => {
    const { name, title, filled } = understood;
    if (!filled) return element("p", { class: "quick-offer", "data-calculator": name }, "Work it out: ", formLink(`calc=${name}`, title));
    const situation = await situationOf(understood);
    const words = [...situation.settings.map(({ text }) => text), ...[...situation.rolls.values()].map((roll) => `rolled ${roll}`)];
    return element(
      "section",
      { class: "quick-answer calc", "data-calculator": name, "aria-label": title },
      element("p", { class: "quick-reading" }, "Read as ", element("b", {}, title), `: ${words.join(" · ")}`),
      element("div", { class: "calc-gist" }, answerTo(situation)),
      element("p", { class: "quick-open" }, formLink(situation.query, "Change it, or see the steps")),
    );
  };
}
