// Products as plain loops: for int32, for tiny sizes, and where WebAssembly is forbidden.
import { dtypeOfStorage, type Storage } from "../../protocol/dtype";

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
  const wraps = dtypeOfStorage(out) === "int32";
  const aRow = aTransposed ? 1 : k;
  const aStep = aTransposed ? m : 1;
  const bColumn = bTransposed ? k : 1;
  const bStep = bTransposed ? 1 : n;
  for (let i = 0; i < m; i++) {
    for (let j = 0; j < n; j++) {
      let sum = 0;
      for (let p = 0, x = aAt + i * aRow, y = bAt + j * bColumn; p < k; p++, x += aStep, y += bStep) {
        sum = wraps ? (sum + Math.imul(a[x], b[y])) | 0 : sum + a[x] * b[y];
      }
      out[outAt++] = sum;
    }
  }
}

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
  productLoop(out, a, b, m, n, k, aTransposed, bTransposed);
}

export function batchedProduct(
  out: Storage,
  a: Storage,
  b: Storage,
  m: number,
  n: number,
  k: number,
  aItems: Int32Array,
  bItems: Int32Array,
): void {
  for (let i = 0; i < aItems.length; i++) {
    productLoop(out, a, b, m, n, k, false, false, i * m * n, aItems[i] * m * k, bItems[i] * k * n);
  }
}

export function sparseTimesDense(
  out: Storage,
  rows: Int32Array,
  cols: Int32Array,
  values: Storage,
  b: Storage,
  n: number,
): void {
  const wraps = dtypeOfStorage(out) === "int32";
  for (let e = 0; e < values.length; e++) {
    const value = values[e];
    for (let to = rows[e] * n, from = cols[e] * n, end = to + n; to < end; to++, from++) {
      out[to] += wraps ? Math.imul(value, b[from]) : value * b[from];
    }
  }
}

export function denseTimesSparse(
  out: Storage,
  a: Storage,
  m: number,
  k: number,
  n: number,
  rows: Int32Array,
  cols: Int32Array,
  values: Storage,
): void {
  const wraps = dtypeOfStorage(out) === "int32";
  for (let i = 0; i < m; i++) {
    for (let e = 0; e < values.length; e++) {
      const x = a[i * k + rows[e]];
      out[i * n + cols[e]] += wraps ? Math.imul(x, values[e]) : x * values[e];
    }
  }
}

export function setThreadCount(_count: number): void {}
