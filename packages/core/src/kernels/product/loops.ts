// Products as plain loops: for int32, for tiny sizes, and where WebAssembly is forbidden.
import { dtypeOfStorage, type Storage } from "../../protocol/dtype";

export const isInt32 = (x: Storage): boolean => dtypeOfStorage(x) === "int32";

/** From this length on, reading `b` by columns misses the cache. */
const LONG_ROW = 64;

function addRow(
  out: Storage,
  to: number,
  x: Storage,
  from: number,
  length: number,
  scale: number,
  wraps: boolean,
): void {
  const end = to + length;
  if (wraps) while (to < end) out[to++] += Math.imul(scale, x[from++]);
  else while (to < end) out[to++] += scale * x[from++];
}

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
  const wraps = isInt32(out);
  if (n >= LONG_ROW && !bTransposed) {
    for (let i = 0; i < m; i++, outAt += n) {
      out.fill(0, outAt, outAt + n);
      for (let p = 0; p < k; p++) {
        addRow(out, outAt, b, bAt + p * n, n, a[aAt + (aTransposed ? p * m + i : i * k + p)], wraps);
      }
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
    for (; left > 1 && !wraps; left -= 2, from += 2 * bNext) {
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
    for (; left > 0; left--, from += bNext) {
      if (wraps) {
        let sum = 0;
        for (let p = 0; p < k; p++) sum = (sum + Math.imul(a[aAt + p * aStep], b[from + p * bStep])) | 0;
        out[outAt++] = sum;
      } else {
        let sum = 0;
        for (let p = 0; p < k; p++) sum += a[aAt + p * aStep] * b[from + p * bStep];
        out[outAt++] = sum;
      }
    }
  }
}
