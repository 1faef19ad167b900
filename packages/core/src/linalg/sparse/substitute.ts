import { subtractProduct } from "../../kernels/product/dense";
import { type Matrix, partOf, positionIn } from "../../kernels/product/matrix";

/** Halves are split until they have this many rows, or their work is less than copying them would be. */
const FEW_ROWS = 4;
const LITTLE_WORK = 3000;

/**
 * Replaces `x[n, k]` by `t⁻¹·x` in float64, reading only one triangle of `t`. With `unit`, the diagonal counts
 * as ones. Nearly all the work is in products between halves.
 */
export function substitute(t: Matrix, x: Matrix, n: number, k: number, lower: boolean, unit: boolean): void {
  if (n > FEW_ROWS && n * n * k > LITTLE_WORK) {
    const half = ((n + 4) >> 3) << 2;
    const [first, second] = lower ? [0, half] : [half, 0];
    const count = lower ? half : n - half;
    substitute(partOf(t, first, first), partOf(x, first, 0), count, k, lower, unit);
    subtractProduct(partOf(x, second, 0), partOf(t, second, first), partOf(x, first, 0), n - count, k, count);
    substitute(partOf(t, second, second), partOf(x, second, 0), n - count, k, lower, unit);
    return;
  }
  const { data, stride } = x;
  const factors = t.data;
  const along = t.transposed ? t.stride : 1;
  for (let done = 0; done < n; done++) {
    const i = lower ? done : n - 1 - done;
    const first = lower ? 0 : i + 1;
    const row = positionIn(t, i, first);
    const pivot = unit ? 1 : factors[positionIn(t, i, i)];
    const to = x.at + i * stride;
    const from = x.at + first * stride;
    if (k === 1) {
      let sum = data[to];
      for (let p = 0; p < done; p++) sum -= factors[row + p * along] * data[from + p * stride];
      data[to] = sum / pivot;
      continue;
    }
    for (let p = 0; p < done; p++) {
      const factor = factors[row + p * along];
      for (let j = 0, known = from + p * stride; j < k; j++) data[to + j] -= factor * data[known + j];
    }
    if (!unit) for (let j = 0; j < k; j++) data[to + j] /= pivot;
  }
}
