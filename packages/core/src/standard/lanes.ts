// A lane is a line of elements along one axis: for a matrix, axis 1 gives its rows and axis 0 its columns.
import { ascendingOrder, type Sparse } from "../protocol";
import { remember } from "./pattern";
import { aroundAxis } from "./positions";

/** The entries of a sparse array, grouped by the lane that they lie in. */
export interface Lanes {
  /** The lanes that hold entries, ascending, each as its position among the other axes. */
  readonly used: Float64Array;
  /** For each entry, the place of its lane in `used`. */
  readonly slots: Int32Array;
}

export function lanesOf({ shape, positions }: Sparse, axis: number): Lanes {
  const [outer, length, inner] = aroundAxis(shape, axis);
  return remember(positions, `lanes of ${outer} by ${length} by ${inner}`, () =>
    groupKeys(laneNumbers(positions, length, inner), outer * inner),
  );
}

function laneNumbers(positions: Float64Array, length: number, inner: number): Float64Array {
  const keys = new Float64Array(positions.length);
  for (let i = 0; i < keys.length; i++) {
    const block = Math.floor(positions[i] / (length * inner));
    keys[i] = positions[i] + (block - Math.floor(positions[i] / inner)) * inner;
  }
  return keys;
}

/** Keys are whole numbers below `range`. */
function groupKeys(keys: Float64Array, range: number): Lanes {
  const slots = new Int32Array(keys.length);
  const used = new Float64Array(Math.min(keys.length, range));
  let count = 0;
  if (range <= 4 * keys.length) {
    const slotOf = new Int32Array(range);
    for (let i = 0; i < keys.length; i++) slotOf[keys[i]] = 1;
    for (let key = 0; key < range; key++) {
      if (slotOf[key] === 0) continue;
      slotOf[key] = count;
      used[count++] = key;
    }
    for (let i = 0; i < keys.length; i++) slots[i] = slotOf[keys[i]];
  } else {
    const order = ascendingOrder(keys);
    for (let i = 0; i < keys.length; i++) {
      const entry = order ? order[i] : i;
      if (count === 0 || used[count - 1] !== keys[entry]) used[count++] = keys[entry];
      slots[entry] = count - 1;
    }
  }
  return { used: count < used.length ? used.slice(0, count) : used, slots };
}

/** Where each lane starts once the entries are listed lane by lane, and after the last, their count. */
export function laneStarts({ used, slots }: Lanes): Int32Array {
  const starts = new Int32Array(used.length + 1);
  for (let i = 0; i < slots.length; i++) starts[slots[i] + 1]++;
  for (let slot = 0; slot < used.length; slot++) starts[slot + 1] += starts[slot];
  return starts;
}

/** The position of the first element of a lane, in an array whose axis has this `length`. */
export function firstOfLane(lane: number, length: number, inner: number): number {
  return inner === 1 ? lane * length : Math.floor(lane / inner) * length * inner + (lane % inner);
}
