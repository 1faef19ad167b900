// L·U with partial pivoting inside a narrow band. Swapping rows widens U by as much as the band reaches below the diagonal.
import { wideProduct } from "../scaling";
import type { SparseFactors, SparseMatrix } from "../sparse/matrix";

/** Element (i, j) is at `data[i·step + j + below]`: each row starts `below` columns before the diagonal. */
interface Band {
  readonly n: number;
  readonly below: number;
  readonly step: number;
  readonly data: Float64Array;
  /** The row that was swapped with each as its column was eliminated. Earlier multipliers stay where they are. */
  readonly swaps: Int32Array;
  /** How far U reaches above the diagonal. */
  reach: number;
}

function eliminate(band: Band, above: number): boolean {
  const { n, below, step, data, swaps } = band;
  for (let k = 0, end = 0; k < n; k++) {
    const corner = k * (step + 1) + below;
    const rows = Math.min(below, n - 1 - k);
    let best = 0;
    for (let i = 1; i <= rows; i++) {
      if (Math.abs(data[corner + i * step]) > Math.abs(data[corner + best * step])) best = i;
    }
    swaps[k] = k + best;
    end = Math.max(end, Math.min(k + best + above, n - 1));
    const columns = end - k;
    if (columns > band.reach) band.reach = columns;
    for (let j = 0, other = corner + best * step; best > 0 && j <= columns; j++) {
      const held = data[corner + j];
      data[corner + j] = data[other + j];
      data[other + j] = held;
    }
    if (data[corner] === 0) return false;
    for (let i = 1, row = corner + step; i <= rows; i++, row += step) {
      const multiplier = data[row] / data[corner];
      data[row] = multiplier;
      for (let j = 1; j <= columns; j++) data[row + j] -= multiplier * data[corner + j];
    }
  }
  return true;
}

function solve({ n, below, step, data, swaps, reach }: Band, x: Float64Array): void {
  for (let k = 0, corner = below; k < n; k++, corner += step + 1) {
    const value = x[swaps[k]];
    x[swaps[k]] = x[k];
    x[k] = value;
    for (let i = Math.min(below, n - 1 - k); i > 0; i--) x[k + i] -= data[corner + i * step] * value;
  }
  for (let k = n - 1, corner = k * (step + 1) + below; k >= 0; k--, corner -= step + 1) {
    let sum = x[k];
    for (let j = Math.min(reach, n - 1 - k); j > 0; j--) sum -= data[corner + j] * x[k + j];
    x[k] = sum / data[corner];
  }
}

function solveTransposed({ n, below, step, data, swaps, reach }: Band, x: Float64Array): void {
  for (let k = 0, corner = below; k < n; k++, corner += step + 1) {
    x[k] /= data[corner];
    for (let j = Math.min(reach, n - 1 - k); j > 0; j--) x[k + j] -= data[corner + j] * x[k];
  }
  for (let k = n - 1, corner = k * (step + 1) + below; k >= 0; k--, corner -= step + 1) {
    let sum = x[k];
    for (let i = Math.min(below, n - 1 - k); i > 0; i--) sum -= data[corner + i * step] * x[k + i];
    x[k] = x[swaps[k]];
    x[swaps[k]] = sum;
  }
}

/** The factors of a matrix whose entries reach this far `below` and `above` the diagonal; `undefined` at a pivot of 0. */
export function factorBand(
  { n, starts, columns, values }: SparseMatrix,
  below: number,
  above: number,
): Omit<SparseFactors, "inverseAtEntries"> | undefined {
  const step = 2 * below + above;
  const data = new Float64Array(n * (step + 1));
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) data[row * step + columns[e] + below] = values[e];
  }
  const band: Band = { n, below, step, data, swaps: new Int32Array(n), reach: 0 };
  if (!eliminate(band, above)) return undefined;
  return {
    solve: (x, transposed) => (transposed ? solveTransposed : solve)(band, x),
    determinant() {
      const mantissa = band.swaps.reduce((sign, row, k) => (row === k ? sign : -sign), 1);
      return wideProduct(data.subarray(below), n, step + 1, { mantissa, exponent: 0 });
    },
  };
}
