// Threshold pivoting lets elements grow more than partial pivoting would. Iterative refinement wins the accuracy back
// (Arioli, Demmel and Duff, 1989).
import { probeVector, type SparseFactors, type SparseMatrix } from "./matrix";

const GOOD_ENOUGH = 64 * Number.EPSILON;
const MAX_STEPS = 5;

/** Writes `b − A·x` or `b − Aᵀ·x`, and gives the largest ratio of one of its elements to the terms that it sums. */
function residualOf(
  residual: Float64Array,
  { n, starts, columns, values }: SparseMatrix,
  x: Float64Array,
  b: Float64Array,
  transposed: boolean,
): number {
  const sizes = new Float64Array(n);
  residual.set(b);
  for (let row = 0; row < n; row++) {
    for (let e = starts[row]; e < starts[row + 1]; e++) {
      const to = transposed ? columns[e] : row;
      const term = values[e] * x[transposed ? row : columns[e]];
      residual[to] -= term;
      sizes[to] += Math.abs(term);
    }
  }
  // A row whose terms are all next to nothing, as where the solution has zeros, cannot have a relatively small residual.
  let floor = 0;
  for (let i = 0; i < n; i++) floor = Math.max(floor, Number.EPSILON * sizes[i]);
  let error = 0;
  for (let i = 0; i < n; i++) error = Math.max(error, Math.abs(residual[i]) / (sizes[i] + floor));
  return error;
}

export function refined(factors: SparseFactors, a: SparseMatrix): SparseFactors {
  return {
    ...factors,
    solve(x, transposed) {
      const b = x.slice();
      const correction = new Float64Array(a.n);
      factors.solve(x, transposed);
      for (let step = 0, last = Infinity; step < MAX_STEPS; step++) {
        const error = residualOf(correction, a, x, b, transposed);
        if (!(error > GOOD_ENOUGH && error < last / 2)) return;
        last = error;
        factors.solve(correction, transposed);
        for (let i = 0; i < a.n; i++) x[i] += correction[i];
      }
    },
  };
}

/** Whether these refined factors leave a trial solution with no more than a residual of rounding. */
export function solvesToRounding(factors: SparseFactors, a: SparseMatrix): boolean {
  const b = probeVector(a.n);
  const x = b.slice();
  factors.solve(x, false);
  return residualOf(new Float64Array(a.n), a, x, b, false) <= 16 * GOOD_ENOUGH;
}
