// Run a program's stages along every path that the dice leave open:
// asl_ref/tables/interpreter/stages.py.
"use strict";

const aslCalcStages = (() => {
  const { Refusal, FormulaError } = aslCalcRefusals;
  const { keyOf, countItems } = aslCalcFunctions;
  const { Evaluator, Variables, WorkCounter } = aslCalcEvaluator;
  const { NO_CHANGE, StageActions } = aslCalcActions;
  // What a new path costs, in operations.
  const PATH_WORK = 20;

  /**
   * Every way that a program can end. The chances of those paths sum to one.
   * @param {CalcProgram} program
   * @param {Map<string, CalcValue>} values
   * @param {CalcRollLog} rolls
   */
  function runProgram(program, values, rolls) {
    const rollNames = new Map(program.throws.map(({ name }) => [name, name]));
    return new StageRunner(program, rollNames, new SharedState(rolls)).run(values);
  }

  /** What a program shares with the calculators that it calls. */
  class SharedState {
    work = new WorkCounter();
    /** @type {Map<string, CalcRunResult>} */
    results = new Map();

    /** @param {CalcRollLog} rolls */
    constructor(rolls) {
      this.rolls = rolls;
    }

    /**
     * Run a calculator, unless it was run before with the same inputs and rolls.
     * @param {CalcProgram} callee
     * @param {Map<string, CalcValue>} inputs
     * @param {Map<string, string>} rollNames
     * @returns {CalcRunResult}
     */
    runCallee(callee, inputs, rollNames) {
      // Two calls whose rolls are both open give the same, whatever those rolls are called.
      const rollsGiven = [...rollNames].map(([thrown, name]) => [
        thrown,
        this.rolls.given.has(name) && name,
      ]);
      const key = keyOf([callee.name, inputs, rollsGiven]);
      let result = this.results.get(key);
      if (!result) {
        const values = aslCalcModifiers.defaultValues(callee);
        inputs.forEach((value, name) => {
          if (value !== null) values.set(name, value);
        });
        result = new StageRunner(callee, rollNames, this).run(values);
        this.results.set(key, result);
      }
      return result;
    }
  }

  /** Gathers the remarks that every path makes at one stage. */
  class CommonRemarks {
    /**
     * It is null until the first path is seen.
     * @type {CalcRemark[] | null}
     */
    remarks = null;

    /** Whether no remark can be common any more, so that none need be worded. */
    get isSilent() {
      return this.remarks?.length === 0;
    }

    /** @param {CalcRemark[]} remarks Those of one more path. */
    narrow(remarks) {
      if (this.isSilent) return;
      if (!this.remarks || !remarks.length) {
        this.remarks = remarks;
        return;
      }
      const texts = remarks.map((remark) => JSON.stringify(remark));
      this.remarks = this.remarks.filter((remark) => texts.includes(JSON.stringify(remark)));
    }
  }

  /** One run of one program. A remark is kept only if it holds on every path. */
  class StageRunner {
    /** @type {CalcRemark[]} */
    remarks = [];

    /**
     * @param {CalcProgram} program
     * @param {Map<string, string>} rollNames
     * @param {SharedState} shared
     */
    constructor(program, rollNames, shared) {
      this.program = program;
      this.work = shared.work;
      this.evaluator = new Evaluator(program, shared.work);
      /** @type {CalcRunContext} */
      this.context = {
        evaluator: this.evaluator,
        rolls: shared.rolls,
        rollNames,
        runCallee: shared.runCallee.bind(shared),
      };
    }

    /**
     * @param {Map<string, CalcValue>} values
     * @returns {CalcRunResult}
     */
    run(values) {
      try {
        const start = { variables: new Variables(values), chance: 1 };
        const paths = this.runStages(this.program.stages, [start]);
        return { paths: this.runStages(this.program.afterwards, paths), remarks: this.remarks };
      } catch (error) {
        if (error instanceof FormulaError && !error.program)
          throw new FormulaError(error.fault, this.program);
        throw error;
      }
    }

    /**
     * @param {CalcStage[]} stages
     * @param {CalcDicePath[]} firstPaths
     */
    runStages(stages, firstPaths) {
      /** @type {CalcDicePath[]} */
      const ended = [];
      let paths = firstPaths;
      for (const stage of stages) {
        if (!paths.length) break;
        if (stage.guard && !this.evaluator.holds(stage.guard, paths[0].variables)) continue;
        paths = this.merge(this.runStage(stage, paths, ended), stage.distinct);
      }
      return ended.concat(paths);
    }

    /**
     * @param {CalcDicePath[]} paths
     * @param {string[] | null} distinct
     */
    merge(paths, distinct) {
      if (!distinct || paths.length < 2) return paths;
      const keySize = countItems(distinct.map((name) => paths[0].variables.get(name)));
      this.work.spend(Math.floor((paths.length * keySize) / 10));
      return aslCalcPaths.mergePaths(paths, distinct);
    }

    /**
     * The paths that go on. Those that end here are added to `ended`.
     * @param {CalcStage} stage
     * @param {CalcDicePath[]} paths
     * @param {CalcDicePath[]} ended
     */
    runStage(stage, paths, ended) {
      const actions = new StageActions(stage, this.context);
      /** @type {CalcDicePath[]} */
      const continuing = [];
      const destination = stage.ends ? ended : continuing;
      // A path that has ended, or that skips the stage, makes no remark.
      const common = new CommonRemarks();
      if (ended.length) common.narrow([]);
      for (const path of paths) {
        this.work.spend(1);
        if (stage.when && !this.evaluator.holds(stage.when, path.variables)) {
          continuing.push(path);
          common.narrow([]);
        } else {
          this.advance(actions, path, common, destination);
        }
      }
      this.remarks.push(...(common.remarks ?? []));
      return continuing;
    }

    /**
     * Add each path that a stage makes of one to `destination`.
     * @param {InstanceType<typeof StageActions>} actions
     * @param {CalcDicePath} path
     * @param {CommonRemarks} common
     * @param {CalcDicePath[]} destination
     */
    advance(actions, path, common, destination) {
      const { evaluator } = this;
      const { stage } = actions;
      const { isSilent } = common;
      if (stage.refuse) {
        throw new Refusal(
          evaluator.text(stage.refuse, path.variables),
          evaluator.text(stage.rule, path.variables),
        );
      }
      evaluator.remarks = [];
      const isNeedless = isSilent && stage.action?.type === "OfferRoll";
      const branches = isNeedless ? NO_CHANGE : actions.perform(path.variables);
      const actionRemarks = evaluator.remarks;
      for (const { changes, chance } of branches) {
        this.work.spend(PATH_WORK);
        evaluator.remarks = isSilent ? [] : actionRemarks.slice();
        const variables = this.assign(stage, path.variables, changes);
        if (stage.say && !isSilent)
          actions.addStep(evaluator.text(stage.say, variables), variables);
        destination.push({ variables, chance: aslCalcNumbers.multiply(path.chance, chance) });
        common.narrow(evaluator.remarks);
      }
    }

    /**
     * A path's variables after a branch's changes and the stage's `let`.
     * @param {CalcStage} stage
     * @param {CalcVariables} before
     * @param {Map<string, CalcValue>} changes
     */
    assign(stage, before, changes) {
      const changed = changes.size ? new Variables(changes, before) : before;
      if (!stage.let.length) return changed;
      const variables = changed.child();
      for (const [name, formula] of stage.let)
        variables.set(name, this.evaluator.evaluate(formula, variables));
      return variables;
    }
  }

  return { runProgram };
})();
