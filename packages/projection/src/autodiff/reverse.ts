// One run of a caller's function on a tape, and the gradients that follow from it.
import {
  type AnyArray,
  asOperand,
  canVary,
  checkRunning,
  isTraced,
  mapLeaves,
  trace,
  tracing,
  withStandIns,
} from "@structured-arrays/core/protocol";
import { noTangent } from "../tangents";
import { BackwardPass } from "./backward";
import { copyOf } from "./operands";
import { project } from "./project";
import { declaredSupport } from "./support";
import type { Tape } from "./tape";
import { TapeArray } from "./traced";

export interface Recording {
  /** What the function returned. */
  readonly output: unknown;
  /** The tree of gradients. `seed` adds the cotangents of the output to a pass. */
  gradients(seed: (pass: BackwardPass) => void): unknown;
}

/** Refuses a tree with a traced array whose transformation has ended. */
export function checkOutput<T>(verb: string, output: T): T {
  if (output instanceof Promise) return output;
  mapLeaves(verb, output, (leaf) => {
    if (isTraced(leaf)) checkRunning(verb, leaf.tracer);
    return leaf;
  });
  return output;
}

export function isOnTape(x: unknown, tape: Tape): x is TapeArray {
  return isTraced(x) && x.tracer === tape;
}

/** Calls `f` with a traced array for each number and array in `params` that can vary. */
export function record(tape: Tape, params: unknown, f: (traced: unknown) => unknown): Recording {
  const { verb } = tape;
  const traced = withStandIns(verb, checkOutput(verb, params), (leaf) => {
    const primal = asOperand(verb, leaf);
    if (!canVary(primal)) return leaf;
    // Static's functions are too quick to ask whether they may write to a parameter.
    const value = (primal as AnyArray).kind === "static" ? copyOf(primal) : primal;
    return new TapeArray(tape, value, "float64", true, declaredSupport(primal));
  });
  // A second copy of the tree, since `f` may rearrange the one that it gets.
  const leaves = mapLeaves(verb, traced, (leaf) =>
    isOnTape(leaf, tape) ? (pass: BackwardPass) => project(pass.gradient(leaf), leaf.inner, verb) : noTangent,
  );
  const gradients = (seed: (pass: BackwardPass) => void): unknown => {
    const pass = new BackwardPass(
      tape,
      tracing.running.every((tracer) => tracer.takesAllCalls),
    );
    seed(pass);
    pass.run();
    return mapLeaves(verb, leaves, (leaf) => (typeof leaf === "function" ? leaf(pass) : leaf));
  };
  return { output: trace(tape, () => checkOutput(verb, f(traced))), gradients };
}
