// Grouping a batch's indices is most of what the host does for a lookup's gradient on a GPU.
import { ascendingOrder } from "../protocol/order";
import { groupingKernels } from "./groups";
import { SCRATCH_BYTES } from "./memory";
import { withWorkspace } from "./workspace";

type Keys = Int32Array | Float64Array;

export interface Groups<K extends Keys> {
  /** The keys from 0 on, ascending and once each. */
  readonly distinct: K;
  /** The terms in order of their keys, then where each group starts and the last ends. Any kernel may overwrite it. */
  readonly table: Int32Array;
  /** The most terms in a group. */
  readonly longest: number;
}

const WIDEST_DIGIT = 11;

function withKernel(keys: Int32Array): Groups<Int32Array> | undefined {
  const { length } = keys;
  const widest = Math.min(WIDEST_DIGIT, 32 - Math.clz32(length | 15));
  const spareBytes = 16 * length + 8 * 2 ** widest;
  const scratchBytes = spareBytes + 12 * length + 4096;
  let groups: Groups<Int32Array> | undefined;
  if (scratchBytes > SCRATCH_BYTES) return undefined;
  withWorkspace(groupingKernels, [], { scratchBytes }, (work) => {
    const [distinct, table] = [work.copy(keys, 0, length), work.reserve(8 * length + 4)];
    const count = work.kernels.groupByKey(distinct, length, table, work.reserve(spareBytes), widest);
    const memory = work.viewFor(keys) as Int32Array;
    groups = {
      distinct: memory.slice(distinct / 4, distinct / 4 + count),
      table: memory.subarray(table / 4, table / 4 + length + count + 1),
      longest: work.kernels.longestGroup(table + 4 * length, count),
    };
  });
  return groups;
}

function plainly<K extends Keys>(keys: K): Groups<K> {
  const { length } = keys;
  const order = ascendingOrder(new Float64Array(keys).map((key) => key + 1));
  const table = new Int32Array(2 * length + 1);
  const distinct = keys.slice();
  let [count, longest] = [0, 0];
  for (let i = 0, last = -1; i < length; i++) {
    table[i] = order ? order[i] : i;
    const key = keys[table[i]];
    if (key !== last) {
      table[length + count] = i;
      distinct[count++] = key;
    }
    if (key >= 0) longest = Math.max(longest, i + 1 - table[length + count - 1]);
    last = key;
  }
  table[length + count] = length;
  return { distinct: distinct.slice(0, count) as K, table: table.subarray(0, length + count + 1), longest };
}

/** Groups the places of whole numbers by their value, in their own order. Those of −1 come first and make no group. */
export function groupByKey<K extends Keys>(keys: K): Groups<K> {
  return (keys instanceof Int32Array && (withKernel(keys) as Groups<K>)) || plainly(keys);
}
