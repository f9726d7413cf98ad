// Compare before you shoot: the chances for several values of one input, as a small chart.
"use strict";
{
  const { element, engine } = aslSite;
  const { button, select, mergedOutcomes, palette, bar, legend, refused, reported, reasonOf } = aslSite.form;

  const canVary = ({ kind, compare }) => kind !== "list" && (kind !== "counter" || compare.length > 0);
  /** The odds that a row is drawn from. A calculator with no outcome of its own may have further ones. */
  const oddsOf = ({ odds, answer }) => (odds.length ? odds : (answer?.chances.at(-1)?.odds ?? []));

  function valueInWords(input, value) {
    if (input.kind === "flag") return value === "true" ? "Yes" : "No";
    const isSigned = input.minimum < 0 && /^[1-9]\d*$/.test(value);
    return input.choice_labels[input.choices.indexOf(value)] ?? (isSigned ? `+${value}` : value);
  }

  /** What a row says of its value: a bar and the chance of success, or else its result in words. */
  function rowCells(program, row, paint, hasSuccess) {
    if (row.refusal) return [element("small", {}, reasonOf(program, row.refusal))];
    if (row.answer.label || !oddsOf(row).length) return [element("small", { class: "calc-results" }, row.answer.label && element("b", {}, row.answer.label), reported(program, row.answer))];
    return [bar(oddsOf(row), paint), hasSuccess && element("b", {}, row.success ? engine.words.percent(row.success) : "0%")];
  }

  /** A row for each value. A tap on it takes that value into the form. */
  function chart({ program, change }, situation) {
    const { input, success, rows } = engine.compare(program, situation.vary, ...situation.attack.asked);
    const hasOutcomes = rows.some(({ odds }) => odds.length);
    const hasSuccess = hasOutcomes && rows.some((row) => !row.refusal && row.success !== 1);
    const drawn = rows.filter(({ answer }) => answer && !answer.label).map(oddsOf);
    const paint = palette(drawn, hasOutcomes ? rows.flatMap(({ answer }) => answer?.success.outcomes ?? []) : null);
    const current = engine.words.tidy(situation.inputs.get(input.name) ?? `${input.default}`);
    const lines = rows.map((row) => {
      const attributes = { "data-value": row.value, "data-success": `${row.success}`, "aria-pressed": engine.words.tidy(row.value) === current };
      const take = () => change((now) => now.withInput(input.name, row.value === `${input.default}` ? "" : row.value));
      return button(attributes, take, element("span", {}, valueInWords(input, row.value)), " ", rowCells(program, row, paint, hasSuccess));
    });
    const labels = new Map(drawn.flat().map(({ outcome, label }) => [outcome, label]));
    const title = hasSuccess ? success : !hasOutcomes && rows.find(({ answer }) => answer)?.answer.chances.at(-1)?.title;
    return [
      element("div", { class: "calc-chart" }, title && element("p", {}, title), lines),
      legend(mergedOutcomes(drawn).map((outcome) => ({ outcome, label: labels.get(outcome) })), paint),
    ];
  }

  /** The fold with the chart, which is worked out only while it is open. @param {Desk} desk @returns {Control} */
  aslSite.form.comparison = (desk) => {
    const inputs = desk.program.inputs.filter(canVary);
    const first = inputs.find(({ compare, kind }) => compare.length && kind !== "counter") ?? inputs[0];
    const by = select({ class: "calc-key", "aria-label": "Compare by" }, inputs.map(({ name, label }) => [name, label]));
    const values = element("input", { "aria-label": "Values to compare", placeholder: "1..6 or 4,8", autocomplete: "off" });
    const place = element("div", {});
    const fold = element("details", { class: "calc-compare" }, element("summary", {}, "Compare"), element("div", { class: "calc-head" }, by, values), place);
    fold.hidden = !first;
    const vary = (wanted) => desk.change((situation) => situation.copy({ vary: wanted }));
    let shown = "";
    by.onchange = () => vary(by.value);
    values.onchange = () => vary([by.value, values.value.trim()].filter(Boolean).join("="));
    fold.ontoggle = () => fold.open !== Boolean(shown) && vary(fold.open ? first.name : "");

    function show(situation) {
      shown = situation.vary;
      fold.open = Boolean(shown);
      if (!shown) return;
      const [name, listed = ""] = shown.split("=");
      [by.value, values.value] = [name.replaceAll("-", "_"), listed];
      const focused = place.querySelector(":focus")?.dataset.value;
      try {
        place.replaceChildren(...chart(desk, situation));
      } catch (refusal) {
        if (!(refusal instanceof engine.Refusal)) throw refusal;
        place.replaceChildren(refused(desk, refusal));
      }
      [...place.querySelectorAll("button")].find(({ dataset }) => dataset.value === focused)?.focus({ preventScroll: true });
    }
    return { element: fold, show };
  };
}
