// The one-hot package inlines this file, so it reaches WebAssembly only through a table's home.
import type { Storage } from "../protocol/dtype";
import { homeOf } from "./home";
import { gatherLoop } from "./loops/copy.gen";
import { scatterAddLoop } from "./loops/rows.gen";
import { typeIndex } from "./types";

/** Scratch for `sumRows`, which on a small batch would otherwise spend its time allocating. */
let kept: Int32Array | undefined;
const KEPT_LENGTH = 8192;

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

/** The adjoint of `gather`: adds `scale` times each slice of `x` to `dst` at its index, in order, and skips −1. */
export function scatterAdd(
  dst: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
  scale: number,
): void {
  if (x.length && !(outer === 1 && homeOf(dst)?.scatterAdd?.(dst, x, indices, inner, scale))) {
    scatterAddLoop[typeIndex(dst)](dst, x, indices, outer, length, inner, scale);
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
  // It holds each place's first input row, then each input row's place, then a hash table of places. Places count
  // from 1, so that 0 is none.
  const size = 2 * total + mask + 1;
  kept ??= new Int32Array(KEPT_LENGTH);
  const scratch = size > KEPT_LENGTH ? new Int32Array(size) : kept.fill(0, 0, size);
  // Indices that all fit the table are their own cells, and never collide.
  let bits = 0;
  for (let i = 0; i < total; i++) bits |= Math.max(indices[i], 0);
  const hashed = bits > mask;
  let count = 0;
  for (let i = 0; i < total; i++) {
    const index = indices[i];
    if (index < 0) continue;
    let cell = hashed ? Math.imul(index, 0x9e3779b1) >>> shift : index;
    let place = scratch[2 * total + cell];
    while (hashed && place && indices[scratch[place - 1]] !== index) {
      cell = (cell + 1) & mask;
      place = scratch[2 * total + cell];
    }
    // Whether an index is new is too hard to predict for a branch.
    const isNew = (place - 1) >>> 31;
    scratch[count] = i;
    count += isNew;
    scratch[total + i] = scratch[2 * total + cell] = place | (count & -isNew);
  }
  const rows = new Int32Array(count);
  for (let i = 0; i < count; i++) rows[i] = scratch[i];
  const values = allocate(count * width);
  // Wide rows start as a copy of the first. Narrow ones are quicker all added, to −0, which changes no sum.
  const isNarrow = width < 8;
  if (isNarrow) values.fill(-0);
  else gather(values, x, rows, 1, total, width);
  if (isNarrow || count < total) {
    // The start of the scratch is free again, and takes each input row's slot: −1 for one that is already in.
    for (let i = 0; i < total; i++) scratch[i] = scratch[total + i] - 1;
    for (let i = 0; !isNarrow && i < count; i++) scratch[rows[i]] = -1;
    scatterAdd(values, x, scratch.subarray(0, total), 1, count, width, 1);
  }
  for (let i = 0; i < count; i++) rows[i] = indices[rows[i]];
  return { rows, values };
}
