import { gather, lanes } from "./lanes";
import {
  productColumns2,
  productColumns3,
  productColumns4,
  productColumns5,
  productColumns6,
  productColumns7,
  productColumns8,
  squareColumns2,
  squareColumns3,
  squareColumns4,
} from "./unrolled.gen";

function productColumns<T>(out: usize, a: usize, b: usize, count: i32, m: i32, k: i32, n: i32): void {
  const rowBytes = <usize>n * sizeof<T>();
  for (let item = 0; item < count; item++, b += rowBytes * k) {
    for (let i = 0; i < m; i++, out += rowBytes) {
      let total = v128.splat<T>(0);
      for (let p = 0, row = b; p < k; p++, row += rowBytes, a += sizeof<T>()) {
        total = v128.add<T>(total, v128.mul<T>(v128.load_splat<T>(a), v128.load(row)));
      }
      v128.store(out, total);
    }
  }
}

/** `count` products of m×k and k×n matrices, with a row of the result in the lanes. */
export function products<T>(out: usize, a: usize, b: usize, count: i32, m: i32, k: i32, n: i32): void {
  const square = m === k && k === n ? n : 0;
  // The last columns go first: where they overhang a row, they land on columns that are still to come.
  for (let j = (n - 1) & -lanes<T>(); j >= 0; j -= lanes<T>()) {
    const to = out + j * sizeof<T>();
    const from = b + j * sizeof<T>();
    if (square === 2) squareColumns2<T>(to, a, from, count);
    else if (square === 3) squareColumns3<T>(to, a, from, count);
    else if (square === 4) squareColumns4<T>(to, a, from, count);
    else if (k === 2) productColumns2<T>(to, a, from, count, m, n);
    else if (k === 3) productColumns3<T>(to, a, from, count, m, n);
    else if (k === 4) productColumns4<T>(to, a, from, count, m, n);
    else if (k === 5) productColumns5<T>(to, a, from, count, m, n);
    else if (k === 6) productColumns6<T>(to, a, from, count, m, n);
    else if (k === 7) productColumns7<T>(to, a, from, count, m, n);
    else if (k === 8) productColumns8<T>(to, a, from, count, m, n);
    else productColumns<T>(to, a, from, count, m, k, n);
  }
}

export function transposes<T>(out: usize, a: usize, count: i32, m: i32, n: i32): void {
  const rowBytes = <usize>n * sizeof<T>();
  for (let item = 0; item < count; item++, a += rowBytes * m) {
    const end = a + rowBytes * m;
    for (let column = a; column < a + rowBytes; column += sizeof<T>()) {
      for (let from = column; from < end; from += rowBytes, out += sizeof<T>()) store<T>(out, load<T>(from));
    }
  }
}

export function traces<T>(out: usize, a: usize, count: i32, m: i32, n: i32): void {
  for (let item = 0; item < count; item += lanes<T>(), a += 16 * m * n, out += 16) {
    let total = v128.splat<T>(0);
    for (let i = 0; i < m && i < n; i++) total = v128.add<T>(total, gather<T>(a, i * n + i, m * n));
    v128.store(out, total);
  }
}
