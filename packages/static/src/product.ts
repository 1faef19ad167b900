// Products of flat matrices. `out` may be an operand.
import { createWorkspace } from "./data";
import * as unrolled from "./unrolled/products.gen";

const spare = /* @__PURE__ */ createWorkspace();

/** Three rows at a time, which share each load from `b`. Rows past the end repeat the first. */
function productByLoops(out: number[], a: number[], b: number[], m: number, k: number, n: number): void {
  for (let i = 0; i < m; i += 3) {
    const second = i + 1 < m ? 1 : 0;
    const third = i + 2 < m ? 2 : 0;
    const toSecond = second * k;
    const toThird = third * k;
    for (let j = 0; j < n; j++) {
      let x = 0;
      let y = 0;
      let z = 0;
      for (let p = i * k, end = p + k, q = j; p < end; p++, q = (q + n) | 0) {
        const value = b[q];
        x += a[p] * value;
        y += a[(p + toSecond) | 0] * value;
        z += a[(p + toThird) | 0] * value;
      }
      out[i * n + j] = x;
      out[(i + second) * n + j] = y;
      out[(i + third) * n + j] = z;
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
    for (let i = 0; i < m * n; i++) out[i] = result[i];
  }
}

/** The product of two n×n matrices, in float64. */
export function squareProduct(out: number[], a: number[], b: number[], n: number): void {
  if (n === 2) unrolled.product2(out, a, b);
  else if (n === 3) unrolled.product3(out, a, b);
  else if (n === 4) unrolled.product4(out, a, b);
  else product(out, a, b, n, n, n);
}
