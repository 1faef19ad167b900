// The one-hot package inlines this file, so it reaches WebAssembly only through a table's heap.

import type { Storage } from "../protocol/dtype";
import { checkInt32, corrected } from "../protocol/sums";
import { heapOf } from "./heap";
import { gatherLoop } from "./loops/copy.gen";
import { addToTotals, scatterAddLoop } from "./loops/rows.gen";
import { INT32, typeIndex } from "./types";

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
  if (out.length && !(outer === 1 && heapOf(x)?.gather?.(out, x, indices, inner))) {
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
  if (x.length && !(outer === 1 && heapOf(dst)?.scatterAdd?.(dst, x, indices, inner, scale))) {
    scatterAddLoop[typeIndex(dst)](dst, x, indices, outer, length, inner, scale);
  }
}

/** By `typeIndex`, how many terms may add up in their own type. Any sum of integers may overflow. */
export const FEW_TERMS = [16, 256, 0, 0];

/**
 * As `scatterAdd`, for indices that may repeat any number of times. Long sums are kept in higher precision, and
 * integer sums must fit. It costs `length` as well as the slices.
 */
export function sumByIndex(
  verb: string,
  dst: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
): void {
  const type = typeIndex(x);
  const counts = new Int32Array(indices.length > FEW_TERMS[type] ? length : 0);
  const frequent: number[] = [];
  for (let i = 0; counts.length && i < indices.length; i++) {
    if (indices[i] >= 0 && counts[indices[i]]++ === FEW_TERMS[type]) frequent.push(indices[i]);
  }
  if (!frequent.length) {
    scatterAdd(dst, x, indices, outer, length, inner, 1);
    return;
  }
  const slotOf = counts.fill(-1);
  for (let slot = 0; slot < frequent.length; slot++) slotOf[frequent[slot]] = slot;
  const slots = new Int32Array(indices.length);
  for (let i = 0; i < slots.length; i++) slots[i] = indices[i] < 0 ? -1 : slotOf[indices[i]];
  const totals = new Float64Array(frequent.length * inner);
  const errors = new Float64Array(totals.length);
  for (let block = 0; block < outer; block++) {
    addToTotals[type](totals.fill(-0), errors.fill(0), x, block * indices.length * inner, slots, inner);
    for (let slot = 0, at = 0; slot < frequent.length; slot++) {
      for (let to = (block * length + frequent[slot]) * inner, end = to + inner; to < end; to++, at++) {
        const total = dst[to] + corrected(totals[at], errors[at]);
        dst[to] = type === INT32 ? checkInt32(verb, total) : total;
      }
    }
  }
  for (let i = 0; i < slots.length; i++) slots[i] = slots[i] < 0 ? indices[i] : -1;
  scatterAdd(dst, x, slots, outer, length, inner, 1);
}

/**
 * The distinct `indices` in order of first appearance, and for each the sum of its rows of `x`. Index −1 is
 * skipped. The cost does not depend on how large the indices are. With no `verb`, integers wrap as they do in `add`.
 */
export function sumRows<S extends Storage>(
  x: S,
  indices: Int32Array,
  width: number,
  allocate: (length: number) => S,
  verb?: string,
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
    const slots = scratch.subarray(0, total);
    if (verb && total - count > FEW_TERMS[typeIndex(x)]) sumByIndex(verb, values, x, slots, 1, count, width);
    else scatterAdd(values, x, slots, 1, count, width, 1);
  }
  for (let i = 0; i < count; i++) rows[i] = indices[rows[i]];
  return { rows, values };
}
