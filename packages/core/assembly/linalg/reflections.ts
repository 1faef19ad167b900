// Householder reflections, kept as in src/linalg/dense/householder.ts. A block of `width` of them, the rows of V, has
// the product `I − Vᵀ·T·V` for an upper triangular T.
import { addScaled, clear, copy, divide, dot, largest, product, scale, transpose } from "./vectors";

/** 2^500. */
const LIFT = 3.273390607896142e150;

/** Turns `n` elements into the reflection that leaves only their first, and gives what that becomes. */
export function makeReflection(v: i32, n: i32): f64 {
  let tail = dot(v + 8, v + 8, n - 1);
  let lift = 1.0;
  // What is left of a row may be so small that its squares have too few digits for an orthogonal reflection.
  while (tail < 1e-290 && abs(load<f64>(v)) < 1e-100 && largest(v + 8, n - 1) > 0) {
    scale(v, LIFT, n);
    lift *= LIFT;
    tail = dot(v + 8, v + 8, n - 1);
  }
  const first = load<f64>(v);
  if (tail < 1e-290) {
    clear(v, n);
    return first / lift;
  }
  const norm = copysign(sqrt(first * first + tail), first);
  divide(v, norm, n);
  store<f64>(v, load<f64>(v) + 1);
  return -norm / lift;
}

/** Reflects the `n` elements of `x` in those of `v`. */
export function reflect(x: i32, v: i32, n: i32): void {
  const head = load<f64>(v);
  if (head !== 0) addScaled(x, v, -dot(x, v, n) / head, n);
}

/** Turns the rows of `v[·, length]` from `first` up to `end` into reflections, and moves their part of L to `l`. */
export function triangulatePanel(v: i32, length: i32, l: i32, lRow: i32, first: i32, end: i32): void {
  for (let k = first; k < end; k++) {
    const row = v + 8 * k * length;
    for (let p = first; p < k; p++) reflect(row + 8 * p, v + 8 * p * (length + 1), length - p);
    copy(l + k * lRow, row, k);
    clear(row, k);
    store<f64>(l + k * (lRow + 8), makeReflection(row + 8 * k, length - k));
  }
}

/** Writes T and then Vᵀ to `block`, for `v[width, length]`. */
export function prepareReflections(
  block: i32,
  v: i32,
  vRow: i32,
  width: i32,
  length: i32,
  panels: i32,
  thread: i32,
): void {
  const row = 8 * width;
  const columns = block + width * row;
  transpose(columns, row, v, vRow, width, length);
  product(block, row, v, vRow, false, columns, row, false, width, width, length, 0, panels, thread);
  // Row j of V·Vᵀ gives column j of T, and is then cleared.
  for (let j = 0; j < width; j++) {
    const head = load<f64>(v + j * (vRow + 8));
    const weight = head === 0 ? 0 : 1 / head;
    const products = block + j * row;
    for (let i = 0; i < j; i++) {
      store<f64>(block + i * row + 8 * j, -weight * dot(block + i * (row + 8), products + 8 * i, j - i));
    }
    clear(products, j);
    store<f64>(products + 8 * j, weight);
  }
}

/** Applies a prepared block to each row of `x[rows, length]`. `spare` has room for two `[rows, width]` matrices. */
export function reflectRows(
  x: i32,
  xRow: i32,
  rows: i32,
  block: i32,
  v: i32,
  vRow: i32,
  width: i32,
  length: i32,
  backward: bool,
  spare: i32,
  panels: i32,
  thread: i32,
): void {
  const row = 8 * width;
  const weights = spare + rows * row;
  product(
    spare,
    row,
    x,
    xRow,
    false,
    block + width * row,
    row,
    false,
    rows,
    width,
    length,
    0,
    panels,
    thread,
  );
  product(weights, row, spare, row, false, block, row, backward, rows, width, width, 0, panels, thread);
  product(x, xRow, weights, row, false, v, vRow, false, rows, length, width, -1, panels, thread);
}
