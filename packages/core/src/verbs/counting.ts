// Reductions of truths. Any number but 0 is true, NaN included.
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Operand,
  type Placed,
  type Plain,
  type Result,
  sizeOf,
  strict,
} from "../protocol";
import { notEqual } from "./comparison";
import { astype } from "./convert";
import { max, min, prod, sum } from "./reduce";
import { type Axes, type ReduceOptions, reduceOver } from "./reduction";

/** As `Reduction`, with no derivative, and a `Whole` where no axis is left. Under `grad` alone, results are plain. */
export interface TruthReduction<Whole> {
  <X extends Operand>(x: X): Placed<Plain<X>, Whole>;
  <X extends AnyArray>(x: X, axis: number | readonly number[], options?: ReduceOptions): Result<Plain<X>>;
  <X extends AnyArray>(x: X, axis: Axes, options: { readonly keepDims: true }): Result<Plain<X>>;
  <X extends AnyArray>(x: X, axis: Axes, options?: ReduceOptions): Result<Plain<X>> | Placed<Plain<X>, Whole>;
}

function ofTruths<Whole>(
  verb: string,
  reduce: (truths: AnyArray, axis: number | undefined) => unknown,
): TruthReduction<Whole> {
  return strict(`${verb}(x, axis, { keepDims })`, (given: Operand, axes?: Axes, options?: ReduceOptions) => {
    const x = operand(verb, given);
    return reduceOver(
      verb,
      x.dtype === "bool" ? x : notEqual(x, 0),
      axes,
      options?.keepDims,
      reduce as never,
    );
  }) as TruthReduction<Whole>;
}

/** `ofNone` gives the answer for no elements, which an extreme does not have. */
function deciding(verb: string, extreme: typeof max, ofNone: typeof sum): TruthReduction<boolean> {
  return ofTruths(verb, (truths, axis) => {
    const isEmpty = (axis === undefined ? sizeOf(truths.shape) : truths.shape[axis]) === 0;
    const result = (isEmpty ? ofNone : extreme)(truths, axis);
    return typeof result === "number" ? result !== 0 : isEmpty ? astype(result, "bool") : result;
  });
}

/**
 * Whether some element is not 0: a boolean, or a `bool` array if an axis is left.
 * @example
 * any(greater(dense([1, 5]), 3)); // => true
 * toArray(any(dense([[0, 0], [0, 2]]), 1)); // => [0, 1]
 */
export const any: TruthReduction<boolean> = /* @__PURE__ */ deciding("any", max, sum);

/**
 * Whether no element is 0, which holds if there are none.
 * @example
 * all(greater(dense([1, 5]), 3)); // => false
 */
export const all: TruthReduction<boolean> = /* @__PURE__ */ deciding("all", min, prod);

/**
 * How many elements are not 0, as `int32`.
 * @example
 * countNonzero(dense([0, 3, NaN])); // => 2
 */
export const countNonzero: TruthReduction<number> = /* @__PURE__ */ ofTruths("countNonzero", sum);
