import { type AnyArray, offerVerb, type Shape, sameShape } from "@structured-arrays/core/protocol";

/** A tangent on a device as floats in `shape`, with its own kind. */
export function conformOnDevice(tangent: AnyArray, shape: Shape): AnyArray {
  const dtype = "float32";
  const x =
    tangent.dtype === dtype
      ? tangent
      : offerVerb("astype", [tangent], [dtype], { shape: tangent.shape, dtype });
  return sameShape(x.shape, shape) ? x : offerVerb("reshape", [x], [shape], { shape, dtype });
}
