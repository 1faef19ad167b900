import { matrixIn } from "../kernels/product/matrix";
import type { Storage } from "../protocol";
import { exponentOf, scaleFor, timesPowerOfTwo } from "./scaling";
import { substitute } from "./substitute";

/** Copies the columns of `x[m, n]` into `columns`, each contiguous and scaled to about 1, and lists the scales. */
function loadColumns(columns: Float64Array, x: Storage, m: number, n: number): number[] {
  return Array.from({ length: n }, (_, j) => {
    let largest = 0;
    for (let i = 0; i < m; i++) largest = Math.max(largest, Math.abs(x[i * n + j]));
    const scale = scaleFor(exponentOf(largest));
    for (let i = 0; i < m; i++) columns[j * m + i] = timesPowerOfTwo(x[i * n + j], -scale);
    return scale;
  });
}

function dotAt(data: Float64Array, x: number, y: number, length: number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += data[x + i] * data[y + i];
  return sum;
}

/**
 * Writes the `x[n, k]` that minimises `‖a·x − b‖` for a tall `a[m, n]`, by Householder reflections. Gives
 * `false` if a column is a combination of earlier ones, to within `noise` times its length.
 */
export function leastSquares(
  out: Storage,
  a: Storage,
  b: Storage,
  m: number,
  n: number,
  k: number,
  noise: number,
): boolean {
  const columns = new Float64Array((n + k) * m);
  const aScales = loadColumns(columns, a, m, n);
  const bScales = loadColumns(columns.subarray(n * m), b, m, k);
  for (let j = 0; j < n; j++) {
    const top = j * m + j;
    const length = Math.sqrt(dotAt(columns, top, top, m - j));
    if (length < Infinity && length <= noise * Math.sqrt(dotAt(columns, j * m, j * m, m))) return false;
    const pivot = columns[top] > 0 ? -length : length;
    columns[top] -= pivot;
    for (let other = top + m; other < columns.length; other += m) {
      const scale = dotAt(columns, top, other, m - j) / (pivot * columns[top]);
      for (let i = 0; i < m - j; i++) columns[other + i] += scale * columns[top + i];
    }
    columns[top] = pivot;
  }
  for (let j = 0; j < k; j++) {
    const at = (n + j) * m;
    substitute(matrixIn(columns, 0, m, true), matrixIn(columns, at, 1), n, 1, false, false);
    for (let i = 0; i < n; i++) out[i * k + j] = timesPowerOfTwo(columns[at + i], bScales[j] - aScales[i]);
  }
  return true;
}
