// One run of a caller's function on a tape, and the gradients that follow from it.
import { toDense } from "@structured-arrays/core";
import {
  type AnyArray,
  fail,
  floating,
  isKind,
  type Operand,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { zeros } from "@structured-arrays/fill";
import { projectorOf } from "../project";
import { noTangent } from "../tangents";
import { asOperand, mapTree } from "../tree";
import type { Cotangent } from "./cotangent";
import { copyOf } from "./operands";
import { declaredSupport } from "./support";
import type { Tape } from "./tape";
import { checkLive, isTraced, TracedArray } from "./traced";

/** The tape of the function that is running, if any. */
let current: Tape | undefined;

export interface Trace {
  /** What the function returned. */
  readonly output: unknown;
  /** The tree of gradients, from the cotangents of some traced arrays by their `id`. */
  gradients(sums: (Cotangent | undefined)[]): unknown;
}

/** A gradient in memory of its own, and dense where its structure would save nothing. */
function release(gradient: Operand, owned: boolean, node: TracedArray): Operand {
  const x = gradient as AnyArray;
  const crowded = isKind(x, "sparse") && !node.support && 2 * x.values.length > sizeOf(x.shape);
  if (crowded || (isKind(x, "transposed") && x.parent.kind === "dense")) return toDense(x);
  return owned ? gradient : copyOf(gradient);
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
    tape.snapshots.verify();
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
    if (isTraced(primal))
      fail("autodiff", verb, "a parameter is traced already; differentiation cannot be nested");
    if (primal === undefined || (primal as AnyArray).dtype === "bool") return leaf;
    return new TracedArray(tape, primal, "float64", true, declaredSupport(primal));
  });
  // A second copy of the tree, since `f` may rearrange the one that it gets.
  const leaves = mapTree(verb, traced, (leaf) => {
    if (!isTraced(leaf)) return noTangent;
    const project = projectorOf(verb, leaf.primal);
    return (sums: (Cotangent | undefined)[]) => {
      const sum = sums[leaf.id];
      const total = sum?.total();
      return project(
        total === undefined
          ? zeros(leaf.shape, { dtype: floating(leaf.dtype) })
          : release(total, !!sum?.owned, leaf),
      );
    };
  });
  return {
    output: callTraced(tape, () => f(traced)),
    gradients(sums) {
      tape.backward(sums);
      return mapTree(verb, leaves, (leaf) => (typeof leaf === "function" ? leaf(sums) : leaf));
    },
  };
}
