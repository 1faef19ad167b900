// Sums of many short rows by index, in a dense table. Each of its rows is an int32 count, and then float64 totals.
import { Type } from "./vector/lanes";

/** Whether all the indices are from 0 up to `length`. */
export function areBelow(indices: usize, count: usize, length: u32): bool {
  let largest = i32x4.splat(0);
  let i: usize = 0;
  for (; i + 4 <= count; i += 4) largest = i32x4.max_u(largest, v128.load(indices + 4 * i));
  for (; i < count; i++) largest = i32x4.max_u(largest, v128.load32_splat(indices + 4 * i));
  return i32x4.all_true(i32x4.lt_u(largest, i32x4.splat(length)));
}

/** Fills a table with −0, which changes no sum, and whose lower half is a count of 0. */
export function clearTable(table: usize, length: usize, width: usize): void {
  const end = table + 8 * length * (width + 1);
  for (; table < end; table += 16) v128.store(table, f64x2.splat(-0));
}

function addRowsOf<T>(table: usize, x: usize, indices: usize, count: usize, width: usize): void {
  for (; count; count--, indices += 4) {
    let at = table + 8 * (width + 1) * load<u32>(indices);
    store<i32>(at, load<i32>(at) + 1);
    const end = at + 8 * width;
    for (; at < end; at += 8, x += sizeof<T>()) store<f64>(at, load<f64>(at, 8) + <f64>load<T>(x), 8);
  }
}

export function addRows(
  type: Type,
  table: usize,
  x: usize,
  indices: usize,
  count: usize,
  width: usize,
): void {
  if (type === Type.Float32) addRowsOf<f32>(table, x, indices, count, width);
  else addRowsOf<f64>(table, x, indices, count, width);
}

function packRowsOf<T>(table: usize, rows: usize, length: i32, width: usize, mostTerms: i32): i32 {
  let stored = 0;
  for (let row = 0, from = table, to = table; row < length; row++, from += 8 * (width + 1)) {
    const terms = load<i32>(from);
    if (terms > mostTerms) return -1;
    // Whether a row is stored is too hard to predict for a branch, so the next one overwrites an empty one.
    store<i32>(rows + 4 * stored, row);
    for (let i: usize = 0; i < width; i++) store<T>(to + i * sizeof<T>(), <T>load<f64>(from + 8 * i, 8));
    stored += <i32>(terms > 0);
    to = table + stored * width * sizeof<T>();
  }
  return stored;
}

/** Lists the rows that were added to, and moves their totals to the table's start. It gives their number, or −1 if one has over `mostTerms`. */
export function packRows(
  type: Type,
  table: usize,
  rows: usize,
  length: i32,
  width: usize,
  mostTerms: i32,
): i32 {
  return type === Type.Float32
    ? packRowsOf<f32>(table, rows, length, width, mostTerms)
    : packRowsOf<f64>(table, rows, length, width, mostTerms);
}
