// Products of flat matrices. `out` may be an operand.
import { copy, createWorkspace } from "./data";
import * as unrolled from "./unrolled/products.gen";

const spare = /* @__PURE__ */ createWorkspace();

/** Three rows at a time, which share each load from `b`. Rows past the end repeat the last. */
function productByLoops(out: number[], a: number[], b: number[], m: number, k: number, n: number): void {
  for (let i = 0; i < m; i += 3) {
    const second = Math.min(i + 1, m - 1);
    const third = Math.min(i + 2, m - 1);
    for (let j = 0; j < n; j++) {
      let x = 0;
      let y = 0;
      let z = 0;
      for (let p = 0; p < k; p++) {
        const value = b[p * n + j];
        x += a[i * k + p] * value;
        y += a[second * k + p] * value;
        z += a[third * k + p] * value;
      }
      out[i * n + j] = x;
      out[second * n + j] = y;
      out[third * n + j] = z;
    }
  }
}

/** An m×k matrix times a k×n one, in float64. */
export function product(out: number[], a: number[], b: number[], m: number, k: number, n: number): void {
  if (k === n && n === 6) unrolled.rowsTimes6(out, a, b, m * n);
  else if (k === n && n === 5) unrolled.rowsTimes5(out, a, b, m * n);
  else if (out !== a && out !== b) productByLoops(out, a, b, m, k, n);
  else {
    const result = spare(m * n);
    productByLoops(result, a, b, m, k, n);
    copy(out, result, m * n);
  }
}

/** A square matrix times an array with this tag, in its dtype, or false if no kernel is unrolled for that. */
export function unrolledProduct(out: number[], a: number[], b: number[], tag: number): boolean {
  if (tag === 0x03_03_64) unrolled.product3(out, a, b);
  else if (tag === 0x04_04_64) unrolled.product4(out, a, b);
  else if (tag === 0x03_00_64) unrolled.transform3(out, a, b);
  else if (tag === 0x04_00_64) unrolled.transform4(out, a, b);
  else if (tag === 0x02_02_64) unrolled.product2(out, a, b);
  else if (tag === 0x02_00_64) unrolled.transform2(out, a, b);
  else if (tag === 0x03_03_32) unrolled.product3Rounded(out, a, b);
  else if (tag === 0x04_04_32) unrolled.product4Rounded(out, a, b);
  else return false;
  return true;
}

/** The product of two n×n matrices, in float64. */
export function squareProduct(out: number[], a: number[], b: number[], n: number): void {
  if (n === 2) unrolled.product2(out, a, b);
  else if (n === 3) unrolled.product3(out, a, b);
  else if (n === 4) unrolled.product4(out, a, b);
  else product(out, a, b, n, n, n);
}
