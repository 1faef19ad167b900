// Runs the algorithms of ./dense on each matrix of a stack, in any dtype.
import { FLOAT64, typeIndex } from "../kernels/types";
import type { Storage } from "../protocol";
import { prepareFor, withScratch } from "./blocked/scratch";
import { copy, fill } from "./dense/elements";
import type { Floats, Scratch } from "./dense/scratch";

/** From about this many multiply-adds on, the blocked algorithms repay their setting up. */
const MIN_BLOCKED_WORK = 3500;
/** A job this long is worth preparing for. */
const MIN_LONG_WORK = 1e8;
/** A view of a smaller item costs more than a copy. */
const MIN_VIEWED = 256;

/** Whether each of `count` items is used where it lies. */
const isViewed = (data: Storage, count: number): boolean =>
  typeIndex(data) === FLOAT64 && (count === 1 || data.length >= count * MIN_VIEWED);

/**
 * Calls `body` for each of `count` items, with that item of each array. The first `inputs` arrays are read, and the others
 * written. `work` is about how many multiply-adds an item takes.
 */
export function forEachItem(
  verb: string,
  count: number,
  work: number,
  inputs: number,
  given: readonly Storage[],
  body: (scratch: Scratch, items: Floats[], index: number) => void,
): void {
  const arrays = given as Float64Array[];
  const items: Floats[] = arrays.slice();
  // A bit for each array whose items are copied.
  let copied = 0;
  for (let i = 0; i < arrays.length; i++) if (!isViewed(arrays[i], count)) copied |= 1 << i;
  let index = 0;
  const run = (scratch: Scratch) => {
    for (let i = 0; i < arrays.length; i++) {
      const size = (arrays[i].length / count) | 0;
      if (!((copied >> i) & 1)) {
        if (count > 1) items[i] = arrays[i].subarray(index * size, (index + 1) * size);
      } else if (i < inputs) items[i] = copy(scratch.take(size), arrays[i], size, 0, index * size);
      else items[i] = scratch.blocked ? fill(scratch.take(size), 0, 0, size) : scratch.take(size);
    }
    body(scratch, items, index);
    for (let i = inputs; i < arrays.length; i++) {
      const size = (arrays[i].length / count) | 0;
      if ((copied >> i) & 1) copy(arrays[i], items[i], size, index * size);
    }
  };
  if (work >= MIN_LONG_WORK && count > 0) prepareFor(work, (3 * arrays[0].length) / count);
  for (; index < count; index++) withScratch(verb, work >= MIN_BLOCKED_WORK, run);
}
