// What all optimisers share: checking a step whole, and then running it leaf by leaf.
import {
  type AnyArray,
  asOperand,
  canVary,
  type Dense,
  fail,
  isMarker,
  mapLeaves,
  type Storage,
  shapeOf,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { isNoTangent } from "../../tangents";
import type { Stepped, Tangents } from "../types";
import { Plan } from "./leaves";
import { type StoredRows, storedRows } from "./rows";
import { Moments, type OptimiserState } from "./state";

export interface OptimiserOptions {
  /** A number, or a schedule: a function of how many steps have been taken, from 0. */
  readonly learningRate: number | ((step: number) => number);
  /** Shrinks every parameter at each step; 0 by default. */
  readonly weightDecay?: number;
  /** What `state()` gave, to resume from there. */
  readonly state?: OptimiserState;
}

export interface Optimiser {
  /**
   * Moves the parameters and returns their tree. Writable leaves are updated in place. Others, such as a
   * number or a `zeros` bias, are replaced in a copy of the tree, so go on with what is returned.
   */
  step<P>(params: P, grads: NoInfer<Tangents<P>>): Stepped<P>;
  /** A copy of the optimiser's memory, as a plain tree of arrays and numbers. */
  state(): OptimiserState;
}

/** What tells one optimiser from another. */
export interface Method<Settings> {
  readonly name: string;
  /** How many arrays it remembers for each leaf. */
  readonly moments: number;
  readonly wholeRows: boolean;
  /** `step` counts the leaf's updates, from 1. */
  settings(learningRate: number, step: number): Settings;
  onHost(param: Storage, gradient: StoredRows, moments: Storage[], settings: Settings): void;
  onDevice(param: AnyArray, gradient: AnyArray, moments: AnyArray[], settings: Settings): void;
}

/** A setting that is a finite number from 0, and below any `limit`. */
export function checkSetting(verb: string, name: string, value: unknown, limit = Infinity): number {
  if (typeof value === "number" && value >= 0 && value < limit) return value;
  return fail("bounds", verb, `${name} is ${String(value)}; use a number from 0 and below ${limit}`);
}

/** Refuses the options left over, since a misspelt one would silently take its default. */
export function refuseUnknown(verb: string, rest: object): void {
  for (const name in rest) fail("format", verb, `there is no option ${name}`);
}

export function createOptimiser<Settings>(
  method: Method<Settings>,
  schedule: OptimiserOptions["learningRate"],
  saved: OptimiserState | undefined,
): Optimiser {
  const verb = method.name;
  if (typeof schedule !== "function") checkSetting(verb, "learningRate", schedule);
  const memory = new Moments(verb, method.moments, saved);
  return {
    state: () => memory.save(),
    step(params, grads) {
      const rate = checkSetting(
        verb,
        "learningRate",
        typeof schedule === "function" ? schedule(memory.step) : schedule,
      );
      const plan = new Plan(verb);
      const results = new Map<string, () => unknown>();
      const planLeaf = (node: unknown, tangent: unknown, path: string) => {
        const leaf = asOperand(verb, node);
        if (!canVary(leaf) || isNoTangent(tangent)) return node;
        const result = plan.add(leaf, isMarker(tangent) ? zeros(shapeOf(leaf)) : tangent, path);
        results.set(path, () => {
          const updated = result();
          return updated === leaf ? node : updated;
        });
        return node;
      };
      mapLeaves(verb, params, planLeaf, grads);
      const updates = [...plan.updates.values()];
      const rows = updates.map(({ param, gradient }) =>
        param.device ? undefined : storedRows(verb, gradient, method.wholeRows),
      );
      for (const stored of rows) {
        // A gradient that is also a parameter would change before it is read.
        if (stored && plan.updates.has(stored[0])) stored[0] = stored[0].slice();
      }
      const states = memory.statesFor(updates);

      updates.forEach(({ param, gradient }, i) => {
        const state = states[i];
        const settings = method.settings(rate, state.step + 1);
        const stored = rows[i];
        if (stored)
          method.onHost(
            (param as Dense).data,
            stored,
            state.moments.map((x) => (x as Dense).data),
            settings,
          );
        else method.onDevice(param, gradient, state.moments, settings);
        state.step++;
        param.device?.ifUndone?.(() => state.step--);
      });
      memory.step++;
      updates.findLast(({ param }) => param.device)?.param.device?.ifUndone?.(() => memory.step--);
      return mapLeaves(verb, params, (node, _, path) => results.get(path)?.() ?? node) as never;
    },
  };
}
