// What the constructors that take their layout from another array share.
import {
  type AnyArray,
  type DeviceArray,
  fail,
  type HostArray,
  makeOffset,
  type Offset,
} from "@structured-arrays/core/protocol";

/** An `A` with the origin and the device of an array of type `X`. */
export type Like<X, A extends HostArray> = X extends DeviceArray
  ? DeviceArray
  : X extends Offset
    ? Offset<A>
    : X extends HostArray
      ? A
      : AnyArray;

export function checkModel(verb: string, x: AnyArray): AnyArray {
  if (x?.kind && Array.isArray(x.shape)) return x;
  return fail("dtype", verb, `expected an array; to give a shape, use ${verb.replace("Like", "")}`);
}

export function placeLike({ origin, device }: AnyArray, array: HostArray): AnyArray {
  const placed = origin ? makeOffset(array, origin) : array;
  return device && !array.tracer ? device.upload(placed) : placed;
}
