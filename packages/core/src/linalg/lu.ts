// LU factorisation with partial pivoting, in float64 whatever the input.
import { subtractProduct } from "../kernels/product/dense";
import { type Matrix, matrixIn, partOf } from "../kernels/product/matrix";
import type { Storage } from "../protocol";
import { exponentOf, NO_EXPONENT, scaleFor, timesPowerOfTwo, type Wide, wideProduct } from "./scaling";
import { substitute } from "./substitute";

/** `L·U` is the matrix with elements `a[order[i], j] / 2^(rowScales[order[i]] + columnScales[j])`. */
export interface Factors {
  n: number;
  /** `U`, and below its diagonal `L`, whose own diagonal is ones. A pivot of 0 is stored as 1. */
  readonly lu: Float64Array;
  readonly order: Int32Array;
  readonly rowScales: Int32Array;
  readonly columnScales: Int32Array;
  /** The sign of `order`. */
  sign: number;
  /** The first column whose pivot was 0, or −1. */
  zeroPivot: number;
  /** Two vectors of scratch. */
  readonly left: Float64Array;
  readonly right: Float64Array;
}

/** Up to this size, allocating costs more than factorising, so one set of arrays is reused. */
const SMALL = 24;
/** Columns are eliminated by loops in panels this wide; wider ones are halved. */
const PANEL = 8;
const TINY_COLUMN = 2 ** -4;

let small: Factors | undefined;

function emptyFactors(n: number): Factors {
  const ints = new Int32Array(3 * n);
  const floats = new Float64Array(n * n + 2 * n);
  const [order, rowScales, columnScales] = [0, n, 2 * n].map((at) => ints.subarray(at, at + n));
  const [left, right, lu] = [floats.subarray(0, n), floats.subarray(n, 2 * n), floats.subarray(2 * n)];
  return { n, lu, order, rowScales, columnScales, sign: 1, zeroPivot: -1, left, right };
}

/** Fills `lu` with `a`, scaled so that each row's largest element is about 1, and no column's is tiny. */
function equilibrate(factors: Factors, a: Storage, at: number): void {
  const { n, lu, order, rowScales, columnScales, left: columnSizes } = factors;
  for (let j = 0; j < n; j++) columnSizes[j] = columnScales[j] = 0;
  for (let i = 0, row = 0; i < n; i++, row += n) {
    let largest = 0;
    for (let j = 0; j < n; j++) {
      const size = Math.abs(a[at + row + j]);
      if (size > largest) largest = size;
    }
    rowScales[i] = scaleFor(exponentOf(largest));
    order[i] = i;
    const factor = timesPowerOfTwo(1, -rowScales[i]);
    for (let j = 0; j < n; j++) {
      const value = a[at + row + j] * factor;
      lu[row + j] = value;
      columnSizes[j] += Math.abs(value);
    }
  }
  for (let j = 0; j < n; j++) if (columnSizes[j] < TINY_COLUMN) rescaleColumn(factors, a, at + j, j);
}

/** Scales a column from its elements in `a`, as those in `lu` may have underflowed. */
function rescaleColumn(
  { n, lu, rowScales, columnScales }: Factors,
  a: Storage,
  top: number,
  j: number,
): void {
  let largest = NO_EXPONENT;
  for (let i = 0; i < n; i++) largest = Math.max(largest, exponentOf(a[top + i * n]) - rowScales[i]);
  columnScales[j] = scaleFor(largest);
  for (let i = 0; i < n; i++)
    lu[i * n + j] = timesPowerOfTwo(a[top + i * n], -rowScales[i] - columnScales[j]);
}

/** Swaps the row with the largest element of column `j`, or with a NaN there, into row `j`. */
function pivot(factors: Factors, j: number): void {
  const { n, lu, order } = factors;
  let best = j;
  let largest = 0;
  for (let i = j; i < n; i++) {
    const size = Math.abs(lu[i * n + j]);
    if (size > largest || Number.isNaN(size)) {
      best = i;
      largest = size;
    }
  }
  if (largest === 0) {
    lu[j * n + j] = 1;
    if (factors.zeroPivot < 0) factors.zeroPivot = j;
  }
  if (best === j) return;
  for (let p = j * n, q = best * n, end = p + n; p < end; p++, q++) {
    const held = lu[p];
    lu[p] = lu[q];
    lu[q] = held;
  }
  const held = order[j];
  order[j] = order[best];
  order[best] = held;
  factors.sign = -factors.sign;
}

/** Eliminates the columns from `start` to `end`, which the earlier ones have already updated. */
function eliminate(factors: Factors, start: number, end: number): void {
  const { n, lu } = factors;
  if (end - start > PANEL && n > SMALL) {
    const half = Math.ceil((end - start) / 2 / PANEL) * PANEL;
    const rest = end - start - half;
    const corner: Matrix = matrixIn(lu, start * (n + 1), n);
    eliminate(factors, start, start + half);
    substitute(corner, partOf(corner, 0, half), half, rest, true, true);
    subtractProduct(
      partOf(corner, half, half),
      partOf(corner, half, 0),
      partOf(corner, 0, half),
      n - start - half,
      rest,
      half,
    );
    eliminate(factors, start + half, end);
    return;
  }
  for (let j = start; j < end; j++) {
    pivot(factors, j);
    const top = j * n;
    for (let row = top + n; row < n * n; row += n) {
      const multiplier = lu[row + j] / lu[top + j];
      lu[row + j] = multiplier;
      for (let column = j + 1; column < end; column++) lu[row + column] -= multiplier * lu[top + column];
    }
  }
}

/** Factorises the matrix that starts at `a[at]`. The factors are valid until the next call. */
export function factorise(a: Storage, at: number, n: number): Factors {
  small ??= emptyFactors(SMALL);
  const factors = n > SMALL ? emptyFactors(n) : small;
  factors.n = n;
  factors.sign = 1;
  factors.zeroPivot = -1;
  equilibrate(factors, a, at);
  eliminate(factors, 0, n);
  return factors;
}

/** The determinant, with any pivot of 0 counted as 1. */
export function pivotProduct({ n, lu, rowScales, columnScales, sign }: Factors): Wide {
  let exponent = 0;
  for (let i = 0; i < n; i++) exponent += rowScales[i] + columnScales[i];
  return wideProduct(lu, n, n + 1, { mantissa: sign, exponent });
}
