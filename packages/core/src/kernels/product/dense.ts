import type { Storage } from "../../protocol/dtype";
import { CACHED_BLOCK, multiplyAtOnce, multiplyBlocks } from "./blocks";
import { MAX_TASK_BYTES, MAX_TASK_ROWS } from "./kernels";
import { productLoop } from "./loops";
import { type Matrix, matrixIn, positionIn } from "./matrix";

/** Fewer multiply-adds than this are done before their operands would be copied. */
export const MIN_SIMD_WORK = 256;

/**
 * `out[m, n] = a[m, k]·b[k, n]` in float32 or float64. A flag says that its operand is stored
 * as its transpose. Large products run on several threads, with the same result.
 */
export function product(
  out: Storage,
  a: Storage,
  b: Storage,
  m: number,
  n: number,
  k: number,
  aTransposed: boolean,
  bTransposed: boolean,
): void {
  const size = m * n * k >= MIN_SIMD_WORK && out.BYTES_PER_ELEMENT;
  const isOneTask =
    m * n * k <= 8 * CACHED_BLOCK &&
    (m + n) * k <= CACHED_BLOCK &&
    m <= MAX_TASK_ROWS &&
    n * out.BYTES_PER_ELEMENT <= MAX_TASK_BYTES;
  if (size && isOneTask) {
    if (multiplyAtOnce(out, a, b, m, n, k, aTransposed, bTransposed)) return;
  } else if (size) {
    const x = matrixIn(a, 0, aTransposed ? m : k, aTransposed);
    const y = matrixIn(b, 0, bTransposed ? k : n, bTransposed);
    if (multiplyBlocks(size, matrixIn(out, 0, n), x, y, m, n, k, 0)) return;
  }
  productLoop(out, a, b, m, n, k, aTransposed, bTransposed);
}

/** `out[m, n] −= a[m, k]·b[k, n]` in float64, on parts of matrices. `out` is not transposed and overlaps neither. */
export function subtractProduct(out: Matrix, a: Matrix, b: Matrix, m: number, n: number, k: number): void {
  // Parts are copied a row at a time, which takes more work to repay.
  if (m * n * k >= 8 * MIN_SIMD_WORK && multiplyBlocks(8, out, a, b, m, n, k, -1)) return;
  for (let i = 0; i < m; i++) {
    for (let p = 0; p < k; p++) {
      const scale = a.data[positionIn(a, i, p)];
      const to = positionIn(out, i, 0);
      for (let j = 0; j < n; j++) out.data[to + j] -= scale * b.data[positionIn(b, p, j)];
    }
  }
}
