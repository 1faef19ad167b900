import { type DType, newStorage, type Storage } from "./dtype";
import type { Sparse } from "./kinds";
import type { Shape } from "./shape";
import { makeSparse } from "./standard";
import { checkInt32, corrected, roundingError } from "./sums";

/** The counts of a radix sort stay in the cache with digits up to this long. */
const MAX_DIGIT_BITS = 16;
/** Below this, clearing the counts of a radix sort costs more than comparing. */
const FEW_KEYS = 128;

/** The stable order that sorts whole numbers from 0, in linear time; `undefined` if they ascend already. */
export function ascendingOrder(keys: ArrayLike<number>): Int32Array | undefined {
  const count = keys.length;
  let largest = 0;
  let ascends = true;
  for (let i = 0; i < count; i++) {
    if (keys[i] < largest) ascends = false;
    else largest = keys[i];
  }
  if (ascends) return undefined;
  let order = new Int32Array(count);
  if (count < FEW_KEYS) {
    for (let i = 0; i < count; i++) {
      let j = i;
      for (; j > 0 && keys[order[j - 1]] > keys[i]; j--) order[j] = order[j - 1];
      order[j] = i;
    }
    return order;
  }
  // The digits are as few as can be, with no more counts than keys, and of equal length.
  const bits = Math.ceil(Math.log2(largest + 2));
  const passes = Math.ceil(bits / Math.min(31 - Math.clz32(count), MAX_DIGIT_BITS));
  const base = 1 << Math.ceil(bits / passes);
  let next = new Int32Array(count);
  const digits = new Uint16Array(count);
  const starts = new Int32Array(base + 1);
  for (let scale = 1; largest * scale >= 1; scale /= base) {
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const digit = (keys[i] * scale) & (base - 1);
      digits[i] = digit;
      starts[digit + 1]++;
    }
    for (let digit = 1; digit < base; digit++) starts[digit] += starts[digit - 1];
    if (scale === 1) for (let i = 0; i < count; i++) next[starts[digits[i]]++] = i;
    else for (let i = 0; i < count; i++) next[starts[digits[order[i]]]++] = order[i];
    [order, next] = [next, order];
  }
  return order;
}

/** A sparse array from entries in any order, in new storage. Repeated positions add (for `bool`, they `or`). */
export function sparseFromEntries(
  dtype: DType,
  shape: Shape,
  positions: ArrayLike<number>,
  values: ArrayLike<number>,
  verb = "sparse",
): Sparse {
  const order = ascendingOrder(positions);
  const distinct = new Float64Array(positions.length);
  const sums: Storage = newStorage(verb, dtype, positions.length);
  let count = 0;
  for (let i = 0; i < positions.length; count++) {
    const first = order ? order[i] : i;
    let total = values[first];
    let errors = 0;
    distinct[count] = positions[first];
    while (++i < positions.length && positions[order ? order[i] : i] === distinct[count]) {
      const value = values[order ? order[i] : i];
      errors += roundingError(total, value, total + value);
      total += value;
    }
    total = corrected(total, errors);
    sums[count] = dtype === "int32" ? checkInt32(verb, total) : dtype === "bool" ? +(total !== 0) : total;
  }
  if (count === positions.length) return makeSparse(dtype, shape, distinct, sums);
  return makeSparse(dtype, shape, distinct.slice(0, count), sums.slice(0, count));
}
