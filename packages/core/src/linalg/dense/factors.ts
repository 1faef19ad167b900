// The factors of a square matrix, by the quickest method that can be trusted with it.
import { type Wide, wideProduct } from "../scaling";
import { balance } from "./balance";
import { copy, fill, isFiniteMatrix, largestMagnitude, normaliseRows, SMALLEST_SQUARE } from "./elements";
import { eliminate, substitute } from "./elimination";
import type { Floats, Scratch } from "./scratch";
import { growthLimit, growthOf, hasSmallInverse, roundingSquares } from "./singular";

/** `L·U` is the matrix with elements `a[order[i], j] / 2^(rows[order[i]] + columns[j])`. */
export interface Factors {
  readonly n: number;
  /** U, and below its diagonal L, whose own diagonal is ones. Where `triangle` is set, that is the only factor. */
  readonly lu: Floats;
  readonly triangle: "upper" | "lower" | undefined;
  readonly order: Floats;
  readonly rows: Floats;
  readonly columns: Floats;
  /** The sign of `order`. */
  readonly sign: number;
  /** Whether the exponents are too large to apply one after the other. */
  readonly isExtreme: boolean;
}

const MAX_MODERATE_EXPONENT = 64;
/** Up to this size, a verdict that the order of the arithmetic could change is left to the plain loops. */
const MAX_RECHECKED = 256;

/** The triangle that holds all that is not 0, if there is one. */
function triangleOf(a: Floats, n: number): Factors["triangle"] {
  if (n > 1 && a[1] !== 0 && a[n] !== 0) return undefined;
  let isUpper = true;
  let isLower = true;
  for (let i = 0; i < n && isUpper; i++) isUpper = largestMagnitude(a, i * n, i) === 0;
  for (let i = n - 1; i >= 0 && isLower && !isUpper; i--)
    isLower = largestMagnitude(a, i * n + i + 1, n - i - 1) === 0;
  return isUpper ? "upper" : isLower ? "lower" : undefined;
}

/** A triangular matrix is its own factor, and is singular only with a 0 on its diagonal. */
export function triangularFactors(
  scratch: Scratch,
  a: Floats,
  n: number,
  triangle: "upper" | "lower",
): Factors | undefined {
  const order = scratch.take(n);
  const rows = fill(scratch.take(n), 0, 0, n);
  const columns = fill(scratch.take(n), 0, 0, n);
  let isExtreme = false;
  for (let i = 0; i < n; i++) {
    const pivot = Math.abs(a[i * n + i]);
    if (pivot === 0) return undefined;
    isExtreme ||= pivot < 1e-100 || pivot > 1e100;
    order[i] = i;
  }
  const lu = isExtreme ? scratch.take(n * n) : a;
  if (isExtreme) balance(scratch, lu, rows, columns, a, n);
  return { n, lu, triangle, order, rows, columns, sign: 1, isExtreme };
}

/** Overwrites `x[n, k]` with (L·U)⁻¹·x, or (L·U)⁻ᵀ·x. */
export function substituteFactors(
  scratch: Scratch,
  x: Floats,
  { n, lu, triangle }: Factors,
  k: number,
  transposed: boolean,
): void {
  substitute(scratch, x, lu, n, k, triangle ?? (transposed ? "upper" : "unitLower"), transposed);
  if (!triangle) substitute(scratch, x, lu, n, k, transposed ? "unitLower" : "upper", transposed);
}

function isWellConditioned(scratch: Scratch, factors: Factors, squares: Floats, dtype: string): boolean {
  const { n } = factors;
  return hasSmallInverse(scratch, n, dtype, (x, transposed) => {
    if (!transposed) substituteFactors(scratch, x, factors, 1, false);
    for (let j = 0; j < n; j++) x[j] *= squares[j] > SMALLEST_SQUARE ? Math.sqrt(squares[j]) : NaN;
    if (transposed) substituteFactors(scratch, x, factors, 1, true);
  });
}

/** The factors of `a` with its rows and columns scaled as well as can be, which settle whether it is singular. */
function balancedFactors(
  scratch: Scratch,
  a: Floats,
  n: number,
  dtype: string,
  lu = scratch.take(n * n),
): Factors | undefined {
  const balanced = scratch.take(n * n);
  const order = scratch.take(n);
  const rows = scratch.take(n);
  const columns = scratch.take(n);
  if (!balance(scratch, balanced, rows, columns, a, n)) return undefined;
  const sign = eliminate(scratch, copy(lu, balanced, n * n), order, n, n);
  const factors: Factors = { n, lu, triangle: undefined, order, rows, columns, sign, isExtreme: true };
  if (!isFiniteMatrix(a, n * n)) {
    fill(lu, NaN, 0, n * n);
    return factors;
  }
  const squares = roundingSquares(scratch, balanced, lu, order, n, dtype);
  const isRegular =
    scratch.blocked && n <= MAX_RECHECKED && squares > 1 / 16 && squares < 16
      ? balancedFactors(scratch.blocked.plain.cleared(), a, n, dtype)
      : squares < 1;
  return isRegular ? factors : undefined;
}

/**
 * The factors of an n×n matrix, or `undefined` if it is singular at the precision of `dtype`. One that is not finite
 * has factors of NaN, unless its zeros alone make it singular. They may lie in `a` or in the scratch.
 */
export function factorise(scratch: Scratch, a: Floats, n: number, dtype: string): Factors | undefined {
  const triangle = triangleOf(a, n);
  if (triangle) return triangularFactors(scratch, a, n, triangle);
  const lu = scratch.take(n * n);
  const rows = scratch.take(n);
  const squares = scratch.take(n);
  if (normaliseRows(scratch, lu, rows, a, n, n, squares)) {
    const order = scratch.take(n);
    const columns = fill(scratch.take(n), 0, 0, n);
    const sign = eliminate(scratch, lu, order, n, n);
    let isExtreme = false;
    for (let i = 0; i < n; i++) isExtreme ||= Math.abs(rows[i]) > MAX_MODERATE_EXPONENT;
    const factors: Factors = { n, lu, triangle, order, rows, columns, sign, isExtreme };
    if (growthOf(squares, lu, n) < growthLimit(dtype) || isWellConditioned(scratch, factors, squares, dtype))
      return factors;
  }
  return balancedFactors(scratch, a, n, dtype, lu);
}

export function pivotProduct({ n, lu, rows, columns, sign }: Factors): Wide {
  let exponent = 0;
  for (let i = 0; i < n; i++) exponent += rows[i] + columns[i];
  return wideProduct(lu, n, n + 1, { mantissa: sign, exponent });
}

/** It is NaN if an element is not finite, and otherwise 0 for a matrix that is singular in float64. */
export function determinant(scratch: Scratch, a: Floats, n: number): Wide {
  const factors = factorise(scratch, a, n, "float64");
  if ((!factors || factors.triangle) && !isFiniteMatrix(a, n * n)) return { mantissa: NaN, exponent: 0 };
  return factors ? pivotProduct(factors) : { mantissa: 0, exponent: 0 };
}
