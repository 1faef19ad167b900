// For a tall A, the least-squares solution x and its residual r solve the square system [αI A; Aᵀ 0]·[r/α; x] = [b; 0].
// With the sides changed over, the same system gives the shortest solution for Aᵀ (Björck, 1967). It is as sparse as A,
// and unlike the normal equations it can be refined to the accuracy that A itself allows.
import { type Sparse, type Storage, sparseFromEntries } from "../../protocol";
import { noiseOf } from "../dense/singular";
import { factorSparse } from "./factor";
import { matrixOf } from "./matrix";
import { reciprocalScale } from "./scaled";

/** Writes the solution for a tall or wide `a` and `b[m, k]`; false if the lines of `a` seem dependent. */
export function solveRectangular(verb: string, out: Storage, a: Sparse, b: Storage, k: number): boolean {
  const [m, n] = a.shape;
  const isTall = m > n;
  const [long, size, count] = [Math.max(m, n), m + n, a.values.length];
  const rows = a.positions.map((position) => Math.floor(position / n));
  const columns = a.positions.map((position, e) => position - rows[e] * n);
  const [along, across] = isTall ? [rows, columns] : [columns, rows];
  // Each of the fewer lines is scaled to about 1, which does not change the solution, and then α = 1 will do.
  const scales = new Float64Array(size - long);
  for (let e = 0; e < count; e++) scales[across[e]] = Math.max(scales[across[e]], Math.abs(a.values[e]));
  scales.set(scales.map(reciprocalScale));
  const positions = new Float64Array(long + 2 * count);
  const values = new Float64Array(positions.length).fill(1);
  for (let i = 0; i < long; i++) positions[i] = i * (size + 1);
  for (let e = 0, at = long; e < count; e++, at += 2) {
    positions[at] = along[e] * size + long + across[e];
    positions[at + 1] = (long + across[e]) * size + along[e];
    values[at] = values[at + 1] = a.values[e] * scales[across[e]];
  }
  const matrix = matrixOf(sparseFromEntries("float64", [size, size], positions, values));
  const factors = matrix && factorSparse(verb, matrix, noiseOf(a.dtype));
  if (!factors) return false;
  for (let j = 0; j < k; j++) {
    const x = new Float64Array(size);
    for (let i = 0; i < m; i++) x[isTall ? i : long + i] = b[i * k + j] * (isTall ? 1 : scales[i]);
    factors.solve(x, false);
    for (let i = 0; i < n; i++) out[i * k + j] = isTall ? x[long + i] * scales[i] : x[i];
  }
  return true;
}
