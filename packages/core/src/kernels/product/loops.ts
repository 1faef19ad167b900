// Products as plain loops, which add up in float64: for tiny sizes, and where WebAssembly is forbidden.
import type { Storage } from "../../protocol/dtype";

/** From this length on, reading `b` by columns misses the cache. */
const LONG_ROW = 64;

/** One matrix product whose operands start at `outAt`, `aAt` and `bAt`. */
export function productLoop(
  out: Storage,
  a: Storage,
  b: Storage,
  m: number,
  n: number,
  k: number,
  aTransposed: boolean,
  bTransposed: boolean,
  outAt = 0,
  aAt = 0,
  bAt = 0,
): void {
  if (n >= LONG_ROW && k > 4 && !bTransposed) {
    const sums = new Float64Array(n);
    for (let i = 0; i < m; i++, outAt += n) {
      for (let p = 0, from = bAt; p < k; p++) {
        const scale = a[aAt + (aTransposed ? p * m + i : i * k + p)];
        for (let j = 0; j < n; j++) sums[j] += scale * b[from++];
      }
      out.set(sums, outAt);
      sums.fill(0);
    }
    return;
  }
  const aStep = aTransposed ? m : 1;
  const bStep = bTransposed ? 1 : n;
  const bNext = bTransposed ? k : 1;
  for (let i = 0; i < m; i++, aAt += aTransposed ? 1 : k) {
    let left = n;
    let from = bAt;
    // Two columns at a time share the loads of `a` and the cost of the loop.
    for (; left > 1; left -= 2, from += 2 * bNext) {
      let first = 0;
      let second = 0;
      for (let p = 0, x = aAt, y = from; p < k; p++, x += aStep, y += bStep) {
        const value = a[x];
        first += value * b[y];
        second += value * b[y + bNext];
      }
      out[outAt++] = first;
      out[outAt++] = second;
    }
    if (left) {
      let sum = 0;
      for (let p = 0; p < k; p++) sum += a[aAt + p * aStep] * b[from + p * bStep];
      out[outAt++] = sum;
    }
  }
}
