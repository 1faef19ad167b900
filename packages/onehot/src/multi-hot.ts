import {
  checkDType,
  checkShape,
  type DTypeOption,
  fail,
  newStorage,
  type Sparse,
  sparseFromEntries,
} from "@structured-arrays/core/protocol";
import { isList, show } from "./input";
import { checkIndices } from "./one-hot";

export interface MultiHotOptions extends DTypeOption {
  /** An index that stands for padding and is not counted. */
  readonly ignore?: number | undefined;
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
  const dtype = checkDType(verb, options?.dtype ?? "int32");
  if (!Array.isArray(lists)) fail("shape", verb, `expected a list of lists, got ${show(lists)}`);
  const shape = checkShape(verb, [lists.length, depth]);
  let total = 0;
  for (const [row, list] of lists.entries()) {
    if (!isList(list))
      fail("shape", verb, `lists[${row}] is ${show(list)}; use a list of indices for each row`);
    total += list.length;
  }
  const positions = newStorage(verb, "float64", total);
  let count = 0;
  for (const [row, list] of lists.entries()) {
    // Sorting each row apart is faster than sorting all the positions.
    const indices = checkIndices(`${verb}: lists[${row}]`, list, depth, options?.ignore).sort();
    for (let i = 0; i < indices.length; i++)
      if (indices[i] >= 0) positions[count++] = row * depth + indices[i];
  }
  return sparseFromEntries(dtype, shape, positions.subarray(0, count), new Uint8Array(count).fill(1));
}
