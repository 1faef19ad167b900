// Elimination by panels of columns. A panel `a[m, width]` starts on the diagonal. It is factorised in `buffer`, as its
// transpose, so that its columns are read in order.
import { combineRows } from "../product/rows";
import { substituteByHalves } from "./substitution";
import { addScaled, divide, largest, product, scratchOf, swap, swapElements, transpose } from "./vectors";

/** This many columns at a time are updated by a product. */
const GROUP = 8;

/** The distance between columns in the buffer: an odd number of cache lines, and at most `m + 16` elements. */
/* @inline */ function columnStep(m: i32): i32 {
  return (((m + 7) >> 3) | 1) << 6;
}

/** Substitutes the columns of L from `first` up to `end` in those rows of another column. */
function reduceTop(column: i32, buffer: i32, step: i32, first: i32, end: i32): void {
  for (let p = first; p < end - 1; p++) {
    const below = 8 * (p + 1);
    addScaled(column + below, buffer + p * step + below, -load<f64>(column + 8 * p), end - 1 - p);
  }
}

/** Factorises with partial pivoting, and lists the row that is swapped with each. */
export function factorPanel(
  a: i32,
  aRow: i32,
  m: i32,
  width: i32,
  pivots: i32,
  buffer: i32,
  panels: i32,
  thread: i32,
): void {
  const step = columnStep(m);
  transpose(buffer, step, a, aRow, m, width);
  for (let first = 0; first < width; first += GROUP) {
    const end = min(first + GROUP, width);
    const group = buffer + first * step;
    const top = 8 * first;
    for (let j = first; j < end; j++) reduceTop(buffer + j * step, buffer, step, 0, first);
    product(
      group + top,
      step,
      group,
      step,
      false,
      buffer + top,
      step,
      false,
      end - first,
      m - first,
      first,
      -1,
      panels,
      thread,
    );
    for (let j = first; j < end; j++) {
      const column = buffer + j * step;
      const head = column + 8 * j;
      reduceTop(column, buffer, step, first, j);
      if (j > first) combineRows<f64>(head, group + 8 * j, step, column + top, j - first, 8 * (m - j), -1);
      const size = largest(head, m - j);
      let best = head;
      while (abs(load<f64>(best)) < size) best += 8;
      store<i32>(pivots + 4 * j, (best - column) >> 3);
      for (let p = -j; p < width - j; p++) swapElements(head + p * step, best + p * step);
      if (size !== 0) divide(head + 8, load<f64>(head), m - j - 1);
    }
  }
  transpose(a, aRow, buffer, step, width, m);
}

/** Makes a panel's swaps in `columns` other columns, which start at `x`. */
export function swapStrip(x: i32, row: i32, columns: i32, pivots: i32, width: i32): void {
  for (let j = 0; j < width; j++) swap(x + j * row, x + load<i32>(pivots + 4 * j) * row, columns);
}

/** Brings `columns` columns to the right of a factorised panel up to date. They start at `x`, in its first row. */
export function updateStrip(
  x: i32,
  a: i32,
  row: i32,
  m: i32,
  width: i32,
  columns: i32,
  pivots: i32,
  panels: i32,
  thread: i32,
): void {
  const below = width * row;
  swapStrip(x, row, columns, pivots, width);
  substituteByHalves(x, row, a, row, width, columns, true, false, true, panels, thread);
  product(
    x + below,
    row,
    a + below,
    row,
    false,
    x,
    row,
    false,
    m - width,
    columns,
    width,
    -1,
    panels,
    thread,
  );
}

/** Factorises by Cholesky's method, or answers false at a pivot that is not positive and finite. */
export function factorSymmetricPanel(
  a: i32,
  aRow: i32,
  m: i32,
  width: i32,
  buffer: i32,
  panels: i32,
  thread: i32,
): bool {
  const step = columnStep(m);
  const weights = scratchOf(panels, thread);
  transpose(buffer, step, a, aRow, m, width);
  for (let first = 0; first < width; first += GROUP) {
    const end = min(first + GROUP, width);
    const group = buffer + first * step;
    const known = buffer + 8 * first;
    product(
      group + 8 * first,
      step,
      known,
      step,
      true,
      known,
      step,
      false,
      end - first,
      m - first,
      first,
      -1,
      panels,
      thread,
    );
    for (let j = first; j < end; j++) {
      const head = buffer + j * (step + 8);
      for (let p = 0; p < j - first; p++) store<f64>(weights + 8 * p, load<f64>(group + p * step + 8 * j));
      if (j > first) combineRows<f64>(head, group + 8 * j, step, weights, j - first, 8 * (m - j), -1);
      const pivot = load<f64>(head);
      if (!(pivot > 0 && pivot < Infinity)) return false;
      store<f64>(head, sqrt(pivot));
      divide(head + 8, sqrt(pivot), m - j - 1);
    }
  }
  transpose(a, aRow, buffer, step, width, m);
  return true;
}

/** Brings `x[m, columns]`, which starts on the diagonal, up to date from the same rows `l[m, width]` of a panel. */
export function updateSymmetricStrip(
  x: i32,
  l: i32,
  row: i32,
  m: i32,
  width: i32,
  columns: i32,
  panels: i32,
  thread: i32,
): void {
  product(x, row, l, row, false, l, row, true, m, columns, width, -1, panels, thread);
}
