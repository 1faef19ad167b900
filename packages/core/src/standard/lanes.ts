// A lane is a line of elements along one axis: for a matrix, axis 1 gives its rows and axis 0 its columns.
import { ascendingOrder, type Sparse } from "../protocol";
import { aroundAxis, restride } from "./positions";

/** The entries of a sparse array, grouped by the lane that they lie in. */
export interface Lanes {
  /** The lanes that hold entries, ascending, each as its position among the other axes. */
  readonly used: Float64Array;
  /** For each entry, the place of its lane in `used`. */
  readonly slots: Int32Array;
}

/** Below this, grouping again is quicker than remembering. */
const WORTH_KEEPING = 32;

/** Positions never change, so a matrix that is used again and again is grouped once. */
const remembered = /* @__PURE__ */ new WeakMap<Float64Array, Record<string, Lanes>>();

/** `known` spares the grouping, for a caller that has just made the positions and knows their lanes. */
export function lanesOf({ shape, positions }: Sparse, axis: number, known?: Lanes): Lanes {
  const around = aroundAxis(shape, axis);
  const group = () =>
    known ?? groupKeys(restride(positions, around, [around[2], 0, 1]), around[0] * around[2]);
  if (positions.length < WORTH_KEEPING) return group();
  const groupings = remembered.get(positions) ?? {};
  remembered.set(positions, groupings);
  groupings[`${around}`] ??= group();
  return groupings[`${around}`];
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
