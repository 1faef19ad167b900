import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  checkAxis,
  type Dense,
  fail,
  MAX_STORED,
  type Placed,
  type Plain,
  type Primitive,
  type Result,
  strict,
} from "../protocol";
import { argsortStandard, sortStandard } from "../standard/sort";
import { checkAxisBeforeOptions, checkFlag, checkInteger } from "./arguments";
import { takeAlongAxis } from "./take-along";

export interface SortOptions {
  /** Whether the largest comes first. Equal elements keep their order either way. */
  readonly descending?: boolean | undefined;
}

/** The `int32` indices that a verb finds in arrays of type `X`. They have no derivative, so under `grad` alone they are plain. */
export type Found<X> = Placed<Plain<X>, Dense<Int32Array>>;

function sorted(x: AnyArray, axis: number, descending: boolean): AnyArray {
  return apply(SORT, [x], [axis, descending]);
}

const SORT: Primitive<[AnyArray], [axis: number, descending: boolean]> = {
  name: "sort",
  run: sorted,
  infer: ([{ shape, dtype }]) => ({ shape, dtype }),
  host: sortStandard,
  derivative: "composite",
  composite: ([x], [axis, descending]) => takeAlongAxis(x, leading(x, axis, descending, x.shape[axis]), axis),
  batch: "axis",
};

/** The first `count` indices of each lane's sorted order. */
function leading(x: AnyArray, axis: number, descending: boolean, count: number): AnyArray {
  return apply(ARGSORT, [x], [axis, descending, count]);
}

const ARGSORT: Primitive<[AnyArray], [axis: number, descending: boolean, count: number]> = {
  name: "argsort",
  run: leading,
  infer([{ shape }], [axis, , count]) {
    if (shape[axis] > MAX_STORED)
      fail("limit", "argsort", `indices into an axis of length ${shape[axis]} do not fit int32`);
    return { shape: shape.with(axis, count), dtype: "int32" };
  },
  host: argsortStandard,
  derivative: "flat",
  batch: "axis",
};

/**
 * A copy that is sorted along an axis, by default the last. NaN counts as the largest. A sparse array stays sparse.
 * @example
 * toArray(sort(dense([3, NaN, -1]))); // => [-1, 3, NaN]
 * toArray(sort(dense([[1, 4], [2, 3]]), 0, { descending: true })); // => [[2, 4], [1, 3]]
 */
export const sort = /* @__PURE__ */ strict(
  "sort(x, axis, { descending })",
  <X extends AnyArray>(given: X, along = -1, options?: SortOptions): Result<X> => {
    const x = operand("sort", given);
    return sorted(
      x,
      checkAxisBeforeOptions("sort", along, x.shape.length),
      checkFlag("sort", "descending", options?.descending),
    ) as Result<X>;
  },
);

/**
 * The indices that sort `x` along an axis, by default the last. Equal elements keep their order.
 * @example
 * toArray(argsort(dense([3, 1, 3, 2]))); // => [1, 3, 0, 2]
 */
export const argsort = /* @__PURE__ */ strict(
  "argsort(x, axis, { descending })",
  <X extends AnyArray>(given: X, along = -1, options?: SortOptions): Found<X> => {
    const x = operand("argsort", given);
    const axis = checkAxisBeforeOptions("argsort", along, x.shape.length);
    return leading(
      x,
      axis,
      checkFlag("argsort", "descending", options?.descending),
      x.shape[axis],
    ) as Found<X>;
  },
);

/**
 * The `k` largest elements along an axis, by default the last, and their indices. The largest comes first, and of equal
 * ones the first. It costs one pass over the entries for a small `k`.
 * @example
 * const { values, indices } = topK(dense([5, 9, 1, 9]), 3);
 * toArray(values); // => [9, 9, 5]
 * toArray(indices); // => [1, 3, 0]
 */
export const topK = /* @__PURE__ */ strict(
  "topK(x, k, axis)",
  <X extends AnyArray>(given: X, k: number, along = -1): { values: Result<X>; indices: Found<X> } => {
    const x = operand("topK", given);
    const axis = checkAxis("topK", along, x.shape.length);
    if (checkInteger("topK", "k", k, 0) > x.shape[axis])
      fail("bounds", "topK", `k is ${k}, but the axis has length ${x.shape[axis]}`);
    const indices = leading(x, axis, true, k);
    return { values: takeAlongAxis(x, indices, axis) as Result<X>, indices: indices as Found<X> };
  },
);
