// Products of a matrix and a vector, which read each row of the matrix once.
import { multiplyAdd, PANEL, storeRow, zeros } from "./vectors";

/** The sum of `count` rows of `x`, each times its weight. */
export function combineRows<T>(
  out: i32,
  x: i32,
  xRow: i32,
  weights: i32,
  count: i32,
  width: i32,
  sign: i32,
): void {
  for (; width > 0; width -= 2 * PANEL, out += 2 * PANEL, x += 2 * PANEL) {
    let sum0 = zeros();
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let i = 0; i < count; i++) {
      const weight = v128.load_splat<T>(weights + i * (sizeof<T>() as i32));
      const row = x + i * xRow;
      sum0 = multiplyAdd<T>(weight, v128.load(row), sum0);
      sum1 = multiplyAdd<T>(weight, v128.load(row, 16), sum1);
      sum2 = multiplyAdd<T>(weight, v128.load(row, 32), sum2);
      sum3 = multiplyAdd<T>(weight, v128.load(row, 48), sum3);
    }
    storeRow<T>(out, sum0, sum1, width, sign);
    if (width > PANEL) storeRow<T>(out + PANEL, sum2, sum3, width - PANEL, sign);
  }
}

/** The dot product of `vector` with each of `count` rows of `x`. */
export function dotRows<T>(
  out: i32,
  x: i32,
  xRow: i32,
  vector: i32,
  count: i32,
  width: i32,
  sign: i32,
): void {
  const size = sizeof<T>() as i32;
  for (; count > 0; count--, x += xRow, out += size) {
    let sum = 0 as T;
    let at = 0;
    if (width >= PANEL) {
      let low = zeros();
      let high = low;
      for (; at + PANEL <= width; at += PANEL) {
        low = multiplyAdd<T>(v128.load(x + at), v128.load(vector + at), low);
        high = multiplyAdd<T>(v128.load(x + at, 16), v128.load(vector + at, 16), high);
      }
      low = v128.add<T>(low, high);
      sum = v128.extract_lane<T>(low, 0) + v128.extract_lane<T>(low, 1);
      if (sizeof<T>() === 4) sum += v128.extract_lane<T>(low, 2) + v128.extract_lane<T>(low, 3);
    }
    for (; at < width; at += size) sum += load<T>(x + at) * load<T>(vector + at);
    store<T>(out, sign ? load<T>(out) + (sign as T) * sum : sum);
  }
}
