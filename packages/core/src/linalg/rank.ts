// The verbs that count small singular values as 0.
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  castStorage,
  entriesOf,
  fail,
  type HostArray,
  type Placed,
  type Primitive,
  type Result,
  type Sparse,
  sparseFromEntries,
  strict,
  toStandard,
} from "../protocol";
import { isSparse } from "../standard/structure";
import { pseudoInvert, rankOf } from "./dense/spectral";
import { pinvDerivative } from "./derivatives/functions";
import { checkMatrices, diagonalOf, factorEach, finiteDiagonal, forEachMatrixOf } from "./factorisation";

export interface RankOptions {
  /** Singular values up to this times the largest count as 0. By default it is the longer side times the dtype's epsilon. */
  readonly tolerance?: number;
}

function withTolerance<R>(
  primitive: Primitive<[AnyArray], [number]>,
  given: AnyArray,
  options: RankOptions = {},
): R {
  const a = operand(primitive.name, given);
  const [m, n] = checkMatrices(primitive.name, a);
  const { tolerance = Math.max(m, n) * (a.dtype === "float32" ? 2 ** -23 : Number.EPSILON) } = options;
  if (typeof tolerance !== "number" || !(tolerance >= 0))
    fail("dtype", primitive.name, `the tolerance is ${String(tolerance)}; use a number of 0 or more`);
  return apply(primitive, [a], [tolerance]);
}

/** The finite entries of a matrix with at most one in each row and column, whose magnitudes are its singular values. */
function loneEntries(verb: string, array: AnyArray): Sparse | undefined {
  if (array.shape.length > 2 || array.kind === "dense") return undefined;
  const x = toStandard(verb, array);
  if (!isSparse(x)) return undefined;
  const entries = entriesOf(verb, x);
  const { positions, values } = entries;
  const n = x.shape[1];
  const areDistinct = (lines: Float64Array) => lines.sort().every((line, e) => line !== lines[e - 1]);
  const isLone =
    areDistinct(positions.map((p) => Math.floor(p / n))) && areDistinct(positions.map((p) => p % n));
  return isLone && values.every(Number.isFinite) ? entries : undefined;
}

/** The magnitude up to which these singular values count as 0. */
function cutoffOf(values: Iterable<number>, tolerance: number): number {
  let largest = 0;
  for (const value of values) largest = Math.max(largest, Math.abs(value));
  return tolerance * largest;
}

/**
 * The pseudo-inverse of a matrix of any shape and rank, or of each in a stack. Times `b`, it gives the shortest `x` that
 * minimises `‖a·x − b‖`. A matrix with at most one entry in each row and column costs what it stores.
 * @example
 * toArray(pinv(dense([[1, 1], [1, 1]]))); // => [[0.25, 0.25], [0.25, 0.25]]
 */
export const pinv = /* @__PURE__ */ strict(
  "pinv(a, { tolerance })",
  <X extends AnyArray>(a: X, options?: RankOptions): Result<X> => withTolerance(PINV, a, options),
);

const PINV: Primitive<[AnyArray], [number]> = {
  name: "pinv",
  run: (a: AnyArray, tolerance: number) => apply(PINV, [a], [tolerance]),
  infer: ([a]) => forEachMatrixOf(a, a.shape.slice(-2).reverse()),
  host: pinvStandard,
  derivative: pinvDerivative,
  batch: "stacked",
};

function pinvStandard([a]: [AnyArray], [tolerance]: [number], call: Call): HostArray {
  const { verb, dtype, shape } = call;
  const entries = loneEntries(verb, a);
  if (!entries) {
    return factorEach(a, call, 6, (scratch, [matrix, out], m, n) =>
      pseudoInvert(scratch, out, matrix, m, n, tolerance),
    )[0];
  }
  const cutoff = cutoffOf(entries.values, tolerance);
  const inverted = (value: number) => (Math.abs(value) > cutoff ? 1 / value : 0);
  const diagonal = finiteDiagonal(verb, a);
  if (diagonal) return diagonalOf(call, (i) => inverted(diagonal[i]));
  const [n, m] = shape;
  const positions = entries.positions.map((p) => (p % n) * m + Math.floor(p / n));
  return sparseFromEntries(
    dtype,
    shape,
    positions,
    castStorage(verb, Float64Array.from(entries.values, inverted), dtype),
  );
}

/**
 * How many singular values of a matrix are not negligible beside the largest: a number, or an int32 array for a stack.
 * An element that is not finite is a `dtype` error.
 * @example
 * matrixRank(dense([[1, 2], [2, 4]])); // => 1
 * matrixRank(diagonal([1, 0.001]), { tolerance: 0.01 }); // => 1
 */
export const matrixRank = /* @__PURE__ */ strict(
  "matrixRank(a, { tolerance })",
  <X extends AnyArray>(a: X, options?: RankOptions): Placed<X, number> =>
    withTolerance(MATRIX_RANK, a, options),
);

const MATRIX_RANK: Primitive<[AnyArray], [number]> = {
  name: "matrixRank",
  run: (a: AnyArray, tolerance: number) => apply(MATRIX_RANK, [a], [tolerance]),
  infer: ([a]) => forEachMatrixOf(a, [], "int32"),
  host([a], [tolerance], call) {
    const values = loneEntries(call.verb, a)?.values;
    if (values) {
      const cutoff = cutoffOf(values, tolerance);
      return values.filter((value) => Math.abs(value) > cutoff).length;
    }
    return factorEach(a, call, 6, (scratch, [matrix, out], m, n) => {
      out[0] = rankOf(scratch, matrix, m, n, tolerance);
      if (Number.isNaN(out[0])) fail("dtype", call.verb, "a matrix with NaN or an infinity has no rank");
    })[0];
  },
  derivative: "flat",
  batch: "stacked",
  givesNumber: true,
};
