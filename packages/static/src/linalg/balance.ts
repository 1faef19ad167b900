// The last resort for a square system: scale its rows and columns as well as can be done, then measure it.
import { createWorkspace, writeIdentity } from "../data";
import { factor, substitute } from "./elimination";
import { exponentOf, timesPowerOfTwo } from "./scale";

const costSpace = /* @__PURE__ */ createWorkspace();
const ownerSpace = /* @__PURE__ */ createWorkspace();
const slackSpace = /* @__PURE__ */ createWorkspace();
const previousSpace = /* @__PURE__ */ createWorkspace();
const visitedSpace = /* @__PURE__ */ createWorkspace();
const inverseSpace = /* @__PURE__ */ createWorkspace();

/**
 * Finds exponents for the rows and columns that scale every entry below 2, and one entry in each row and column
 * to at least 1. They are the potentials of the Hungarian method, matching rows to columns by largest product.
 * It answers false if zeros allow no matching, so that the matrix is singular whatever its other entries.
 */
function findExponents(rows: number[], columns: number[], a: number[], n: number): boolean {
  const cost = costSpace(n * n);
  for (let p = 0; p < n * n; p++) cost[p] = -exponentOf(a[p]);
  // Column `n` is a stand-in that owns the row being matched.
  const owner = ownerSpace(n + 1);
  const slack = slackSpace(n);
  const previous = previousSpace(n);
  const visited = visitedSpace(n + 1);
  for (let j = 0; j < n; j++) {
    rows[j] = columns[j] = 0;
    owner[j] = -1;
  }
  for (let row = 0; row < n; row++) {
    for (let j = 0; j < n; j++) {
      slack[j] = Infinity;
      visited[j] = 0;
    }
    owner[n] = row;
    let column = n;
    while (owner[column] >= 0) {
      visited[column] = 1;
      const i = owner[column] | 0;
      let least = Infinity;
      let next = n;
      for (let j = 0; j < n; j++) {
        if (visited[j]) continue;
        const reduced = cost[i * n + j] - rows[i] - columns[j];
        if (reduced < slack[j]) {
          slack[j] = reduced;
          previous[j] = column;
        }
        if (slack[j] < least) {
          least = slack[j];
          next = j;
        }
      }
      if (next === n) return false;
      rows[row] += least;
      for (let j = 0; j < n; j++) {
        if (visited[j]) {
          rows[owner[j] | 0] += least;
          columns[j] -= least;
        } else slack[j] -= least;
      }
      column = next;
    }
    for (; column !== n; column = previous[column] | 0) owner[column] = owner[previous[column] | 0];
  }
  return true;
}

/** By how many times its own size the determinant can move, per relative rounding error in the factors. */
function sensitivity(lu: number[], n: number): number {
  const inverse = writeIdentity(inverseSpace(n * n), n, n);
  substitute(inverse, lu, n, n);
  let total = 0;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      let weight = i <= j ? Math.abs(lu[i * n + j]) : 0;
      for (let k = 0; k < i && k <= j; k++) weight += Math.abs(lu[i * n + k] * lu[k * n + j]);
      total += weight * Math.abs(inverse[j * n + i]);
    }
  }
  return total;
}

/**
 * As `factor`, for the finite n×n matrix `a` with each entry times 2^(rows[i] + columns[j]). It gives 0 if the
 * matrix is singular, which means that errors of `noise` in each entry could account for its determinant.
 * Scaling a row or a column of `a` does not change that verdict.
 */
export function factorBalanced(
  lu: number[],
  order: number[],
  rows: number[],
  columns: number[],
  a: number[],
  n: number,
  noise: number,
): number {
  if (!findExponents(rows, columns, a, n)) return 0;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) lu[i * n + j] = timesPowerOfTwo(a[i * n + j], rows[i] + columns[j]);
  }
  const sign = factor(lu, order, n, n);
  return sensitivity(lu, n) * noise < 1 ? sign : 0;
}
