import {
  checkDType,
  checkOptions,
  checkReadable,
  checkShape,
  type DTypeOption,
  fail,
  MAX_STORED,
  makeSparse,
  newStorage,
  type Sparse,
} from "@structured-arrays/core/protocol";
import { isList, show } from "./input";
import { isIndex, refuseIndex } from "./one-hot";

export interface MultiHotOptions extends DTypeOption {
  /** An index that stands for padding and is not counted. */
  readonly ignore?: number | undefined;
}

/** Below this, inserting each index in its place beats a call to the engine's sort. */
const SHORT_LIST = 24;

/** Puts the checked indices of a list, without padding, at the start of `sorted` in order, and counts them. */
function sortIndices(
  sorted: Int32Array,
  list: ArrayLike<number>,
  row: number,
  end: number,
  ignore?: number,
): number {
  const isShort = list.length < SHORT_LIST;
  let length = 0;
  for (let i = 0; i < list.length; i++) {
    const index = list[i];
    if (!isIndex(index, end, ignore)) refuseIndex("multiHot", `lists[${row}][${i}]`, index, end);
    if (index === ignore) continue;
    let place = length++;
    for (; isShort && place > 0 && sorted[place - 1] > index; place--) sorted[place] = sorted[place - 1];
    sorted[place] = index;
  }
  if (!isShort) sorted.subarray(0, length).sort();
  return length;
}

/**
 * A `sparse` matrix with a row per list that counts how often each index occurs in it: a bag of words, or a
 * multi-label target. It costs the lists' total length. The dtype is `int32`; `bool` records presence alone.
 * @example
 * toArray(multiHot([[0, 2, 2], []], 3)); // => [[1, 0, 2], [0, 0, 0]]
 */
export function multiHot(
  lists: readonly ArrayLike<number>[],
  depth: number,
  options?: MultiHotOptions,
): Sparse {
  const verb = "multiHot";
  const dtype = checkDType(verb, checkOptions(verb, options).dtype ?? "int32");
  checkReadable(verb, Object(lists));
  if (!Array.isArray(lists)) fail("shape", verb, `expected a list of lists, got ${show(lists)}`);
  const shape = checkShape(verb, [lists.length, depth]);
  let total = 0;
  let longest = 0;
  for (let row = 0; row < lists.length; row++) {
    const list = lists[row];
    if (!isList(list)) {
      checkReadable(verb, Object(list));
      fail("shape", verb, `lists[${row}] is ${show(list)}; use a list of indices for each row`);
    }
    total += list.length;
    longest = Math.max(longest, list.length);
  }
  const positions = newStorage(verb, "float64", total);
  const counts = newStorage(verb, dtype, total);
  const sorted = new Int32Array(longest);
  const end = Math.min(depth, MAX_STORED);
  let last = -1;
  for (let row = 0; row < lists.length; row++) {
    const length = sortIndices(sorted, lists[row], row, end, options?.ignore);
    for (let i = 0, first = 0; i < length; i++) {
      if (i === 0 || sorted[i] !== sorted[first]) {
        first = i;
        positions[++last] = row * depth + sorted[i];
      }
      counts[last] = dtype === "bool" ? 1 : i - first + 1;
    }
  }
  return makeSparse(dtype, shape, positions.slice(0, last + 1), counts.slice(0, last + 1));
}
