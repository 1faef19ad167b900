import { type AnyArray, type Family, type HostArray, toStandard } from "@structured-arrays/core/protocol";
import { eyeFamily } from "./eye/array";
import { constantFamily } from "./fill/array";
import { oneElementFamily } from "./one-element/array";

function rebuild(fields: AnyArray): HostArray | undefined {
  return (
    constantFamily.rebuild?.(fields) ?? oneElementFamily.rebuild?.(fields) ?? eyeFamily.rebuild?.(fields)
  );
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
