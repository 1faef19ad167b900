// Sorting along an axis. A lane's structural zeros are all alike, so only its entries are sorted.
import { insertLargest, reorderLane, selectLargest } from "../kernels/loops/search.gen";
import { Sorter, sortedOrder } from "../kernels/sort";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  ascendingOrder,
  type Call,
  type Dense,
  entriesOf,
  type HostArray,
  type Sparse,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { firstOfLane, laneStarts, lanesOf } from "./lanes";
import { aroundAxis, coordinates } from "./positions";
import { isSparse } from "./structure";

export function sortStandard(
  [array]: [AnyArray],
  [axis, descending]: [number, boolean],
  call: Call,
): HostArray {
  const { verb, dtype } = call;
  const x = toStandard(verb, array);
  if (isSparse(x)) return sortEntries(entriesOf(verb, x), axis, descending);
  const [outer, length, inner] = aroundAxis(x.shape, axis);
  const values = elementsIn(verb, x, dtype);
  const result = resultFor(call);
  if (values.length === 0) return result;
  const sorter = new Sorter(values, length);
  for (let lane = 0; lane < outer * inner; lane++) {
    const start = firstOfLane(lane, length, inner);
    reorderLane[typeIndex(values)](
      result.data,
      values,
      sorter.sort(start, inner, length, descending),
      start,
      inner,
    );
  }
  return result;
}

function sortEntries(x: Sparse, axis: number, descending: boolean): Sparse {
  const [, length, inner] = aroundAxis(x.shape, axis);
  const lanes = lanesOf(x, axis);
  const starts = laneStarts(lanes);
  const placed = new Int32Array(lanes.used.length);
  const positions = new Float64Array(x.values.length);
  for (const entry of sortedOrder(x.values, descending)) {
    const slot = lanes.slots[entry];
    const zeros = length - (starts[slot + 1] - starts[slot]);
    const index = placed[slot]++ + (x.values[entry] < 0 === descending ? zeros : 0);
    positions[entry] = firstOfLane(lanes.used[slot], length, inner) + index * inner;
  }
  return sparseFromEntries(x.dtype, x.shape, positions, x.values);
}

/** A heap beats sorting for up to this share of a lane. */
const HEAP_SHARE = 1 / 8;
/** Insertion beats both for the few largest of a short lane. */
const SHORT_LANE = 256;
const FEW_LARGEST = 8;

/** The first `count` indices of each lane's sorted order. */
export function argsortStandard(
  [array]: [AnyArray],
  [axis, descending, count]: [number, boolean, number],
  call: Call,
): Dense {
  const { verb } = call;
  const result = resultFor(call);
  const indices = result.data as Int32Array;
  if (indices.length === 0) return result;
  const [outer, length, inner] = aroundAxis(array.shape, axis);
  const write = (lane: number, order: Int32Array) => {
    for (let i = 0, to = firstOfLane(lane, count, inner); i < count; i++, to += inner) indices[to] = order[i];
  };
  // All the elements of a constant tie, as structural zeros do.
  const isConstant = array.kind === "fill" || array.kind === "ones";
  const x = isConstant ? sparseFromEntries("bool", array.shape, [], []) : toStandard(verb, array);
  if (isSparse(x)) {
    const inOrder = new Int32Array(count).map((_, i) => i);
    for (let lane = 0; lane < outer * inner; lane++) write(lane, inOrder);
    orderEntries(entriesOf(verb, x), axis, descending, count, write);
    return result;
  }
  const values = elementsIn(verb, x, x.dtype);
  const isShort = descending && length <= SHORT_LANE && count <= FEW_LARGEST;
  if (isShort && insertLargest[typeIndex(values)](indices, values, outer, length, inner, count))
    return result;
  const heap = descending && count <= HEAP_SHARE * length ? new Float64Array(count) : undefined;
  const best = new Int32Array(heap?.length ?? 0);
  let sorter: Sorter | undefined;
  for (let lane = 0; lane < outer * inner; lane++) {
    const start = firstOfLane(lane, length, inner);
    if (heap && selectLargest[typeIndex(values)](best, heap, values, start, inner, length)) write(lane, best);
    else {
      sorter ??= new Sorter(values, length);
      write(lane, sorter.sort(start, inner, length, descending));
    }
  }
  return result;
}

/** Orders each lane that has entries. Of its structural zeros, only the first `count` can be among the first `count`. */
function orderEntries(
  x: Sparse,
  axis: number,
  descending: boolean,
  count: number,
  write: (lane: number, order: Int32Array) => void,
): void {
  const lanes = lanesOf(x, axis);
  const starts = laneStarts(lanes);
  const byLane = ascendingOrder(lanes.slots);
  const along = coordinates(x.positions, x.shape, axis);
  const length = x.shape[axis];
  const values = new Float64Array(Math.min(x.values.length + count, length));
  const indices = new Int32Array(values.length);
  const best = new Int32Array(count);
  const sorter = new Sorter(values, values.length);
  lanes.used.forEach((lane, slot) => {
    let [size, zeros, next] = [0, 0, 0];
    for (let i = starts[slot]; i <= starts[slot + 1]; i++) {
      const entry = byLane ? byLane[i] : i;
      const index = i < starts[slot + 1] ? along[entry] : length;
      for (; next < index && zeros < count; zeros++) {
        values[size] = 0;
        indices[size++] = next++;
      }
      if (index === length) break;
      values[size] = x.values[entry];
      indices[size++] = index;
      next = index + 1;
    }
    const order = sorter.sort(0, 1, size, descending);
    for (let i = 0; i < count; i++) best[i] = indices[order[i]];
    write(lane, best);
  });
}
