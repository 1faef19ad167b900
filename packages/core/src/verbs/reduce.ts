import { dispatch, dispatchScalar } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { cumsum as cumsumKernel } from "../kernels";
import {
  type AnyArray,
  type Call,
  checkAxis,
  checkShape,
  type DType,
  fail,
  floating,
  type HostArray,
  MAX_STORED,
  type Operand,
  type Plain,
  type ReduceVerb,
  type Result,
  type Scalar,
  type Shape,
  showList,
  sizeOf,
  summable,
  type VerbArgs,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { aroundAxis } from "../standard/positions";
import { reduceStandard } from "../standard/reduce";
import { findsIndex } from "../standard/reduce-entries";
import { checkBroadcast, reshape } from "./layout";

/**
 * With no axis, a reduction gives a number. With one it drops that axis, which for a vector leaves a number too.
 * It costs what the operand stores.
 */
export interface Reduction {
  <X extends Operand>(x: X): Scalar<X>;
  <X extends AnyArray>(x: X, axis: number): Result<X>;
  <X extends AnyArray>(x: X, axis: number | undefined): Result<X> | Scalar<X>;
}

/** As `Reduction`, for indices. They have no derivative, so they are plain even if the operand is traced. */
export interface IndexReduction {
  <X extends Operand>(x: X): Scalar<Plain<X>>;
  <X extends AnyArray>(x: X, axis: number): Result<Plain<X>>;
  <X extends AnyArray>(x: X, axis: number | undefined): Result<Plain<X>> | Scalar<Plain<X>>;
}

function reduction<F>(verb: ReduceVerb, dtypeOf: (dtype: DType) => DType): F {
  const hasEmptyValue = verb === "sum" || verb === "mean" || verb === "prod";
  const run = (given: Operand, along?: number): Operand => {
    const x = operand(verb, given);
    const axis = along === undefined ? undefined : checkAxis(verb, along, x.shape.length);
    const length = axis === undefined ? sizeOf(x.shape) : x.shape[axis];
    const shape = axis === undefined ? [] : x.shape.toSpliced(axis, 1);
    if (length === 0 && !hasEmptyValue) fail("shape", verb, `${showList(x.shape)} has no element to choose`);
    if (length > MAX_STORED && shape.length > 0 && findsIndex(verb)) {
      fail("limit", verb, `indices into an axis of length ${length} do not fit int32`);
    }
    return dispatchScalar(
      {
        verb,
        run,
        args: [x, axis],
        operands: [x],
        shape,
        dtype: dtypeOf(x.dtype),
        fallback: reduceStandard,
      },
      "reduce",
    );
  };
  return run as F;
}

/**
 * The sum; 0 if there are no elements.
 * @example
 * sum(dense([[1, 2], [3, 4]])); // => 10
 * toArray(sum(dense([[1, 2], [3, 4]]), 0)); // => [4, 6]
 */
export const sum: Reduction = /* @__PURE__ */ reduction("sum", summable);

/** The mean; NaN if there are no elements. */
export const mean: Reduction = /* @__PURE__ */ reduction("mean", floating);

/** The product; 1 if there are no elements. */
export const prod: Reduction = /* @__PURE__ */ reduction("prod", summable);

/** The largest element, or NaN if there is one. No elements is a `shape` error. */
export const max: Reduction = /* @__PURE__ */ reduction("max", (dtype) => dtype);

/** The smallest element, or NaN if there is one. No elements is a `shape` error. */
export const min: Reduction = /* @__PURE__ */ reduction("min", (dtype) => dtype);

/**
 * The index of the first NaN, or else of the first maximum. With no axis it is the row-major position.
 * @example
 * toArray(argmax(dense([[1, 9], [7, 7]]), 1)); // => [1, 0]
 */
export const argmax: IndexReduction = /* @__PURE__ */ reduction("argmax", () => "int32");

/** As `argmax`, for the minimum. */
export const argmin: IndexReduction = /* @__PURE__ */ reduction("argmin", () => "int32");

/**
 * Running sums along an axis, or with no axis along all the elements as one vector.
 * @example
 * toArray(cumsum(dense([1, 2, 3]))); // => [1, 3, 6]
 */
export function cumsum<X extends AnyArray>(x: X, axis?: number): Result<X>;
export function cumsum(given: AnyArray, along?: number): Operand {
  const verb = "cumsum";
  const x = along === undefined ? reshape(operand(verb, given), [-1]) : operand(verb, given);
  const axis = checkAxis(verb, along ?? 0, x.shape.length);
  const dtype = summable(x.dtype);
  return dispatch({
    verb,
    run: cumsum,
    args: [x, axis],
    operands: [x],
    shape: x.shape,
    dtype,
    fallback: cumsumStandard,
  });
}

function cumsumStandard([x, axis]: VerbArgs["cumsum"], call: Call<"cumsum">): HostArray {
  const values = elementsIn(call.verb, x, call.dtype);
  const result = resultFor(call);
  cumsumKernel(result.data, values, ...aroundAxis(x.shape, axis));
  return result;
}

/**
 * The adjoint of broadcasting: sums `x` down to a shape that broadcasts to its own. With nothing to sum, it is
 * a view as `reshape` is.
 * @example
 * toArray(sumTo(dense([[1, 2], [3, 4]]), [2, 1])); // => [[3], [7]]
 */
export function sumTo<X extends Operand>(x: X, shape: Shape): Result<X>;
export function sumTo(given: Operand, wanted: Shape): Operand {
  let x = operand("sumTo", given);
  const shape = checkShape("sumTo", wanted);
  const from = checkBroadcast("sumTo", shape, x.shape);
  // A trailing axis keeps the sum an array, and so keeps its dtype.
  if (sizeOf(shape) === 1 && sizeOf(from) !== 1) return reshape(sum(reshape(x, [sizeOf(from), 1]), 0), shape);
  const extra = from.length - shape.length;
  for (let axis = 0, dropped = 0; axis < from.length; axis++) {
    if (from[axis] !== (shape[axis - extra] ?? 1)) x = sum(x, axis - dropped++);
  }
  return reshape(x, shape);
}
