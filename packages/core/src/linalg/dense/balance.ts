// The best scaling of a square matrix's rows and columns, which undoes any scaling that it came with.
import { exponentOf, scaleFor, timesPowerOfTwo } from "../scaling";
import { fill } from "./elements";
import type { Floats, Scratch } from "./scratch";

/** Minus the exponent of each element, and the potentials that make the least of each row and column 0. */
function writeCosts(cost: Floats, rows: Floats, columns: Floats, a: Floats, n: number): void {
  fill(columns, Infinity, 0, n);
  for (let i = 0; i < n; i++) {
    let least = Infinity;
    for (let p = i * n; p < i * n + n; p++) {
      cost[p] = a[p] === 0 ? Infinity : -scaleFor(exponentOf(a[p]));
      if (cost[p] < least) least = cost[p];
    }
    rows[i] = least;
    for (let j = 0; j < n; j++)
      if (cost[i * n + j] - least < columns[j]) columns[j] = cost[i * n + j] - least;
  }
}

/** The Hungarian method: raises the potentials until each row is matched to a column at no cost beyond them. */
function match(scratch: Scratch, cost: Floats, rows: Floats, columns: Floats, n: number): boolean {
  // Column `n` is a stand-in that owns the row being matched.
  const owner = fill(scratch.take(n + 1), -1, 0, n);
  const slack = scratch.take(n);
  const previous = scratch.take(n);
  const visited = scratch.take(n + 1);
  for (let row = 0; row < n; row++) {
    fill(slack, Infinity, 0, n);
    fill(visited, 0, 0, n);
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
        // Exponents often tie, and a free column ends the search.
        if (slack[j] < least || (slack[j] === least && owner[j] < 0)) {
          least = slack[j];
          next = j;
        }
      }
      if (least === Infinity) return false;
      rows[row] += least;
      for (let j = 0; j < n && least !== 0; j++) {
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

/**
 * Writes `a[i, j] / 2^(rows[i] + columns[j])`, with exponents that bring every element below 2, and one in each row and
 * column to at least 1. It answers false if the zeros rule that out, so that `a` is singular whatever else it holds.
 */
export function balance(
  scratch: Scratch,
  out: Floats,
  rows: Floats,
  columns: Floats,
  a: Floats,
  n: number,
): boolean {
  writeCosts(out, rows, columns, a, n);
  if (!match(scratch, out, rows, columns, n)) return false;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) out[i * n + j] = timesPowerOfTwo(a[i * n + j], rows[i] + columns[j]);
  }
  for (let i = 0; i < n; i++) {
    rows[i] = -rows[i];
    columns[i] = -columns[i];
  }
  return true;
}
