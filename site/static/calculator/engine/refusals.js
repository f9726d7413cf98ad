// Why a question has no answer: asl_ref/tables/interpreter/refusals.py.
"use strict";
{
  /** An impossible question. In `reason`, an input or a modifier is named in backticks. */
  class Refusal extends Error {
    /** @param {string} reason @param {string} rule The id of the rule that forbids it, if one does. */
    constructor(reason, rule = "") {
      super(reason);
      Object.assign(this, { reason, rule });
    }

    /** The reason, with each name as `spell` gives it. @param {(name: string) => string} spell */
    spelled(spell) {
      return this.reason.replace(/`([^`]+)`/g, (_, name) => spell(name));
    }
  }

  /** A mistake that shows only when a formula is worked out. */
  class FormulaError extends Refusal {
    /** @param {string} fault @param {{name: string, entry: string}} [program] */
    constructor(fault, program) {
      super(program ? `The calculator ${program.name} (${program.entry}) has a mistake: ${fault}` : fault);
      Object.assign(this, { fault, program });
    }
  }

  Object.assign(aslSite.engine, { Refusal, FormulaError });
}
