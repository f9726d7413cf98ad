// The layout of a compiled calculator, and how its data file is read.
//
// asl_ref/tables/export.py writes the file. Each `CalcName` below has the fields of the class
// `Name` in program.py or model.py, where they are explained, and a test holds the two together.
// Packs store these files, so a field keeps its name until FORMAT is raised.
"use strict";

/**
 * data/calculators/NAME.js: a program, and then all that it calls. JSON lacks three of the types
 * below, so the file has {"$fraction": "5/2"} for an Exact that is not whole, and
 * {"$map": [[key, value], …]} or {"$record": […]} for a Map. A program that is only called reads no
 * question: its inputs have only `name`, `kind` and `default`, and its `modifiers`, `spellings`,
 * `refusals` and `implications` are null.
 * @typedef {{format?: number, programs: unknown[]}} CalcProgramFile
 */

/**
 * What a formula can give. A Map is a record, such as a counter with its fields.
 * @typedef {null | boolean | string | Exact | CalcValue[] | Map<string, CalcValue>} CalcValue
 */

/**
 * An operation and its arguments: `a + 1` is ["+", ["get", "a"], ["value", 1]]. Every argument is
 * a formula, except for the name in "get", the CalcValue in "value", and the first name in "each".
 * @typedef {[operation: string, ...arguments: unknown[]]} CalcFormula
 */

/**
 * @typedef {object} CalcProgram
 * @property {string} name
 * @property {string} title
 * @property {string} entry The id of the rule that declares it.
 * @property {CalcInput[]} inputs
 * @property {CalcModifier[]} modifiers
 * @property {Map<string, string[]>} spellings For each way to type a modifier, those it can mean.
 * @property {CalcCondition[]} refusals
 * @property {CalcCondition[]} implications
 * @property {Map<string, CalcValue>} start The variables that are no inputs.
 * @property {Map<string, CalcGrid>} tables
 * @property {CalcStage[]} stages
 * @property {CalcStage[]} afterwards The stages that run last on every path.
 * @property {CalcThrow[]} throws
 * @property {Map<string, string>} labels Each outcome's label.
 * @property {string[]} order The outcomes in their declared order.
 * @property {string[]} report The variables that an answer shows.
 * @property {string[]} gives The variables that a caller is given.
 * @property {CalcTally[]} tallies
 * @property {string} rolled The heading over the rolls that give each outcome.
 * @property {CalcSuccess} success
 * @property {CalcSuccess[]} other_successes
 * @property {boolean} always_odds
 * @property {boolean} helper
 * @property {Map<string, CalcProgram>} calls
 */

/**
 * One thing that a calculator asks for.
 * @typedef {object} CalcInput
 * @property {string} name
 * @property {"number" | "integer" | "flag" | "choice" | "counter" | "list"} kind
 * @property {string} label
 * @property {boolean} required
 * @property {number | boolean | string | null} default
 * @property {number} minimum
 * @property {number} maximum
 * @property {boolean} above_minimum Whether the minimum itself is refused.
 * @property {string[]} choices
 * @property {CalcModifier[]} named What may be named in place of a number.
 * @property {string[]} aliases
 * @property {string} rule
 * @property {string} unit
 * @property {CalcCounterForm[]} forms
 * @property {string} example
 * @property {string} joined_by
 * @property {string} bare The choice that `true` means.
 * @property {string[]} second_names
 * @property {string} second_counts_as
 * @property {string[]} choice_labels
 * @property {string} group
 * @property {boolean} usual
 * @property {boolean} remembered
 * @property {string[]} compare The values that a comparison takes by default.
 */

/**
 * @typedef {object} CalcCounterForm
 * @property {string} kind
 * @property {string} written
 * @property {string} pattern
 * @property {[name: string, least: number, greatest: number][]} fields
 */

/**
 * A named row of a table of modifiers.
 * @typedef {object} CalcModifier
 * @property {string} name
 * @property {string} label
 * @property {string} note
 * @property {string} value Its cell, such as "+1 each".
 * @property {string} rule
 * @property {string} changes The variable that it changes.
 * @property {"add" | "multiply" | "add-round-up" | "given" | "none" | "barred"} effect
 * @property {Exact} amount
 * @property {number} most How many times it can count.
 * @property {string} row
 * @property {[least: number, greatest: number]} limits
 * @property {string} heading
 * @property {string} unit
 * @property {string} title
 * @property {string} group
 * @property {boolean} usual
 */

/**
 * It holds when one of `any` and one of `beside` are there, and none of `without`.
 * @typedef {object} CalcCondition
 * @property {string[]} any
 * @property {string[]} beside
 * @property {string[]} without
 * @property {CalcStep} step
 * @property {string[]} brings
 * @property {Map<string, CalcValue>} sets
 */

/**
 * @typedef {object} CalcStep
 * @property {string} text
 * @property {string} rule
 */

/**
 * Dice that are rolled together.
 * @typedef {object} CalcThrow
 * @property {string} name
 * @property {string} label
 * @property {number} number
 * @property {number} sides
 * @property {string[]} dice The name of each die, where it matters which die shows what.
 * @property {string} rule
 */

/**
 * A table as formulas read it.
 * @typedef {object} CalcGrid
 * @property {string} key
 * @property {CalcHeaderCell[]} rows
 * @property {CalcHeaderCell[]} columns
 * @property {(Exact | string)[][]} cells
 * @property {string[]} rules
 * @property {string[]} fields
 */

/**
 * The title of a row or a column, and the texts and numbers that find it.
 * @typedef {object} CalcHeaderCell
 * @property {string} title
 * @property {string[]} names
 * @property {CalcNumberRange[]} spans
 */

/**
 * @typedef {object} CalcNumberRange
 * @property {Exact | null} low
 * @property {Exact | null} high
 * @property {boolean} above Whether `low` itself falls short.
 */

/**
 * One stage. Its `guard` is tested first, and then its parts take effect in this order.
 * @typedef {object} CalcStage
 * @property {CalcFormula | null} when
 * @property {CalcFormula | null} refuse
 * @property {CalcThrowDice | CalcReadTable | CalcCallCalculator | CalcSelectHighest | CalcOfferRoll
 *   | null} action
 * @property {[variable: string, CalcFormula][]} let
 * @property {CalcFormula | null} say
 * @property {boolean} ends
 * @property {CalcFormula} rule
 * @property {string[] | null} distinct The variables that still tell paths apart after it.
 * @property {number} line
 * @property {CalcFormula | null} guard The part of its condition that all paths share.
 */

/**
 * @typedef {object} CalcThrowDice
 * @property {"ThrowDice"} type
 * @property {CalcThrow} throw
 * @property {CalcFormula | null} drm
 * @property {string} into
 * @property {boolean} chances_only
 * @property {CalcFormula | null} unrolled
 */

/**
 * @typedef {object} CalcReadTable
 * @property {"ReadTable"} type
 * @property {string} key
 * @property {boolean} across
 * @property {CalcFormula} roll
 * @property {CalcFormula} original
 * @property {CalcFormula} column
 * @property {CalcResultRow[]} rows
 * @property {CalcHeaderCell[]} columns
 * @property {(CalcResult | null)[][]} results
 * @property {string} into
 */

/**
 * @typedef {object} CalcResultRow
 * @property {number} place
 * @property {CalcFormula | null} when
 * @property {number | null} highest
 * @property {CalcFormula} why
 */

/**
 * @typedef {object} CalcResult
 * @property {string} outcome
 * @property {string} label
 * @property {string} text
 * @property {string} rule
 */

/**
 * @typedef {object} CalcCallCalculator
 * @property {"CallCalculator"} type
 * @property {string} calculator
 * @property {Map<string, CalcFormula>} inputs
 * @property {Map<string, string>} throws The caller's name for each of the callee's throws.
 * @property {string} into
 * @property {boolean} quiet
 * @property {boolean} chances_only
 * @property {string[]} varying The inputs that can differ from path to path.
 */

/**
 * @typedef {object} CalcSelectHighest
 * @property {"SelectHighest"} type
 * @property {CalcFormula} among
 * @property {number} sides
 * @property {string} into
 */

/**
 * @typedef {object} CalcOfferRoll
 * @property {"OfferRoll"} type
 * @property {string} calculator
 * @property {CalcFormula} label
 * @property {Map<string, CalcFormula>} inputs
 * @property {Map<string, CalcFormula>} modifiers
 */

/**
 * A further set of odds: those of the values of a variable.
 * @typedef {object} CalcTally
 * @property {string} name
 * @property {string} variable
 * @property {CalcFormula} title
 * @property {[value: string, label: string][]} labels
 */

/**
 * The outcomes that a player hopes for: those listed, or with `inverted` all others.
 * @typedef {object} CalcSuccess
 * @property {string} label
 * @property {string[]} outcomes
 * @property {boolean} inverted
 * @property {CalcFormula | null} when
 */

const aslCalcPrograms = (() => {
  const FORMAT = 2;

  /**
   * A copy of some JSON, with its fractions and maps restored.
   * @param {unknown} json
   * @returns {unknown}
   */
  function revive(json) {
    if (json === null || typeof json !== "object") return json;
    if (Array.isArray(json)) return json.map(revive);
    const fields = /** @type {Record<string, unknown>} */ (json);
    if (typeof fields.$fraction === "string") {
      const [numerator, denominator] = fields.$fraction.split("/").map(BigInt);
      return aslCalcNumbers.ratio(numerator, denominator);
    }
    const pairs = fields.$map ?? fields.$record;
    if (pairs) return new Map(/** @type {[string, unknown][]} */ (revive(pairs)));
    const revived = { ...fields };
    for (const name in revived) revived[name] = revive(revived[name]);
    return revived;
  }

  /**
   * The first program of a data file, linked to those that it calls.
   * @param {CalcProgramFile} file
   */
  function readProgram(file) {
    if (file.format !== FORMAT) {
      throw new Error(
        "This calculator is from another version of asl-ref. Pack your book again to use it.",
      );
    }
    const programs = /** @type {CalcProgram[]} */ (revive(file.programs));
    const byName = new Map(programs.map((program) => [program.name, program]));
    for (const program of programs) program.calls = byName;
    return programs[0];
  }

  /**
   * The modifiers, and the names that stand for an input's number.
   * @param {CalcProgram} program
   */
  function modifiersByName(program) {
    const all = [...program.inputs.flatMap((input) => input.named), ...program.modifiers];
    return new Map(all.map((modifier) => [modifier.name, modifier]));
  }

  return { readProgram, modifiersByName };
})();
