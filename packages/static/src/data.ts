import { fail } from "@structured-arrays/core/protocol";

/** Plain arrays live on the JavaScript heap, and a full heap ends the process instead of throwing. */
const MAX_ELEMENTS = 16777216;

/** Only ever sliced. It starts with a fraction so that engines store it, and its slices, as raw doubles. */
const template = [0.5];

/**
 * Room for `size` elements, not zeroed. Every kernel gets its arrays from here, so it only ever sees packed
 * doubles; `new Array(size)` would have holes to check for, and `[1, 2]` would be stored as integers.
 */
export function newData(verb: string, size: number): number[] {
  if (size === 3) return [0.5, 0, 0];
  if (size === 4) return [0.5, 0, 0, 0];
  if (size === 9) return [0.5, 0, 0, 0, 0, 0, 0, 0, 0];
  if (size === 16) return [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  return size === 2 ? [0.5, 0] : sliceTemplate(verb, size);
}

function sliceTemplate(verb: string, size: number): number[] {
  if (size > MAX_ELEMENTS) fail("limit", verb, `${size} elements are too many for a static array; use dense`);
  const source = size > 4096 ? [0.5] : template;
  while (source.length < size) source.push(0);
  return source.slice(0, size);
}
