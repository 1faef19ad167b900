// Products of a sparse and a dense matrix, in floats of `size` bytes. Addresses and widths are in bytes.
import { transpose } from "./product/pack";
import { combineEntries } from "./product/sparse";

/** Rows of a sparse matrix times a table, as in `combineEntries`. */
export function sparseTimesDense(
  size: i32,
  out: i32,
  table: i32,
  width: i32,
  starts: i32,
  rows: i32,
  indices: i32,
  weights: i32,
  scratch: i32,
): void {
  if (size === 4) combineEntries<f32>(out, table, width, starts, rows, indices, weights, scratch);
  else combineEntries<f64>(out, table, width, starts, rows, indices, weights, scratch);
}

/**
 * `out[height, n] = a[height, k]·s`, given the compressed columns of `s`. The rows are transposed, so that each entry
 * works on whole vectors. `scratch` holds `k + 2·n + 12` runs of `height` elements, rounded up to a multiple of 4.
 */
export function denseTimesSparse(
  size: i32,
  out: i32,
  a: i32,
  height: i32,
  k: i32,
  n: i32,
  starts: i32,
  indices: i32,
  weights: i32,
  scratch: i32,
): void {
  const width = ((height + 3) & ~3) * size;
  const sums = scratch + (k + 3) * width;
  const rest = sums + (n + 3) * width;
  transpose(scratch, width, a, k * size, height, k * size, size);
  sparseTimesDense(size, sums, scratch, width, starts, n, indices, weights, rest);
  // A transpose writes whole vectors, so its rows are padded, and then copied.
  const row = ((n + 3) & ~3) * size;
  transpose(rest, row, sums, width, n, height * size, size);
  for (let i = 0; i < height; i++) memory.copy(out + i * n * size, rest + i * row, n * size);
}
