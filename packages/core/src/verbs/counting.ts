// Reductions of truths. Any number but 0 is true, NaN included.
import { operand } from "../dispatch/operand";
import { ALL, ANY, COUNT, type Tally } from "../kernels/tally";
import {
  type AnyArray,
  type DType,
  isNumberLike,
  type Operand,
  type Placed,
  type Plain,
  type Result,
  sizeOf,
  strict,
} from "../protocol";
import { notEqual } from "./comparison";
import { inOwnPass, isPlainDense, tallied } from "./composite";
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
  tally: Tally,
  dtype: DType,
  reduce: (truths: AnyArray, axis: number | undefined) => Operand,
): TruthReduction<Whole> {
  const reduceAxis = (x: AnyArray, axis: number | undefined) =>
    inOwnPass(x, verb, dtype, (y) =>
      isPlainDense(y)
        ? tallied(verb, y, axis, tally, dtype)[0]
        : reduce(y.dtype === "bool" ? y : notEqual(y, 0), axis),
    );
  return strict(`${verb}(x, axis, { keepDims })`, (x: Operand, axes?: Axes, options?: ReduceOptions) => {
    const result = reduceOver(verb, operand(verb, x), axes, options?.keepDims, reduceAxis);
    if (dtype !== "bool" || !isNumberLike(result)) return result;
    return typeof result === "number" ? result !== 0 : Object.assign(result, { isBoolean: true });
  }) as TruthReduction<Whole>;
}

/** `ofNone` gives the answer for no elements, which an extreme does not have. */
function deciding(
  verb: string,
  tally: Tally,
  extreme: typeof max,
  ofNone: typeof sum,
): TruthReduction<boolean> {
  return ofTruths(verb, tally, "bool", (truths, axis) => {
    if ((axis === undefined ? sizeOf(truths.shape) : truths.shape[axis]) > 0) return extreme(truths, axis);
    return notEqual(ofNone(truths, axis), 0);
  });
}

/**
 * Whether some element is not 0: a boolean, or a `bool` array if an axis is left.
 * @example
 * any(greater(dense([1, 5]), 3)); // => true
 * toArray(any(dense([[0, 0], [0, 2]]), 1)); // => [0, 1]
 */
export const any: TruthReduction<boolean> = /* @__PURE__ */ deciding("any", ANY, max, sum);

/**
 * Whether no element is 0, which holds if there are none.
 * @example
 * all(greater(dense([1, 5]), 3)); // => false
 */
export const all: TruthReduction<boolean> = /* @__PURE__ */ deciding("all", ALL, min, prod);

/**
 * How many elements are not 0, as `int32`.
 * @example
 * countNonzero(dense([0, 3, NaN])); // => 2
 */
export const countNonzero: TruthReduction<number> = /* @__PURE__ */ ofTruths(
  "countNonzero",
  COUNT,
  "int32",
  sum,
);
