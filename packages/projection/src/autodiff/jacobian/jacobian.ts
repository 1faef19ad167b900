import { get, reshape } from "@structured-arrays/core";
import {
  type AnyArray,
  asOperand,
  canVary,
  checkShape,
  dtypeOf,
  elementsOf,
  fail,
  floating,
  innermost,
  isNumberLike,
  type Maker,
  mapLeaves,
  type Operand,
  type SArray,
  shapeOf,
  sizeOf,
  strict,
  type Traced,
} from "@structured-arrays/core/protocol";
import { withFields } from "../../pattern";
import { type NoTangent, noTangent } from "../../tangents";
import type { Constant } from "../../types";
import { inDType } from "../operands";
import type { ArrayOf, Untraced } from "../types";
import { derivativeVerbs } from "../verbs";
import { imagesOfUnits, transposed } from "./columns";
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
/** The most elements that a static Jacobian has. */
const MOST_STATIC = 1024;

const countOf = (xs: readonly Operand[]) => xs.reduce((count: number, x) => count + sizeOf(shapeOf(x)), 0);

function isReverse(verb: string, at: Linearisation, mode: JacobianOptions["mode"]): boolean {
  if (!at.hasCustomRule)
    return mode ? mode === "reverse" : INPUTS_PER_OUTPUT * countOf(at.outputs) <= countOf(at.inputs);
  if (mode === "forward")
    fail("autodiff", verb, 'customVjp has a rule for reverse mode alone; use mode "reverse"');
  return true;
}

/** A static array among an output and an input, if their block is to be static too. */
function staticOf(y: Operand, x: Operand): AnyArray | undefined {
  const arrays = [x, y].filter((a) => shapeOf(a).length > 0).map(innermost) as AnyArray[];
  const isSmall = sizeOf(shapeOf(y)) * sizeOf(shapeOf(x)) <= MOST_STATIC;
  return isSmall && arrays[0]?.kind === "static" ? arrays[0] : undefined;
}

/** The block of the output `y` and the input `x`, from its matrix. */
function blockOf(verb: string, matrix: AnyArray | undefined, y: Operand, x: Operand): Operand {
  const shape = checkShape(verb, [...shapeOf(y), ...shapeOf(x)]);
  const dtype = floating(dtypeOf(isNumberLike(y) ? x : y));
  const { device } = y as AnyArray;
  const zeros = derivativeVerbs.zeros(shape, dtype);
  const block = matrix ? reshape(inDType(matrix, dtype), shape) : (device?.upload(zeros) ?? zeros);
  if (shape.length === 0) return get(block, []);
  const model = staticOf(y, x);
  if (!model || device) return block;
  const make: Maker = (_, [part], layout) =>
    withFields(model, { ...layout, data: [...elementsOf(verb, part as AnyArray).data] });
  return derivativeVerbs.assemble([block], verb, { shape, dtype }, make);
}

/** The tree with what `block` gives for each leaf that can vary, by its number. */
function mapVarying(verb: string, tree: unknown, block: (index: number) => unknown): unknown {
  let index = 0;
  return mapLeaves(verb, tree, (leaf) => (canVary(asOperand(verb, leaf)) ? block(index++) : noTangent));
}

type AnyFunction = (x: never, ...rest: never) => unknown;

function differentiated(verb: string, f: AnyFunction, mode: JacobianOptions["mode"]) {
  if (typeof f !== "function") fail("dtype", verb, `expected a function, got ${typeof f}`);
  if (mode !== undefined && mode !== "forward" && mode !== "reverse")
    fail("format", verb, `mode is ${String(mode)}; use "forward" or "reverse"`);
  return (x: unknown, ...rest: unknown[]): never => {
    const at = new Linearisation(
      verb,
      (traced) => (f as (...args: unknown[]) => unknown)(traced, ...rest),
      x,
    );
    const { inputs, outputs } = at;
    if (at.output === undefined) fail("dtype", verb, "f must return an array, a number or a tree of them");
    const reverse = isReverse(verb, at, mode);
    const matrices = reverse
      ? outputs.map((y, i) => imagesOfUnits((dy) => at.pull(i, dy), y))
      : inputs.map((x, j) => imagesOfUnits((dx) => at.push(j, dx), x).map(transposed));
    return mapVarying(verb, at.output, (i) =>
      mapVarying(verb, x, (j) =>
        blockOf(verb, reverse ? matrices[i][j] : matrices[j][i], outputs[i], inputs[j]),
      ),
    ) as never;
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
