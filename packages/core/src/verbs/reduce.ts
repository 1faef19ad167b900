import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  checkShape,
  type DerivativeVerbs,
  dtypeOf,
  type Fold,
  floating,
  isNumberLike,
  linear,
  type Operand,
  type Result,
  type Shape,
  shapeOf,
  sizeOf,
  strict,
  summable,
  unchanged,
} from "../protocol";
import * as scalar from "../scalar/instructions";
import { reduceStandard } from "../standard/reduce";
import { sumStandard } from "../standard/sum";
import { checkBroadcast, reshape } from "./layout";
import {
  fromSlopes,
  type IndexReduction,
  type Reduction,
  type ReductionStep,
  reduction,
  withAxis,
} from "./reduction";

/** `dy` repeated over the shape of `x`: lazily if it is one number, and only over any `support`. */
export function spread(
  dy: Operand,
  x: Operand,
  shape: Shape,
  verbs: DerivativeVerbs,
  support?: AnyArray,
): Operand {
  const dtype = floating(dtypeOf(x));
  // A traced number would take the dtype of the support, which may be narrower.
  if (support && typeof dy !== "number")
    return verbs.mul(support, isNumberLike(dy) ? verbs.astype(dy, dtype) : dy);
  return isNumberLike(dy) ? verbs.fill(dy, shape, dtype) : verbs.broadcastTo(dy, shape);
}

function adding(name: Fold["name"], gives: Fold["gives"]): Reduction {
  const derivative = linear<[AnyArray], [number | undefined]>(
    (dy, { operands: [x], params: [axis] }, _, verbs, support) => {
      const shape = shapeOf(x);
      const share = gives === "mean" ? verbs.div(dy, axis === undefined ? sizeOf(shape) : shape[axis]) : dy;
      return spread(withAxis(share, shape, axis), x, shape, verbs, support);
    },
  );
  const fold = { name, combine: scalar.add, identity: 0, gives };
  return reduction(fold, gives === "mean" ? floating : summable, sumStandard, derivative);
}

/**
 * The sum; 0 if there are no elements. `axis` is a number, a list, or left out for all.
 * @example
 * sum(dense([[1, 2], [3, 4]])); // => 10
 * toArray(sum(dense([[1, 2], [3, 4]]), 0)); // => [4, 6]
 * toArray(sum(dense([[1, 2], [3, 4]]), -1, { keepDims: true })); // => [[3], [7]]
 */
export const sum: Reduction = /* @__PURE__ */ adding("sum", "total");

/**
 * The mean; NaN if there are no elements.
 * @example
 * toArray(mean(dense([[1, 2], [3, 6]]), 0)); // => [2, 4]
 */
export const mean: Reduction = /* @__PURE__ */ adding("mean", "mean");

/**
 * For each element, the product of the others along the axis. Dividing the whole product by the element would fail
 * at zeros, and where that product underflows or overflows. So this pairs the two halves, and recurs on the pairs.
 */
function productsOfOthers(x: AnyArray, axis: number, verbs: DerivativeVerbs): AnyArray {
  const { concat, fill, mul, slice } = verbs;
  const length = x.shape[axis];
  const ones = (count: number) => fill(1, x.shape.with(axis, count), x.dtype);
  if (length < 2) return ones(length);
  const half = Math.ceil(length / 2);
  const first = slice(x, axis, 0, half);
  const second = concat([slice(x, axis, half), ones(length % 2)], axis);
  const otherPairs = productsOfOthers(mul(first, second) as AnyArray, axis, verbs);
  return slice(concat([mul(otherPairs, second), mul(otherPairs, first)], axis), axis, 0, length);
}

function multiplying(): Reduction {
  const derivative = fromSlopes<ReductionStep>(({ operands: [x], params: [axis] }, verbs) => {
    const shape = shapeOf(x);
    if (shape.length === 0) return 1;
    const factors = verbs.astype(axis === undefined ? reshape(x, [sizeOf(shape)]) : x, floating(x.dtype));
    return reshape(productsOfOthers(factors, axis ?? 0, verbs), shape);
  });
  return reduction(
    { name: "prod", combine: scalar.mul, identity: 1, gives: "total" },
    summable,
    reduceStandard,
    derivative,
  );
}

/**
 * The product; 1 if there are no elements.
 * @example
 * prod(dense([2, 3, 4])); // => 24
 */
export const prod: Reduction = /* @__PURE__ */ multiplying();

/** Elements that tie share the slope equally. */
function slopesOfExtreme(
  { operands: [x], params: [axis], value }: ReductionStep,
  verbs: DerivativeVerbs,
): Operand {
  const shape = shapeOf(x);
  if (shape.length === 0) return 1;
  const winners = verbs.astype(verbs.equal(x, withAxis(value, shape, axis)), floating(x.dtype));
  return verbs.div(winners, withAxis(verbs.sum(winners, axis), shape, axis));
}

function choosing<F>(name: Fold["name"], identity: number, gives: Fold["gives"]): F {
  const fold = { name, combine: identity < 0 ? scalar.maximum : scalar.minimum, identity, gives };
  if (gives === "position") return reduction(fold, () => "int32", reduceStandard, "flat");
  return reduction(fold, unchanged, reduceStandard, fromSlopes(slopesOfExtreme));
}

/**
 * The largest element, or NaN if there is one. No elements is a `shape` error.
 * @example
 * toArray(max(dense([[1, 5], [3, 2]]), 1)); // => [5, 3]
 */
export const max: Reduction = /* @__PURE__ */ choosing("max", -Infinity, "total");

/**
 * The smallest element, or NaN if there is one. No elements is a `shape` error.
 * @example
 * toArray(min(dense([[1, 5], [3, 2]]), 1)); // => [1, 2]
 */
export const min: Reduction = /* @__PURE__ */ choosing("min", Infinity, "total");

/**
 * The index of the first NaN, or else of the first maximum. With no axis it is the row-major position.
 * @example
 * toArray(argmax(dense([[1, 9], [7, 7]]), 1)); // => [1, 0]
 */
export const argmax: IndexReduction = /* @__PURE__ */ choosing("argmax", -Infinity, "position");

/**
 * As `argmax`, for the minimum.
 * @example
 * argmin(dense([5, 2, 2])); // => 1
 */
export const argmin: IndexReduction = /* @__PURE__ */ choosing("argmin", Infinity, "position");

/**
 * The adjoint of broadcasting: sums `x` down to a shape that broadcasts to its own. With nothing to sum, it is
 * a view as `reshape` is.
 * @example
 * toArray(sumTo(dense([[1, 2], [3, 4]]), [2, 1])); // => [[3], [7]]
 */
export const sumTo = /* @__PURE__ */ strict(
  "sumTo(x, shape)",
  <X extends Operand>(given: X, wanted: Shape): Result<X> => {
    let x = operand("sumTo", given);
    const shape = checkShape("sumTo", wanted);
    const from = checkBroadcast("sumTo", shape, x.shape);
    const extra = from.length - shape.length;
    const axes = [...from.keys()].filter((axis) => from[axis] !== (shape[axis - extra] ?? 1));
    // Each run of neighbouring axes is one sum, which needs no transpose.
    while (axes.length > 0) {
      const run = axes.splice(0, axes.findLastIndex((axis, i) => axis === axes[0] + i) + 1);
      x = sum(x, run, { keepDims: true });
    }
    return reshape(x, shape) as Result<X>;
  },
);
