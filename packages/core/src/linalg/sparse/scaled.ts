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

/** The power of two that brings `size` to between 1 and 2, as far as a number can. */
export const reciprocalScale = (size: number): number =>
  timesPowerOfTwo(1, -Math.max(scaleFor(exponentOf(size)), -MAX_EXPONENT));

export function scaledBy(a: SparseMatrix, rowScales: Float64Array, columnScales: Float64Array): Scaled {
  const { n, starts, columns } = a;
  const values = new Float64Array(columns.length);
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++)
      values[e] = a.values[e] * rowScales[row] * columnScales[columns[e]];
  }
  return { n, starts, columns, values, rowScales, columnScales };
}

/** The matrix with the largest element of each row, and then of each column, about 1. */
export function equilibrated(a: SparseMatrix): Scaled {
  const { n, starts, columns, values } = a;
  const rowScales = new Float64Array(n);
  const columnScales = new Float64Array(n);
  for (let row = 0; row < n; row++) {
    let largest = 0;
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      if (Math.abs(values[e]) > largest) largest = Math.abs(values[e]);
    }
    rowScales[row] = reciprocalScale(largest);
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const size = Math.abs(values[e]) * rowScales[row];
      if (size > columnScales[columns[e]]) columnScales[columns[e]] = size;
    }
  }
  for (let column = 0; column < n; column++) columnScales[column] = reciprocalScale(columnScales[column]);
  return scaledBy(a, rowScales, columnScales);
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
