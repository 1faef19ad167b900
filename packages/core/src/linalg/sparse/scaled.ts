// Scaling of rows and columns by powers of two, which is exact. Pivots are chosen, and singularity is judged, after it.
import { exponentOf, scaleFor, timesPowerOfTwo } from "../scaling";
import type { SparseFactors, SparseMatrix } from "./matrix";

/** A matrix, with the factors by which the rows and columns of another were multiplied to give it. */
export interface Scaled extends SparseMatrix {
  readonly rowScales: Float64Array;
  readonly columnScales: Float64Array;
}

/** A scaled matrix and its factors. */
export interface Factored {
  readonly scaled: Scaled;
  readonly factors: SparseFactors;
  /** The least magnitude of a pivot, or 0 if that is not known. */
  readonly smallestPivot: number;
}

const MAX_EXPONENT = 1000;
/** A column whose magnitudes add up to this much, once the rows are scaled, is left as it is. */
const LARGE_ENOUGH = 1 / 4;

/** The power of two that brings `size` to between 1 and 2, as far as a number can. */
export function reciprocalScale(size: number): number {
  // Rump's way to the leading bit of a number (2009) is several times quicker than reading its exponent.
  const spread = size * (2 ** 52 + 1);
  if (size > 1e-280 && size < 1e280) return 1 / (spread - spread * (1 - 2 ** -53));
  return timesPowerOfTwo(1, -Math.max(scaleFor(exponentOf(Math.min(size, Number.MAX_VALUE))), -MAX_EXPONENT));
}

export function scaledBy(a: SparseMatrix, rowScales: Float64Array, columnScales: Float64Array): Scaled {
  const { n, starts, columns } = a;
  const values = new Float64Array(columns.length);
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++)
      values[e] = a.values[e] * rowScales[row] * columnScales[columns[e]];
  }
  return { n, starts, columns, values, rowScales, columnScales };
}

/** The matrix with the magnitudes in each row adding up to about 1, and then with no column tiny. */
export function equilibrated(a: SparseMatrix): Scaled {
  const { n, starts, columns } = a;
  const values = new Float64Array(columns.length);
  const rowScales = new Float64Array(n);
  const columnScales = new Float64Array(n);
  for (let row = 0; row < n; row++) {
    const end = starts[row + 1];
    let sum = 0;
    for (let e = starts[row]; e < end; e++) sum += Math.abs(a.values[e]);
    const scale = reciprocalScale(sum);
    rowScales[row] = scale;
    for (let e = starts[row]; e < end; e++) {
      values[e] = a.values[e] * scale;
      columnScales[columns[e]] += Math.abs(values[e]);
    }
  }
  let isDone = true;
  for (let column = 0; column < n; column++) {
    const isTiny = columnScales[column] < LARGE_ENOUGH;
    columnScales[column] = isTiny ? reciprocalScale(columnScales[column]) : 1;
    if (isTiny) isDone = false;
  }
  for (let e = 0; !isDone && e < values.length; e++) values[e] *= columnScales[columns[e]];
  return { n, starts, columns, values, rowScales, columnScales };
}

/** The factors of the matrix that `scaled` came from. */
export function unscaled({ scaled, factors }: Factored): SparseFactors {
  const { n, starts, columns, rowScales, columnScales } = scaled;
  return {
    solve(x, transposed) {
      const [before, after] = transposed ? [columnScales, rowScales] : [rowScales, columnScales];
      for (let i = 0; i < n; i++) x[i] *= before[i];
      factors.solve(x, transposed);
      for (let i = 0; i < n; i++) x[i] *= after[i];
    },
    determinant() {
      let { mantissa, exponent } = factors.determinant();
      for (let i = 0; i < n; i++) {
        mantissa *= Math.sign(rowScales[i]);
        exponent -= exponentOf(rowScales[i]) + exponentOf(columnScales[i]);
      }
      return { mantissa, exponent };
    },
    inverseAtEntries: () =>
      scaledBy({ n, starts, columns, values: factors.inverseAtEntries() }, rowScales, columnScales).values,
  };
}
