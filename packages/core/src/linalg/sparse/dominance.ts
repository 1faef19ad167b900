// Most discretised operators and graph Laplacians have a diagonal that outweighs the rest of its row. Elimination keeps
// that so, and therefore needs no pivoting and lets nothing grow. It also bounds the condition without a solve.
import type { SparseMatrix } from "./matrix";

export interface Dominance {
  /** A bound on the condition from the margin by which the rows are dominant (Varah, 1975). */
  readonly condition: number;
  /**
   * Over the smallest pivot of the scaled matrix, this is another, which needs no margin. Where the columns are dominant
   * too, so are the unit triangular factors, and no element of their inverses is above 1.
   */
  readonly conditionTimesPivot: number;
}

/** A line whose sum is 0 but for rounding still counts. */
const SLACK = 1 + 8 * Number.EPSILON;

export function dominanceOf({ n, starts, columns, values }: SparseMatrix): Dominance | undefined {
  const excess = new Float64Array(n);
  let share = 0;
  let smallest = Infinity;
  let largest = 0;
  for (let row = 0; row < n; row++) {
    let own = 0;
    let others = 0;
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const size = Math.abs(values[e]);
      if (columns[e] === row) own = size;
      else {
        others += size;
        excess[columns[e]] += size;
      }
    }
    if (own === 0 || !(others / SLACK <= own)) return undefined;
    excess[row] -= own * SLACK;
    if (others > share * own) share = others / own;
    if (own < smallest) smallest = own;
    if (own > largest) largest = own;
  }
  let byColumns = true;
  for (let column = 0; column < n; column++) byColumns &&= excess[column] <= 0;
  return {
    condition: 2 / Math.max(0, 1 - share),
    conditionTimesPivot: byColumns ? 8 * n * n * (largest / smallest) : Infinity,
  };
}
