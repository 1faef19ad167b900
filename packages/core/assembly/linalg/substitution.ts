// Overwrites `x` with T⁻¹·x, for a T that is stored in `t` or as its transpose. It is lower triangular if `downwards`.
import { combineRows } from "../product/rows";
import { addScaled, copy, divide, dot, largest, product, scratchOf } from "./vectors";

/** Halves are split until they have this many rows. */
const FEW_ROWS = 8;

export function substituteVector(
  x: i32,
  t: i32,
  n: i32,
  downwards: bool,
  transposed: bool,
  unit: bool,
): void {
  for (let done = 0; done < n; done++) {
    const i = downwards ? done : n - 1 - done;
    const row = t + 8 * i * n;
    // A stored row is a row of T, which meets the known elements, or a column, which meets the others.
    const first = downwards !== transposed ? 0 : 8 * (i + 1);
    let value = load<f64>(x + 8 * i);
    if (!transposed) value -= dot(row + first, x + first, done);
    if (!unit) value /= load<f64>(row + 8 * i);
    store<f64>(x + 8 * i, value);
    if (transposed) addScaled(x + first, row + first, -value, n - 1 - done);
  }
}

/** For `x[n, k]`. Nearly all the work is in products between halves. */
export function substituteByHalves(
  x: i32,
  xRow: i32,
  t: i32,
  tRow: i32,
  n: i32,
  k: i32,
  downwards: bool,
  transposed: bool,
  unit: bool,
  panels: i32,
  thread: i32,
): void {
  const down = transposed ? 8 : tRow;
  const along = transposed ? tRow : 8;
  if (n > FEW_ROWS) {
    const half = ((n + 7) >> 4) << 3;
    const first = downwards ? 0 : half;
    const second = half - first;
    const count = downwards ? half : n - half;
    const known = x + first * xRow;
    const rest = x + second * xRow;
    const between = t + second * down + first * along;
    substituteByHalves(
      known,
      xRow,
      t + first * (tRow + 8),
      tRow,
      count,
      k,
      downwards,
      transposed,
      unit,
      panels,
      thread,
    );
    product(
      rest,
      xRow,
      between,
      tRow,
      transposed,
      known,
      xRow,
      false,
      n - count,
      k,
      count,
      -1,
      panels,
      thread,
    );
    substituteByHalves(
      rest,
      xRow,
      t + second * (tRow + 8),
      tRow,
      n - count,
      k,
      downwards,
      transposed,
      unit,
      panels,
      thread,
    );
    return;
  }
  const weights = scratchOf(panels, thread);
  for (let done = 0; done < n; done++) {
    const i = downwards ? done : n - 1 - done;
    const first = downwards ? 0 : i + 1;
    for (let p = 0; p < done; p++) store<f64>(weights + 8 * p, load<f64>(t + i * down + (first + p) * along));
    if (done) combineRows<f64>(x + i * xRow, x + first * xRow, xRow, weights, done, 8 * k, -1);
    if (!unit) divide(x + i * xRow, load<f64>(t + i * (tRow + 8)), k);
  }
}

/** Writes T⁻¹·b, where `b` may be `x`. It leaves the zeros that `b` starts with, as a triangle or the identity has them. */
export function substituteStrip(
  x: i32,
  b: i32,
  xRow: i32,
  t: i32,
  tRow: i32,
  n: i32,
  k: i32,
  downwards: bool,
  transposed: bool,
  unit: bool,
  panels: i32,
  thread: i32,
): void {
  for (let i = 0; i < n && b !== x; i++) copy(x + i * xRow, b + i * xRow, k);
  for (; n > 0 && largest(downwards ? x : x + (n - 1) * xRow, k) === 0; n--) {
    if (!downwards) continue;
    x += xRow;
    t += tRow + 8;
  }
  substituteByHalves(x, xRow, t, tRow, n, k, downwards, transposed, unit, panels, thread);
}
