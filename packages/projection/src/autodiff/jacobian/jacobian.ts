import { createArena } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  asOperand,
  canVary,
  checkFunction,
  fail,
  mapLeaves,
  type Operand,
  type SArray,
  shapeOf,
  sizeOf,
  strict,
  type Traced,
  tracing,
} from "@structured-arrays/core/protocol";
import { type NoTangent, noTangent } from "../../tangents";
import type { Constant } from "../../types";
import type { ArrayOf, Untraced } from "../types";
import { blocksOfInput, blocksOfOutput } from "./blocks";
import { Linearisation } from "./linearise";

export interface JacobianOptions {
  /** By default it is `"reverse"` where outputs are far fewer than inputs, or where `f` calls a `customVjp`. */
  readonly mode?: "forward" | "reverse" | undefined;
}

/** The tree `T`, with `Leaf` for each array and number. */
type WithLeaves<T, Leaf> = T extends Constant
  ? NoTangent
  : T extends Operand | { readonly data: ArrayBufferView }
    ? Leaf
    : { -readonly [K in keyof T]: WithLeaves<T[K], Leaf> };

/** The tree of outputs `Y`, with the tree of inputs `X` for each leaf. A block with no axes is a number at run time. */
export type Jacobian<Y, X> = [Y, X] extends [SArray<infer Out>, SArray<infer In>]
  ? SArray<[...Out, ...In]>
  : WithLeaves<Y, WithLeaves<X, X extends Traced ? AnyArray : ArrayOf<X>>>;

/** Reverse mode costs more for each pass, so it needs this many inputs for each output. */
const INPUTS_PER_OUTPUT = 4;

function hasFewOutputs(at: Linearisation): boolean {
  const total = (counts: number[]) => counts.reduce((a, b) => a + b, 0);
  const inputs = at.inputs.map((x, i) => at.supportOf(i)?.positions.length ?? sizeOf(shapeOf(x)));
  return INPUTS_PER_OUTPUT * total(at.outputs.map((y) => sizeOf(shapeOf(y)))) <= total(inputs);
}

function isReverse(at: Linearisation, mode: JacobianOptions["mode"]): boolean {
  if (!at.hasCustomRule) return mode ? mode === "reverse" : hasFewOutputs(at);
  if (mode === "forward")
    fail("autodiff", at.verb, 'customVjp has a rule for reverse mode alone; use mode "reverse"');
  return true;
}

/** The tree with what `block` gives for each leaf that can vary, by its number. */
function mapVarying(verb: string, tree: unknown, block: (index: number) => unknown): unknown {
  let index = 0;
  return mapLeaves(verb, tree, (leaf) => (canVary(asOperand(verb, leaf)) ? block(index++) : noTangent));
}

function treeOfBlocks(at: Linearisation, x: unknown, mode: JacobianOptions["mode"]): unknown {
  const { verb, inputs, outputs, output } = at;
  if (output === undefined) fail("dtype", verb, "f must return an array, a number or a tree of them");
  const reverse = isReverse(at, mode);
  const blocks = reverse
    ? outputs.map((_, i) => blocksOfOutput(at, i))
    : inputs.map((_, j) => blocksOfInput(at, j));
  return mapVarying(verb, output, (i) => mapVarying(verb, x, (j) => (reverse ? blocks[i][j] : blocks[j][i])));
}

type AnyFunction = (x: never, ...rest: never) => unknown;

function differentiated(verb: string, f: AnyFunction, mode: JacobianOptions["mode"]) {
  checkFunction(verb, f);
  if (mode !== undefined && mode !== "forward" && mode !== "reverse")
    fail("format", verb, `mode is ${String(mode)}; use "forward" or "reverse"`);
  return (x: unknown, ...rest: unknown[]): never => {
    // An outer transformation keeps the values that are computed here, so their memory cannot be reused.
    const arena = tracing.running.length === 0 ? createArena() : undefined;
    try {
      const call = (traced: unknown) => (f as (...args: unknown[]) => unknown)(traced, ...rest);
      return treeOfBlocks(new Linearisation(verb, arena, call, x), x, mode) as never;
    } finally {
      arena?.reset();
    }
  };
}

/**
 * The Jacobian of `f` in its first argument, with the shape `[...y.shape, ...x.shape]`. If the output is a tree, so is
 * the result, and if the input is one, so is each leaf of that. `f` runs once.
 * @example
 * toArray(jacobian((x) => mul(x, sum(x)))(dense([1, 2]))); // => [[4, 1], [2, 5]]
 */
export const jacobian = /* @__PURE__ */ strict(
  "jacobian(f, { mode })",
  <X = Traced, Rest extends unknown[] = [], Y = Operand>(
    f: (x: X, ...rest: Rest) => Y,
    { mode }: JacobianOptions = {},
  ): (<Q extends Untraced<X>>(x: Q, ...rest: Rest) => Jacobian<Y, Q>) => differentiated("jacobian", f, mode),
);

/**
 * The second derivatives of `f` in its first argument, with the shape `[...y.shape, ...x.shape, ...x.shape]`. It is
 * the Jacobian of the gradient, and `mode` is that Jacobian's.
 * @example
 * toArray(hessian((x) => mul(sum(x), sum(x)))(dense([1, 2]))); // => [[2, 2], [2, 2]]
 */
export const hessian = /* @__PURE__ */ strict(
  "hessian(f, { mode })",
  <X = Traced, Rest extends unknown[] = [], Y = Operand>(
    f: (x: X, ...rest: Rest) => Y,
    { mode }: JacobianOptions = {},
  ): (<Q extends Untraced<X>>(x: Q, ...rest: Rest) => Jacobian<Jacobian<Y, Q>, Q>) =>
    differentiated("hessian", differentiated("hessian", f, "reverse"), mode),
);
