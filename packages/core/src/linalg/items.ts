// Runs the algorithms of ./dense on each matrix of a stack, in any dtype.
import { FLOAT64, typeIndex } from "../kernels/types";
import type { Storage } from "../protocol";
import { withScratch } from "./blocked/scratch";
import { copy } from "./dense/elements";
import type { Floats, Scratch } from "./dense/scratch";

/** From about this many multiply-adds on, the blocked algorithms repay their setting up. */
const MIN_BLOCKED_WORK = 5000;
/** A view of a smaller item costs more than a copy. */
const MIN_VIEWED = 256;

/** Whether each of `count` items is used where it lies. */
const isViewed = (data: Storage, count: number): boolean =>
  typeIndex(data) === FLOAT64 && (count === 1 || data.length >= count * MIN_VIEWED);

/**
 * Calls `body` for each of `count` items, with that item of each input and then of each output. `work` is about how
 * many multiply-adds an item takes.
 */
export function forEachItem(
  verb: string,
  count: number,
  work: number,
  inputs: readonly Storage[],
  outputs: readonly Storage[],
  body: (scratch: Scratch, items: Floats[], index: number) => void,
): void {
  const arrays = [...inputs, ...outputs] as Float64Array[];
  const items: Floats[] = [];
  const isView = arrays.map((data) => isViewed(data, count));
  let index = 0;
  const run = (scratch: Scratch) => {
    for (let i = 0; i < arrays.length; i++) {
      const size = arrays[i].length / count;
      if (isView[i]) items[i] = count > 1 ? arrays[i].subarray(index * size, (index + 1) * size) : arrays[i];
      else items[i] = copy(scratch.take(size), arrays[i], i < inputs.length ? size : 0, 0, index * size);
    }
    body(scratch, items, index);
    for (let i = inputs.length; i < arrays.length; i++) {
      const size = arrays[i].length / count;
      if (!isView[i]) copy(arrays[i], items[i], size, index * size);
    }
  };
  for (; index < count; index++) withScratch(verb, work >= MIN_BLOCKED_WORK, run);
}
