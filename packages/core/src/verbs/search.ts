import { arrayFrom, type NestedNumbers } from "../create/dense";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type BatchRule,
  type Dense,
  fail,
  type HostArray,
  type Operand,
  type Placed,
  type Plain,
  type Primitive,
  type Result,
  rerun,
  showList,
  sizeOf,
  strict,
} from "../protocol";
import { isinStandard, nonzeroStandard, searchsortedStandard, uniqueStandard } from "../standard/search";
import { checkChoice } from "./arguments";
import { beside, constant, valuesOf } from "./composite";
import { astype } from "./convert";
import { take } from "./gather";
import { stack } from "./join";
import { reshape } from "./layout";
import type { Found } from "./sort";

type Pair = [AnyArray, AnyArray];
type Values = AnyArray | NestedNumbers;

/** Values to compare with the elements of `x`. Plain numbers are rounded as those were. */
function valuesBeside(verb: string, values: Values, x: AnyArray): AnyArray {
  const array = arrayFrom(verb, values, undefined);
  const arePlain = typeof values === "number" || Array.isArray(values);
  return arePlain ? beside(x, x.dtype === "float32" ? astype(array, x.dtype) : array) : array;
}

/** All items are looked up at once, unless each has a table of its own as this operand. */
function batchLookUp(table: number): BatchRule {
  return ({ operands, isBatched, size, call }) => {
    if (!isBatched[table]) return rerun(call, operands);
    if (size === 0) return astype(constant([0, ...call.shape], call.dtype, 0), call.dtype);
    const item = (i: number) => operands.map((x, j) => (isBatched[j] ? take(x as AnyArray, i, 0) : x));
    return astype(stack(Array.from({ length: size }, (_, i) => rerun(call, item(i)))), call.dtype);
  };
}

const SEARCH_SORTED: Primitive<Pair, [takesEqual: boolean]> = {
  name: "searchsorted",
  run: (sorted: AnyArray, x: Operand, takesEqual: boolean) =>
    apply(SEARCH_SORTED, [sorted, operand("searchsorted", x)], [takesEqual]),
  infer([sorted, { shape }]) {
    if (sorted.shape.length !== 1)
      fail("shape", "searchsorted", `expected a sorted vector, got ${showList(sorted.shape)}`);
    return { shape, dtype: "int32" };
  },
  host: searchsortedStandard,
  derivative: "flat",
  batch: /* @__PURE__ */ batchLookUp(0),
  givesNumber: true,
};

export interface SearchOptions {
  /** Whether a value goes before the elements that equal it, which is the default, or after them. */
  readonly side?: "left" | "right" | undefined;
}

export interface SearchSorted {
  <S extends AnyArray>(sorted: S, value: number, options?: SearchOptions): Placed<Plain<S>, number>;
  <S extends AnyArray, X extends AnyArray>(
    sorted: S,
    values: X,
    options?: SearchOptions,
  ): Result<Plain<S | X>>;
  <S extends AnyArray>(sorted: S, values: NestedNumbers, options?: SearchOptions): Found<S>;
}

/**
 * For each value, the index at which it would go into an ascending vector, as `int32`. NaN counts as the largest.
 * @example
 * toArray(searchsorted(dense([1, 3, 3, 7]), dense([3, 9]))); // => [1, 4]
 * searchsorted(dense([1, 3, 3, 7]), 3, { side: "right" }); // => 3
 */
export const searchsorted = /* @__PURE__ */ strict(
  "searchsorted(sorted, values, { side })",
  (given: AnyArray, values: Values, options?: SearchOptions) => {
    const verb = "searchsorted";
    const sorted = operand(verb, given);
    const side = checkChoice(verb, "side", options?.side, ["left", "right"]);
    return apply(SEARCH_SORTED, [sorted, valuesBeside(verb, values, sorted)], [side === "right"]);
  },
) as SearchSorted;

/**
 * Whether each element of `x` equals one of `values`, as `bool`. NaN equals nothing. A sparse array stays sparse unless 0
 * is among them.
 * @example
 * toArray(isin(dense([1, 2, 3]), [3, 1])); // => [1, 0, 1]
 */
export const isin = /* @__PURE__ */ strict(
  "isin(x, values)",
  <X extends Operand>(given: X, values: Values): Result<Plain<X>> => {
    const x = operand("isin", given);
    return apply(IS_IN, [x, valuesBeside("isin", values, x)], []);
  },
);

const IS_IN: Primitive<Pair, []> = {
  name: "isin",
  run: isin,
  infer: ([{ shape }]) => ({ shape, dtype: "bool" }),
  host: isinStandard,
  derivative: "flat",
  batch: /* @__PURE__ */ batchLookUp(1),
};

export interface Unique<X> {
  /** The distinct values, ascending. */
  readonly values: Result<X>;
  /** The row-major position at which each first appears. */
  readonly indices: Dense<Int32Array>;
  /** For each element, the index of its value, in the shape of `x`. */
  readonly inverse: X extends Dense ? Dense<Int32Array> : HostArray;
  readonly counts: Dense<Int32Array>;
}

/**
 * The distinct elements, with where and how often they appear. Each NaN is distinct. It cannot run under `jit` or `vmap`.
 * @example
 * const { values, inverse, counts } = unique(dense([7, 2, 7]));
 * toArray(values); // => [2, 7]
 * toArray(inverse); // => [1, 0, 1]
 * toArray(counts); // => [1, 2]
 */
export const unique = /* @__PURE__ */ strict("unique(x)", <X extends AnyArray>(given: X): Unique<X> => {
  const x = operand("unique", given);
  const found = uniqueStandard("unique", valuesOf("unique", x, "sort, or call it outside"));
  return { values: take(reshape(x, [sizeOf(x.shape)]), found.indices, 0), ...found } as Unique<X>;
});

/**
 * The indices of the elements that are not 0, in row-major order, as an `int32` vector for each axis. It cannot run under
 * `jit` or `vmap`.
 * @example
 * nonzero(dense([[0, 5], [6, 0]])).map(toArray); // => [[0, 1], [1, 0]]
 */
export const nonzero = /* @__PURE__ */ strict("nonzero(x)", (given: AnyArray): Dense<Int32Array>[] => {
  const x = operand("nonzero", given);
  if (x.shape.length === 0) fail("shape", "nonzero", "an array with no axes has no indices");
  return nonzeroStandard("nonzero", valuesOf("nonzero", x, "where(condition, a, b), or call it outside"));
});
