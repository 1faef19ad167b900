// Sums, which run in float64 whatever the elements are.
import { loadPair, sumPair, Type } from "./vector/lanes";

/* @inline */ function term<T>(a: usize, b: usize, i: usize, products: bool): v128 {
  return products ? f64x2.mul(loadPair<T>(a + i), loadPair<T>(b + i)) : loadPair<T>(a + i);
}

/** The sum of `a`, or of its `products` with `b`. */
/* @inline */ function sumOf<T>(a: usize, b: usize, bytes: usize, products: bool): f64 {
  const pair = 2 * sizeof<T>();
  let even = f64x2.splat(0);
  let odd = even;
  let i: usize = 0;
  for (; i + 4 * pair <= bytes; i += 4 * pair) {
    even = f64x2.add(even, f64x2.add(term<T>(a, b, i, products), term<T>(a, b, i + pair, products)));
    odd = f64x2.add(
      odd,
      f64x2.add(term<T>(a, b, i + 2 * pair, products), term<T>(a, b, i + 3 * pair, products)),
    );
  }
  let total = sumPair(f64x2.add(even, odd));
  for (; i < bytes; i += sizeof<T>()) total += <f64>load<T>(a + i) * (products ? <f64>load<T>(b + i) : 1);
  return total;
}

export function dot(type: Type, a: usize, b: usize, length: usize): f64 {
  return type === Type.Float32 ? sumOf<f32>(a, b, length * 4, true) : sumOf<f64>(a, b, length * 8, true);
}

function rowsOf<T>(out: usize, x: usize, rows: usize, length: usize): void {
  const bytes = length * sizeof<T>();
  for (; rows; rows--, x += bytes, out += 8) store<f64>(out, sumOf<T>(x, 0, bytes, false));
}

/** Writes a float64 for each row. */
export function reduceRows(type: Type, out: usize, x: usize, rows: usize, length: usize): void {
  if (type === Type.Float32) rowsOf<f32>(out, x, rows, length);
  else if (type === Type.Float64) rowsOf<f64>(out, x, rows, length);
  else rowsOf<i32>(out, x, rows, length);
}

function columnsOf<T>(values: usize, x: usize, rows: i32, width: usize): void {
  const bytes = width * 8;
  for (; rows; rows--, x += width * sizeof<T>()) {
    for (let i: usize = 0, from = x; i < bytes; i += 16, from += 2 * sizeof<T>()) {
      v128.store(values + i, f64x2.add(v128.load(values + i), loadPair<T>(from)));
    }
  }
}

/** Adds rows to a float64 value for each column, which is scratch. */
export function reduceColumns(type: Type, values: usize, x: usize, rows: i32, width: usize): void {
  if (type === Type.Float32) columnsOf<f32>(values, x, rows, width);
  else if (type === Type.Float64) columnsOf<f64>(values, x, rows, width);
  else if (type === Type.Int32) columnsOf<i32>(values, x, rows, width);
  else columnsOf<u8>(values, x, rows, width);
}
