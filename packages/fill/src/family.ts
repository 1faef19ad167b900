import { type AnyArray, type Family, type FamilyFields, toStandard } from "@structured-arrays/core/protocol";
import { eye } from "./eye/array";
import { fill, ones, zeros } from "./fill/constructors";
import { oneElement } from "./one-element/constructors";
import type { Lazy } from "./types";

/** Goes through the constructors, as the fields may come from a file. */
function rebuild(fields: AnyArray): Lazy | undefined {
  const x = fields as FamilyFields;
  switch (x.kind) {
    case "fill":
      return fill(x.value, x.shape, x);
    case "zeros":
      return zeros(x.shape, x);
    case "ones":
      return ones(x.shape, x);
    case "eye":
      return eye(x.shape[0], x.shape[1], x);
    case "oneElement":
      return oneElement(x.value, x.index, x.shape, x);
    default:
      return undefined;
  }
}

/**
 * Restores this package's arrays after `postMessage` or loading: pass it to core's `revive`. The rules stay
 * with each kind, so that a bundle takes only those of the kinds that it makes.
 * @example
 * const posted = structuredClone(eye(2));
 * fillFamily.rebuild?.(posted)?.kind; // => "eye"
 */
export const fillFamily: Family = {
  version: 1,
  rules: {},
  standard: (x, verb) => toStandard(verb, rebuild(x) ?? x),
  rebuild,
};
