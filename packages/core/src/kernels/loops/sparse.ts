// Sparse products as plain loops, which add up in float64.
import type { Storage } from "../../protocol/dtype";

export function sparseTimesDenseLoop(
  out: Storage,
  starts: Int32Array,
  indices: Int32Array,
  values: Storage,
  b: Storage,
  n: number,
): void {
  for (let row = 0, to = 0; row + 1 < starts.length; row++) {
    const first = starts[row];
    const end = starts[row + 1];
    let j = 0;
    // Four columns at a time share the cost of reading each entry.
    for (; j + 3 < n; j += 4) {
      let sum0 = 0;
      let sum1 = 0;
      let sum2 = 0;
      let sum3 = 0;
      for (let e = first; e < end; e++) {
        const from = indices[e] * n + j;
        const value = values[e];
        sum0 += value * b[from];
        sum1 += value * b[from + 1];
        sum2 += value * b[from + 2];
        sum3 += value * b[from + 3];
      }
      out[to++] = sum0;
      out[to++] = sum1;
      out[to++] = sum2;
      out[to++] = sum3;
    }
    for (; j < n; j++) {
      let sum = 0;
      for (let e = first; e < end; e++) sum += values[e] * b[indices[e] * n + j];
      out[to++] = sum;
    }
  }
}

/** `out[m, n] = a[m, k]·s`. The stored rows of `s` are those at `used`, and `slots` has each entry's column. */
export function denseTimesRowsLoop(
  out: Storage,
  a: Storage,
  m: number,
  used: Float64Array,
  starts: Int32Array,
  slots: Int32Array,
  values: Storage,
): void {
  const k = a.length / m;
  const n = out.length / m;
  const sums = new Float64Array(m && n);
  for (let i = 0; i < m; i++) {
    for (let row = 0, e = 0; row < used.length; row++) {
      const factor = a[i * k + used[row]];
      for (const end = starts[row + 1]; e < end; e++) sums[slots[e]] += factor * values[e];
    }
    for (let j = 0; j < n; j++) {
      out[i * n + j] = sums[j];
      sums[j] = 0;
    }
  }
}
