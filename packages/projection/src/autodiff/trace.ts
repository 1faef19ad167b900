// One run of a caller's function on a tape, and the gradients that follow from it.
import { fail } from "@structured-arrays/core/protocol";
import { projectorOf } from "../leaf";
import { noTangent } from "../tangents";
import { asOperand, canVary, mapTree } from "../tree";
import { BackwardPass } from "./backward";
import { declaredSupport } from "./support";
import type { Tape } from "./tape";
import { checkLive, isTraced, TracedArray } from "./traced";

/** The tape of the function that is running, if any. */
let current: Tape | undefined;

export interface Trace {
  /** What the function returned. */
  readonly output: unknown;
  /** The tree of gradients. `seed` adds the cotangents of the output to a pass, and may be called twice. */
  gradients(seed: (pass: BackwardPass) => void): unknown;
}

function callTraced(tape: Tape, f: () => unknown): unknown {
  const outer = current;
  current = tape;
  try {
    const output = f();
    const promise = output as PromiseLike<unknown> | undefined;
    if (typeof promise?.then === "function") {
      // It will reject when it next uses a traced array, and this error has said so already.
      promise.then(undefined, () => {});
      fail("autodiff", tape.verb, "f must not be async; await its inputs first");
    }
    mapTree(tape.verb, output, (leaf) => {
      if (isTraced(leaf)) checkLive(tape.verb, leaf, tape);
      return leaf;
    });
    return output;
  } finally {
    tape.recording = false;
    current = outer;
  }
}

/** Calls `f` with a traced array for each number and array in `params` that can vary. */
export function trace(tape: Tape, params: unknown, f: (traced: unknown) => unknown): Trace {
  const { verb } = tape;
  if (current?.recording) fail("autodiff", verb, "cannot be nested in another grad or vjp");
  const traced = mapTree(verb, params, (leaf) => {
    const primal = asOperand(verb, leaf);
    if (!canVary(primal)) return leaf;
    return new TracedArray(tape, primal, "float64", true, declaredSupport(primal));
  });
  // A second copy of the tree, since `f` may rearrange the one that it gets.
  const leaves = mapTree(verb, traced, (leaf) => {
    if (!isTraced(leaf)) return noTangent;
    const project = projectorOf(verb, leaf.primal);
    return (pass: BackwardPass) => project(pass.gradient(leaf));
  });
  const gradients = (seed: (pass: BackwardPass) => void, mayFillZeros = true): unknown => {
    const pass = new BackwardPass(tape, mayFillZeros);
    seed(pass);
    pass.run();
    const tree = mapTree(verb, leaves, (leaf) => (typeof leaf === "function" ? leaf(pass) : leaf));
    return pass.isInDoubt ? gradients(seed, false) : tree;
  };
  return { output: callTraced(tape, () => f(traced)), gradients };
}
