// What all optimisers share: checking a step whole, and then running it leaf by leaf.
import { optimiserStep } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  asOperand,
  canVary,
  checkWrite,
  type Dense,
  fail,
  isMarker,
  isTraced,
  type LeafStep,
  mapLeaves,
  type Operand,
  offerVerb,
  shapeOf,
  strict,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { asArray } from "../../leaf";
import { isNoTangent } from "../../tangents";
import type { Stepped, Tangents } from "../types";
import { Plan } from "./leaves";
import { checkSetting, leastNormal, type Method } from "./method";
import { Owners } from "./owners";
import { storedRows } from "./rows";
import { Moments, type OptimiserState } from "./state";

export interface OptimiserOptions {
  /** A number, or a schedule: a function of how many steps have been taken, from 0. */
  readonly learningRate: number | ((step: number) => number);
  /**
   * Shrinks the parameters at each step; 0 by default. A function gives the rate for each leaf, from the leaf and its
   * path, such as `.layers.0.bias`. It gets a number as an array with no axes.
   */
  readonly weightDecay?: number | ((leaf: AnyArray, path: string) => number);
  /** What `state()` gave, to resume from there. */
  readonly state?: OptimiserState;
}

export interface Optimiser {
  /**
   * Moves the parameters and returns their tree. Writable leaves are updated in place. Others, such as a
   * number or a `zeros` bias, are replaced in a copy of the tree, so go on with what is returned: it can be
   * assigned to the variable that held the parameters. An optimiser with moments refuses a second model.
   */
  step<P, R extends P | Stepped<P> = Stepped<P>>(params: P, grads: NoInfer<Tangents<P>>): R;
  /** A copy of the optimiser's memory, as a plain tree of arrays and numbers. */
  state(): OptimiserState;
}

/** Refuses a step that a running transformation would miss, or whose writes would change its result. */
function checkUntraced(verb: string, leaf: Operand, tangent: unknown): void {
  if (isTraced(leaf) || isTraced(tangent)) {
    fail(
      "autodiff",
      verb,
      "step writes in place, so it cannot be traced; call it on the gradient that grad returns",
    );
  }
  checkWrite(verb, asArray(leaf));
}

/** Checks a step whole, and writes nothing. `moving` gives each leaf that moves, once the updates have run. */
function planStep(verb: string, params: unknown, grads: unknown) {
  const plan = new Plan(verb);
  const moving: { path: string; leaf: Operand; result(): Operand }[] = [];
  const planLeaf = (node: unknown, tangent: unknown, path: string) => {
    const leaf = asOperand(verb, node);
    if (!canVary(leaf) || isNoTangent(tangent)) return node;
    checkUntraced(verb, leaf, tangent);
    const result = plan.add(leaf, isMarker(tangent) ? zeros(shapeOf(leaf)) : tangent, path);
    moving.push({ path, leaf, result });
    return node;
  };
  mapLeaves(verb, params, planLeaf, grads);
  return { plan, moving };
}

export function createOptimiser(
  method: Method,
  { learningRate: schedule, weightDecay: decay = 0, state: saved }: OptimiserOptions,
): Optimiser {
  const verb = method.name;
  if (typeof schedule !== "function") checkSetting(verb, "learningRate", schedule);
  if (typeof decay !== "function") checkSetting(verb, "weightDecay", decay);
  const memory = new Moments(verb, method.moments, saved);
  const owners = method.moments > 0 ? new Owners(verb) : undefined;

  function step(params: unknown, grads: unknown): never {
    const learningRate = checkSetting(
      verb,
      "learningRate",
      typeof schedule === "function" ? schedule(memory.step) : schedule,
    );
    const { plan, moving } = planStep(verb, params, grads);
    const updates = [...plan.updates.values()];
    const rules = updates.map(({ leaf, path, param }) => {
      const weightDecay =
        typeof decay === "function"
          ? checkSetting(verb, `weightDecay of params${path}`, decay(asArray(leaf), path))
          : decay;
      return method.rule({
        learningRate,
        weightDecay,
        step: memory.stepsOf(path) + 1,
        least: leastNormal(param.dtype),
      });
    });
    const rows = updates.map(({ param, gradient }, i) =>
      param.device ? undefined : storedRows(verb, gradient, !!rules[i].wholeRows),
    );
    // A gradient that is also a parameter would change before it is read.
    for (const stored of rows)
      if (stored && plan.updates.has(stored.values)) stored.values = stored.values.slice();
    memory.checkShapes(updates);
    owners?.check(updates);
    const states = memory.statesFor(updates);

    const onDevices = new Map<unknown, LeafStep[]>();
    updates.forEach(({ param, gradient }, i) => {
      const [state, stored, rule] = [states[i], rows[i], rules[i]];
      const done = () => {
        state.step++;
        param.device?.ifUndone?.(() => state.step--);
      };
      if (stored) {
        const arrays = [(param as Dense).data];
        for (const moment of state.moments) arrays.push((moment as Dense).data);
        optimiserStep(rule, arrays, stored, state.spare);
        done();
      } else {
        if (!onDevices.has(param.device)) onDevices.set(param.device, []);
        onDevices.get(param.device)?.push({ param, gradient, moments: state.moments, rule, done });
      }
    });
    for (const steps of onDevices.values())
      offerVerb("optimiserStep", [steps[0].param], [steps], steps[0].param);
    memory.step++;
    updates.findLast(({ param }) => param.device)?.param.device?.ifUndone?.(() => memory.step--);
    const replaced = new Map<string, Operand>();
    for (const { path, leaf, result } of moving) {
      const updated = result();
      if (updated !== leaf) replaced.set(path, updated);
    }
    for (const update of updates) {
      const undo = owners?.record(update, replaced.get(update.path) ?? update.leaf);
      if (undo && update.isCopy) update.param.device?.ifUndone?.(undo);
    }
    return (
      replaced.size > 0 ? mapLeaves(verb, params, (node, _, path) => replaced.get(path) ?? node) : params
    ) as never;
  }

  return { step: strict("step(params, grads)", step), state: strict("state()", () => memory.save()) };
}
