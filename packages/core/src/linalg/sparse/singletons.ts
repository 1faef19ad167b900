// A row with one entry gives its unknown at once, and the unknown of a column with one entry can wait until last. Removing
// such rows and columns may leave more of them. That solves a triangular matrix whatever the order of its rows and
// columns, and frees others of their fixed values, which often leaves them symmetric.
import { signOf } from "../forms";
import { wideProduct } from "../scaling";
import {
  bandwidthsOf,
  diagonalOf,
  identityOrder,
  type Pattern,
  type SparseFactors,
  type SparseMatrix,
  transposedPattern,
} from "./matrix";

/** Step `s` solves row `rows[s]` for the unknown `columns[s]`. The steps from `start` to `end` must be solved together. */
export interface Steps {
  readonly rows: Int32Array;
  readonly columns: Int32Array;
  readonly start: number;
  readonly end: number;
}

/** Removes lines of one direction that have one entry, and the line that crosses each there. It lists both in order. */
function peel(
  along: Pattern,
  across: Pattern,
  isGone: Uint8Array,
  isCrossGone: Uint8Array,
  found: (line: number, cross: number) => void,
): void {
  const { n, starts, columns } = along;
  const counts = new Int32Array(n);
  const ready = new Int32Array(n);
  let readyCount = 0;
  for (let line = 0; line < n; line++) {
    if (isGone[line]) continue;
    for (let e = starts[line]; e < starts[line + 1]; e++) counts[line] += 1 - isCrossGone[columns[e]];
    if (counts[line] === 1) ready[readyCount++] = line;
  }
  while (readyCount > 0) {
    const line = ready[--readyCount];
    if (counts[line] !== 1) continue;
    let e = starts[line];
    while (isCrossGone[columns[e]]) e++;
    const cross = columns[e];
    isGone[line] = isCrossGone[cross] = 1;
    found(line, cross);
    for (e = across.starts[cross]; e < across.starts[cross + 1]; e++) {
      if (--counts[across.columns[e]] === 1) ready[readyCount++] = across.columns[e];
    }
  }
}

function hasSingleton({ n, starts, columns }: Pattern): boolean {
  const counts = new Int32Array(n);
  for (let e = 0; e < columns.length; e++) counts[columns[e]]++;
  for (let i = 0; i < n; i++) if (counts[i] === 1 || starts[i + 1] - starts[i] === 1) return true;
  return false;
}

/** The steps, or `undefined` if all would have to be solved together. */
export function findSteps(a: SparseMatrix): Steps | undefined {
  if (!hasSingleton(a)) return undefined;
  const { n } = a;
  const [below, above] = bandwidthsOf(a);
  if ((below === 0 || above === 0) && !diagonalOf(a).includes(0)) {
    const order = above === 0 ? identityOrder(n) : identityOrder(n).reverse();
    return { rows: order, columns: order, start: n, end: n };
  }
  const transposed = transposedPattern(a);
  const [rows, columns] = [new Int32Array(n), new Int32Array(n)];
  const [isRowGone, isColumnGone] = [new Uint8Array(n), new Uint8Array(n)];
  let [start, end] = [0, n];
  peel(a, transposed, isRowGone, isColumnGone, (row, column) => {
    rows[start] = row;
    columns[start++] = column;
  });
  peel(transposed, a, isColumnGone, isRowGone, (column, row) => {
    rows[--end] = row;
    columns[end] = column;
  });
  for (let i = 0, row = start, column = start; i < n; i++) {
    if (!isRowGone[i]) rows[row++] = i;
    if (!isColumnGone[i]) columns[column++] = i;
  }
  return { rows, columns, start, end };
}

/** The part of `a` that must be solved together, and where each of its entries is in `a`. */
function coreOf(
  a: SparseMatrix,
  { rows, columns, start, end }: Steps,
): SparseMatrix & { entries: Int32Array } {
  const n = end - start;
  const places = new Int32Array(a.n).fill(-1);
  for (let i = 0; i < n; i++) places[columns[start + i]] = i;
  const starts = new Int32Array(n + 1);
  const all = new Int32Array(n && a.columns.length);
  let count = 0;
  for (let i = 0; i < n; i++) {
    const row = rows[start + i];
    for (let e = a.starts[row]; e < a.starts[row + 1]; e++) if (places[a.columns[e]] >= 0) all[count++] = e;
    starts[i + 1] = count;
  }
  const entries = all.subarray(0, count);
  const values = new Float64Array(count).map((_, e) => a.values[entries[e]]);
  return { n, starts, columns: entries.map((e) => places[a.columns[e]]), values, entries };
}

/** The factors of `a` from those of its core; `undefined` if it is singular. */
export function factorInSteps(
  a: SparseMatrix,
  steps: Steps,
  factorCore: (core: SparseMatrix) => SparseFactors | undefined,
): SparseFactors | undefined {
  const { n, starts, values } = a;
  const { rows, columns, start, end } = steps;
  const isAlone = (step: number) => step < start || step >= end;
  const pivotEntry = (step: number) => a.columns.indexOf(columns[step], starts[rows[step]]);
  const pivots = new Float64Array(n).map((_, step) => (isAlone(step) ? values[pivotEntry(step)] : 1));
  if (pivots.includes(0)) return undefined;
  const core = coreOf(a, steps);
  const inner = core.n > 0 ? factorCore(core) : undefined;
  if (core.n > 0 && !inner) return undefined;

  /** Unknowns that are not yet found are 0 in `x`, so a whole row can be summed. */
  function solveForward(b: Float64Array, x: Float64Array, together: Float64Array): void {
    for (let step = 0; step < n; step++) {
      const row = rows[step];
      let sum = b[row];
      for (let e = starts[row]; e < starts[row + 1]; e++) sum -= values[e] * x[a.columns[e]];
      if (isAlone(step)) x[columns[step]] = sum / pivots[step];
      else together[step - start] = sum;
      if (step !== end - 1 || !inner) continue;
      inner.solve(together, false);
      for (let i = 0; i < core.n; i++) x[columns[start + i]] = together[i];
    }
  }

  function solveTransposed(b: Float64Array, x: Float64Array, together: Float64Array): void {
    for (let step = n - 1; step >= 0; step--) {
      if (step === end - 1 && inner) {
        for (let i = 0; i < core.n; i++) together[i] = b[columns[start + i]];
        inner.solve(together, true);
      }
      const row = rows[step];
      x[row] = isAlone(step) ? b[columns[step]] / pivots[step] : together[step - start];
      for (let e = starts[row]; e < starts[row + 1]; e++) b[a.columns[e]] -= values[e] * x[row];
    }
  }

  return {
    solve(x, transposed) {
      const b = x.slice();
      (transposed ? solveTransposed : solveForward)(b, x.fill(0), new Float64Array(core.n));
    },
    determinant() {
      const { mantissa, exponent } = inner?.determinant() ?? { mantissa: 1, exponent: 0 };
      return wideProduct(pivots, n, 1, { mantissa: mantissa * signOf(rows) * signOf(columns), exponent });
    },
    inverseAtEntries() {
      // The inverse of a block triangular matrix is one too, so its transpose is 0 at entries outside the blocks.
      const result = new Float64Array(values.length);
      for (let step = 0; step < n; step++) if (isAlone(step)) result[pivotEntry(step)] = 1 / pivots[step];
      inner?.inverseAtEntries().forEach((value, e) => {
        result[core.entries[e]] = value;
      });
      return result;
    },
  };
}
