import { matrixIn } from "../kernels/product/matrix";
import type { Storage } from "../protocol";
import type { Factors } from "./lu";
import { exponentOf, NO_EXPONENT, ONE, scaleFor, timesPowerOfTwo } from "./scaling";
import { substitute } from "./substitute";

/** A right-hand side is scaled down only from here on, so that its small elements do not underflow. */
const MAX_EXPONENT = 900;
const SMALL = 256;

let small: Float64Array | undefined;

/** Scratch that is not zeroed, valid until the next call. */
function scratch(length: number): Float64Array {
  small ??= new Float64Array(SMALL);
  return length > SMALL ? new Float64Array(length) : small;
}

/** Writes `A⁻¹·b` at `out[to]`, for the `[n, k]` matrix at `b[from]`. */
export function solveFactored(
  out: Storage,
  to: number,
  factors: Factors,
  b: Storage,
  from: number,
  k: number,
): void {
  const { n, lu, order, rowScales, columnScales } = factors;
  // The row after the last holds each column's own scale.
  const x = scratch((n + 1) * k);
  const shifts = n * k;
  for (let j = 0; j < k; j++) x[shifts + j] = NO_EXPONENT;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < k; j++)
      x[shifts + j] = Math.max(x[shifts + j], exponentOf(b[from + i * k + j]) - rowScales[i]);
  }
  for (let j = 0; j < k; j++) {
    const largest = scaleFor(x[shifts + j]);
    x[shifts + j] = largest < 0 ? largest : Math.max(0, largest - MAX_EXPONENT);
  }
  for (let i = 0; i < n; i++) {
    const row = order[i];
    for (let j = 0; j < k; j++)
      x[i * k + j] = timesPowerOfTwo(b[from + row * k + j], -rowScales[row] - (x[shifts + j] | 0));
  }
  substitute(matrixIn(lu, 0, n), matrixIn(x, 0, k), n, k, true, true);
  substitute(matrixIn(lu, 0, n), matrixIn(x, 0, k), n, k, false, false);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < k; j++)
      out[to + i * k + j] = timesPowerOfTwo(x[i * k + j], (x[shifts + j] | 0) - columnScales[i]);
  }
}

/**
 * Writes `scale·A⁻¹` at `out[to]`. If the last pivot was 0, it writes the limit of that times the pivot, which
 * with `pivotProduct` for `scale` is the adjugate.
 */
export function invertFactored(out: Storage, to: number, factors: Factors, scale = ONE): void {
  const { n, lu, order, rowScales, columnScales, zeroPivot } = factors;
  const x = scratch(n * n);
  for (let i = 0; i < n; i++) for (let j = 0; j < n; j++) x[i * n + j] = i === j ? 1 : 0;
  substitute(matrixIn(lu, 0, n), matrixIn(x, 0, n), n, n, true, true);
  if (zeroPivot >= 0) x.fill(0, 0, zeroPivot * n);
  substitute(matrixIn(lu, 0, n), matrixIn(x, 0, n), n, n, false, false);
  for (let i = 0; i < n; i++) {
    const exponent = scale.exponent - columnScales[i];
    for (let j = 0; j < n; j++) {
      out[to + i * n + order[j]] = timesPowerOfTwo(
        x[i * n + j] * scale.mantissa,
        exponent - rowScales[order[j]],
      );
    }
  }
}
