// Why a question has no answer: asl_ref/tables/interpreter/refusals.py.
"use strict";

/** @typedef {InstanceType<typeof aslCalcRefusals.Refusal>} CalcRefusal */

const aslCalcRefusals = (() => {
  /** An impossible question. In `reason`, an input or a modifier is named in backticks. */
  class Refusal extends Error {
    /**
     * @param {string} reason
     * @param {string} rule The id of the rule that forbids it, if one does.
     * @param {string} missing The required input that is not given, if that is all that is wrong.
     */
    constructor(reason, rule = "", missing = "") {
      super(reason);
      this.reason = reason;
      this.rule = rule;
      this.missing = missing;
    }

    /**
     * The reason, with each name as `spell` gives it.
     * @param {(name: string) => string} spell
     */
    withNames(spell) {
      return this.reason.replace(/`([^`]+)`/g, (_, name) => spell(name));
    }
  }

  /** A mistake in a calculator that shows only when a formula is worked out. */
  class FormulaError extends Refusal {
    /**
     * @param {string} fault
     * @param {CalcProgram} [program]
     */
    constructor(fault, program) {
      const place = program && `The calculator ${program.name} (${program.entry}) has a mistake: `;
      super((place ?? "") + fault);
      this.fault = fault;
      this.program = program;
    }
  }

  /**
   * What a function gives, or the refusal that it throws. Any other error is thrown on.
   * @template Result
   * @param {() => Result} ask
   * @returns {Result | Refusal}
   */
  function orRefusal(ask) {
    try {
      return ask();
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  return { Refusal, FormulaError, orRefusal };
})();
