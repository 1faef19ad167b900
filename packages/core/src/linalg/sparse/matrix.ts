// The form in which the direct solvers take a square matrix, and the form in which they give its factors.
import type { BandedFields, Sparse } from "../../protocol";
import { rowsOf } from "../../standard/pattern";
import { bandStarts, isBanded } from "../banded/bands";
import type { Wide } from "../scaling";

/** Row `i` has the entries from `starts[i]` to `starts[i + 1]`. */
export interface Pattern {
  readonly n: number;
  readonly starts: Int32Array;
  readonly columns: Int32Array;
}

/** A square matrix by rows, each with ascending columns. */
export interface SparseMatrix extends Pattern {
  readonly values: Float64Array;
}

/** The factors of a regular matrix `A`. */
export interface SparseFactors {
  /** Replaces the vector `x` by `A⁻¹·x`, or by `A⁻ᵀ·x`. */
  solve(x: Float64Array, transposed: boolean): void;
  determinant(): Wide;
  /** The elements of `A⁻ᵀ` where `A` has its entries, for about twice the work of factorising. */
  inverseAtEntries(): Float64Array;
}

function matrixOfBands(x: BandedFields): SparseMatrix {
  const [n] = x.shape;
  const starts = new Int32Array(n + 1);
  const columns = new Int32Array(x.values.length);
  const values = new Float64Array(columns.length);
  const firsts = bandStarts(x.shape, x.offsets);
  for (let row = 0, e = 0; row < n; row++) {
    for (let band = 0; band < x.offsets.length; band++) {
      const column = row + x.offsets[band];
      if (column < 0 || column >= n) continue;
      columns[e] = column;
      values[e++] = x.values[firsts[band] + Math.min(row, column)];
    }
    starts[row + 1] = e;
  }
  return { n, starts, columns, values };
}

/** The matrix in float64, which may share its values; `undefined` if it is seen to have an empty row. */
export function matrixOf(x: Sparse | BandedFields): SparseMatrix | undefined {
  if (isBanded(x)) return matrixOfBands(x);
  const [n] = x.shape;
  const { used, starts, indices } = rowsOf(x);
  const values = x.dtype === "float64" ? (x.values as Float64Array) : new Float64Array(x.values);
  return used.length === n ? { n, starts, columns: indices, values } : undefined;
}

/** Where each of `count` groups starts, once items with these `keys` are sorted by key; and where the last ends. */
export function groupStarts(keys: Int32Array, count: number): Int32Array {
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < keys.length; i++) starts[keys[i] + 1]++;
  for (let key = 0; key < count; key++) starts[key + 1] += starts[key];
  return starts;
}

export function transposedPattern({ n, starts, columns }: Pattern): Pattern {
  const transposed = { n, starts: groupStarts(columns, n), columns: new Int32Array(columns.length) };
  const next = transposed.starts.slice();
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) transposed.columns[next[columns[e]]++] = row;
  }
  return transposed;
}

/** How far the entries reach below the diagonal and above it. */
export function bandwidthsOf({ n, starts, columns }: Pattern): [below: number, above: number] {
  let below = 0;
  let above = 0;
  for (let row = 0; row < n; row++) {
    if (starts[row] === starts[row + 1]) continue;
    below = Math.max(below, row - columns[starts[row]]);
    above = Math.max(above, columns[starts[row + 1] - 1] - row);
  }
  return [below, above];
}

/** Whether a pattern is symmetric, and any `values` on it too. */
export function isSymmetric({ n, starts, columns }: Pattern, values?: Float64Array): boolean {
  // Going down the rows meets the entries of each column in the order in which its mirror row lists them.
  const next = starts.slice();
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const mirror = next[columns[e]]++;
      if (mirror >= starts[columns[e] + 1] || columns[mirror] !== row || values?.[mirror] !== values?.[e])
        return false;
    }
  }
  return true;
}

export function diagonalOf({ n, starts, columns, values }: SparseMatrix): Float64Array {
  const diagonal = new Float64Array(n);
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) if (columns[e] === row) diagonal[row] = values[e];
  }
  return diagonal;
}

/** `0, 1, …, n − 1`. */
export function identityOrder(n: number): Int32Array {
  const order = new Int32Array(n);
  for (let i = 0; i < n; i++) order[i] = i;
  return order;
}

/** Values from −1 to 1 that have no pattern in common with any matrix, and are the same each time. */
export function probeVector(n: number): Float64Array {
  const probe = new Float64Array(n);
  for (let i = 0, seed = 1; i < n; i++) {
    seed = (Math.imul(seed, 747796405) + 1) | 0;
    probe[i] = seed / 2 ** 31;
  }
  return probe;
}
