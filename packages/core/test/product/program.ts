// What the thread tests run, in Node and in a browser.
import { batchedProduct, product, setThreadCount, softmaxRows, unary } from "../../src/kernels";
import { poolFor } from "../../src/kernels/threads";
import { randomIntegers } from "./random";

export { product, setThreadCount };

/** Whether a product would now be shared with workers. Asking counts as enough work to start them. */
export const isShared = (): boolean => poolFor(1e7) !== undefined;

/** Waits for workers without returning to the event loop. */
export function becomesShared(milliseconds = 20_000): boolean {
  for (const end = Date.now() + milliseconds; Date.now() < end; ) if (isShared()) return true;
  return false;
}

/** A hash of the bits of several large products, whose rounding depends on the order of their sums, and of
 * the other jobs that threads share.
 */
export function fingerprint(): number {
  const next = randomIntegers(1);
  let hash = 0;
  const record = (out: Float32Array | Float64Array) => {
    for (const word of new Int32Array(out.buffer)) hash = (Math.imul(hash, 31) + word) | 0;
  };
  for (const Type of [Float32Array, Float64Array]) {
    const values = new Type(300_001).map(() => next(1e6) / 7e5 - 0.6);
    const part = (length: number) => values.subarray(1, length + 1);
    for (const [m, n, k] of [
      [257, 131, 301],
      [33, 70, 4001],
      [17, 9001, 31],
    ]) {
      for (const transposed of [false, true]) {
        const out = new Type(m * n);
        product(out, part(m * k), part(k * n), m, n, k, transposed, transposed);
        record(out);
      }
    }
    const items = Int32Array.from({ length: 200 }, (_, i) => i);
    const out = new Type(200 * 33 * 33);
    batchedProduct(out, part(out.length), part(out.length), 33, 33, 33, items, items);
    record(out);

    const x = part(299_999).slice();
    unary("tanh", x, x);
    record(x);
    for (const [rows, width] of [
      [99_991, 3],
      [301, 995],
      [2, 149_999],
    ]) {
      const [z, stats] = [part(rows * width).slice(), new Float64Array(2 * rows)];
      softmaxRows(undefined, z, rows, width, undefined, stats);
      record(stats);
      softmaxRows(
        z,
        z,
        rows,
        width,
        Float64Array.from({ length: rows }, (_, row) => row % 5),
        stats,
      );
      record(z);
    }
  }
  return hash;
}
