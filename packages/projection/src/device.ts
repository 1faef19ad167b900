// Arrays on a device can only be reached through its rules.
import {
  type AnyArray,
  newStorage,
  offer,
  type Shape,
  sameShape,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";

/** Runs a verb whose first argument is on a device, and whose result is float32 in this `shape`. */
export function onDevice<V extends Verb>(verb: V, args: VerbArgs[V], shape: Shape): AnyArray {
  const run = (...simpler: VerbArgs[V]) => onDevice(verb, simpler, shape);
  const call = { verb, shape, dtype: "float32" as const, out: undefined, run, allocate: newStorage };
  return offer([args[0] as AnyArray], args, call) as AnyArray;
}

/** A tangent on a device as floats in `shape`, with its own kind. */
export function conformOnDevice(tangent: AnyArray, shape: Shape): AnyArray {
  const x = tangent.dtype === "float32" ? tangent : onDevice("astype", [tangent, "float32"], tangent.shape);
  return sameShape(x.shape, shape) ? x : onDevice("reshape", [x, shape], shape);
}
