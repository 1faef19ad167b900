// Projection on a device, whose arrays can only be reached through its rules.
import {
  type AnyArray,
  type DType,
  fail,
  newStorage,
  offer,
  type Shape,
  sameShape,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import type { Constraint } from "./structures";

/** Runs a verb whose first argument is on a device. */
function onDevice<V extends Verb>(verb: V, args: VerbArgs[V], shape: Shape, dtype: DType): AnyArray {
  const run = (...simpler: VerbArgs[V]) => onDevice(verb, simpler, shape, dtype);
  const call = { verb, shape, dtype, out: undefined, run, allocate: newStorage };
  return offer([args[0] as AnyArray], args, call) as AnyArray;
}

/** A tangent on a device as floats in `shape`, with its own kind. */
export function conformOnDevice(tangent: AnyArray, shape: Shape): AnyArray {
  const x =
    tangent.dtype === "float32"
      ? tangent
      : onDevice("astype", [tangent, "float32"], tangent.shape, "float32");
  return sameShape(x.shape, shape) ? x : onDevice("reshape", [x, shape], shape, x.dtype);
}

/** The projection for a primal on a device. */
export function constraintOnDevice(verb: string, primal: AnyArray): Constraint {
  const { kind, shape } = primal;
  if (primal.family?.project) return primal.family.project(primal, "float32");
  if (kind === "sparse" || kind === "rowSparse") {
    fail("device", verb, `cannot keep the pattern of a ${kind} primal on this device`);
  }
  return (x) =>
    kind !== "diagonal" || x.kind === kind
      ? x
      : onDevice(kind, [onDevice("diag", [x], [shape[0]], x.dtype)], shape, x.dtype);
}
