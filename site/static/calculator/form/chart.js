// Compare before you shoot: the chances for several values of one input, as a small chart.
"use strict";

const aslCalcChart = (() => {
  const { element, findAll } = aslSite;
  const { normalize, percent } = aslCalcWords;
  const { Refusal, orRefusal } = aslCalcRefusals;
  const { button, dropDown } = aslCalcControls;
  const { mergedOutcomes, painter, bar, legend } = aslCalcOddsView;

  /** @param {CalcInput} input */
  const canVary = ({ kind, compare }) =>
    kind !== "list" && (kind !== "counter" || compare.length > 0);
  /**
   * The odds that a row is drawn from. A calculator with no outcome may have further ones.
   * @param {CalcComparedValue} row
   */
  const oddsOf = ({ odds, answer }) => (odds.length ? odds : (answer?.chances.at(-1)?.odds ?? []));

  /**
   * @param {CalcInput} input
   * @param {string} value
   */
  function valueInWords(input, value) {
    if (input.kind === "flag") return value === "true" ? "Yes" : "No";
    const needsPlus = input.minimum < 0 && /^[1-9]\d*$/.test(value);
    return input.choice_labels[input.choices.indexOf(value)] ?? (needsPlus ? `+${value}` : value);
  }

  /**
   * What a row says of its value: a bar and the chance of success, or else its result in words.
   * @param {CalcProgram} program
   * @param {CalcComparedValue} row
   * @param {CalcPainter} paint
   * @param {boolean} showsSuccess
   * @returns {Child[]}
   */
  function rowCells(program, row, paint, showsSuccess) {
    const { answer, refusal } = row;
    if (!answer)
      return [element("small", {}, refusal && aslCalcWording.reasonOf(program, refusal))];
    if (answer.label || !oddsOf(row).length) {
      const outcome = answer.label && element("b", {}, answer.label);
      return [
        element(
          "small",
          { class: "calc-results" },
          outcome,
          aslCalcAnswerView.reportedValues(program, answer),
        ),
      ];
    }
    return [
      bar(oddsOf(row), paint),
      showsSuccess && element("b", {}, row.success ? percent(row.success) : "0%"),
    ];
  }

  /**
   * A row for each value. A tap on it takes that value into the form.
   * @param {CalcFormContext} form
   * @param {CalcSituation} situation
   */
  function chart({ program, change }, situation) {
    const { attack, vary } = situation;
    const { input, success, rows } = aslCalcComparison.compare(
      program,
      vary,
      attack.typedInputs,
      attack.modifiers,
    );
    const answers = rows.flatMap((row) => row.answer ?? []);
    const hasOutcomes = rows.some((row) => row.odds.length);
    const showsSuccess = hasOutcomes && rows.some((row) => row.answer && row.success !== 1);
    const drawn = rows.filter(({ answer }) => answer && !answer.label).map(oddsOf);
    const paint = painter(
      drawn,
      hasOutcomes ? answers.flatMap((answer) => answer.success.outcomes) : undefined,
    );
    const byDefault = `${input.default}`;
    const current = normalize(situation.typed(input) || byDefault);
    const lines = rows.map((row) => {
      const attributes = {
        "data-value": row.value,
        "data-success": `${row.success}`,
        "aria-pressed": normalize(row.value) === current,
      };
      const typed = row.value === byDefault ? "" : row.value;
      const take = () => change((latest) => latest.withInput(input.name, typed));
      return button(
        attributes,
        take,
        element("span", {}, valueInWords(input, row.value)),
        " ",
        rowCells(program, row, paint, showsSuccess),
      );
    });
    const labels = new Map(drawn.flat().map(({ outcome, label }) => [outcome, label]));
    const title = hasOutcomes ? showsSuccess && success : answers[0].chances.at(-1)?.title;
    return [
      element("div", { class: "calc-chart" }, title && element("p", {}, title), lines),
      legend(
        mergedOutcomes(drawn).map((outcome) => ({ outcome, label: labels.get(outcome) })),
        paint,
      ),
    ];
  }

  /**
   * Draw the chart anew, and keep the focus on the same row.
   * @param {HTMLElement} place
   * @param {CalcFormContext} form
   * @param {CalcSituation} situation
   */
  function redraw(place, form, situation) {
    const focusedValue = findAll(":focus", HTMLElement, place)[0]?.dataset.value;
    const parts = orRefusal(() => chart(form, situation));
    if (parts instanceof Refusal)
      place.replaceChildren(aslCalcAnswerView.refusalNotice(form.program, parts, form.cite));
    else place.replaceChildren(...parts);
    const sameRow = findAll("button", HTMLElement, place).find(
      ({ dataset }) => dataset.value === focusedValue,
    );
    sameRow?.focus({ preventScroll: true });
  }

  /**
   * The fold with the chart, which is worked out only while it is open.
   * @param {CalcFormContext} form
   * @returns {CalcControl}
   */
  function comparisonFold(form) {
    const inputs = form.program.inputs.filter(canVary);
    const firstChoice =
      inputs.find(({ compare, kind }) => compare.length && kind !== "counter") ?? inputs[0];
    const inputList = dropDown(
      { class: "calc-key", "aria-label": "Compare by" },
      inputs.map(({ name, label }) => ({ value: name, text: label })),
    );
    const valuesBox = element("input", {
      "aria-label": "Values to compare",
      placeholder: "1..6 or 4,8",
      autocomplete: "off",
    });
    const place = element("div");
    const fold = element(
      "details",
      { class: "calc-compare" },
      element("summary", {}, "Compare"),
      element("div", { class: "calc-head" }, inputList, valuesBox),
      place,
    );
    fold.hidden = !firstChoice;
    let isComparing = false;

    /** @param {string} vary */
    const compareBy = (vary) => form.change((situation) => situation.copy({ vary }));
    inputList.onchange = () => compareBy(inputList.value);
    valuesBox.onchange = () =>
      compareBy([inputList.value, valuesBox.value.trim()].filter(Boolean).join("="));
    fold.ontoggle = () => {
      if (fold.open !== isComparing) compareBy(fold.open ? firstChoice.name : "");
    };
    return {
      element: fold,
      show(situation) {
        isComparing = Boolean(situation.vary);
        fold.open = isComparing;
        if (!isComparing) return;
        const [name, values = ""] = situation.vary.split("=");
        inputList.value = name.replaceAll("-", "_");
        valuesBox.value = values;
        redraw(place, form, situation);
      },
    };
  }

  return { comparisonFold };
})();
