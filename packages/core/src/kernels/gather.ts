// The one-hot package inlines this file, so it stays small and reaches WebAssembly only through a table's home.
import type { Storage } from "../protocol/dtype";
import { homeOf } from "./home";
import { addRow, gatherLoop } from "./loops/rows.gen";
import { typeIndex } from "./types";

/** Copies slices of `x`, which is `[outer, length, inner]`, to `out`, `[outer, indices.length, inner]`. Index −1 gives zeros. */
export function gather(
  out: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
): void {
  if (out.length && !(outer === 1 && homeOf(x)?.gather?.(out, x, indices, inner))) {
    gatherLoop[typeIndex(x)](out, x, indices, outer, length, inner);
  }
}

/**
 * The distinct `indices` in order of first appearance, and for each the sum of its rows of `x`. Index −1 is
 * skipped. The cost does not depend on how large the indices are.
 */
export function sumRows<S extends Storage>(
  x: S,
  indices: Int32Array,
  width: number,
  allocate: (length: number) => S,
): { rows: Int32Array; values: S } {
  const total = indices.length;
  const shift = Math.clz32(total | 1) - 1;
  const mask = -1 >>> shift;
  // One allocation holds each input row's place in the result, each place's first input row, and a hash
  // table of places, plus 1 so that 0 is free.
  const places = new Int32Array(2 * total + mask + 1);
  const firsts = places.subarray(total);
  const table = firsts.subarray(total);
  let count = 0;
  for (let i = 0; i < total; i++) {
    const index = indices[i];
    if (index < 0) continue;
    let cell = Math.imul(index, 0x9e3779b1) >>> shift;
    while (table[cell] && indices[firsts[table[cell] - 1]] !== index) cell = (cell + 1) & mask;
    if (table[cell]) places[i] = table[cell];
    else {
      firsts[count] = i;
      table[cell] = ++count;
    }
  }
  const rows = firsts.slice(0, count);
  const values = allocate(count * width);
  gather(values, x, rows, 1, total, width);
  const add = addRow[typeIndex(x)];
  for (let i = 0; i < total; i++) {
    if (places[i]) add(values, (places[i] - 1) * width, x, i * width, width);
    if (i < count) rows[i] = indices[rows[i]];
  }
  return { rows, values };
}
