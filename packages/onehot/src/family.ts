import { type AnyArray, type Family, oneHotToSparse, type Rules } from "@structured-arrays/core/protocol";
import { isOneHot, type OneHot } from "./array";
import { oneHot } from "./one-hot";
import { rules } from "./rules";

/** Goes through the constructor, as the fields may come from a file. */
export function rebuild(x: AnyArray): OneHot | undefined {
  if (!isOneHot(x)) return undefined;
  const { shape, axis, indices } = x;
  return oneHot({ shape: shape.toSpliced(axis, 1), data: indices }, shape[axis], { axis, ignore: -1 });
}

/**
 * The family of one-hot arrays. Pass it to core's `revive` to restore them after `postMessage` or loading.
 * @example
 * const posted = structuredClone(oneHot([1, 0], 2));
 * oneHotFamily.rebuild?.(posted)?.kind; // => "oneHot"
 */
export const oneHotFamily: Family = {
  version: 1,
  // A rule is asked only when an operand is of its family, so a verb's only array is one-hot.
  rules: rules as unknown as Rules,
  standard: oneHotToSparse,
  rebuild,
};
