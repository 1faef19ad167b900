import { allocate, permute } from "../kernels";
import {
  type AnyArray,
  type Call,
  castStorage,
  type Dense,
  type DType,
  elementsOf,
  isKind,
  makeDense,
  type Storage,
  sizeOf,
} from "../protocol";

/** `values` as `to` stores them, copied only if they are stored as another dtype. */
export function convert(verb: string, values: Storage, from: DType, to: DType): Storage {
  return from === to ? values : castStorage(verb, values, to);
}

/** Every element of `x` in a dtype, row-major, to be read only. */
export function elementsIn(verb: string, x: AnyArray, dtype: DType): Storage {
  if (isKind(x, "dense")) return convert(verb, x.data, x.dtype, dtype);
  if (!isKind(x, "transposed")) return convert(verb, elementsOf(verb, x).data, x.dtype, dtype);
  const data = allocate(verb, dtype, sizeOf(x.shape));
  permute(data, elementsIn(verb, x.parent, dtype), x.parent.shape, [1, 0]);
  return data;
}

/** The dense array that a call's result goes into: its destination, or new storage that is not zeroed. */
export function resultFor({
  verb,
  dtype,
  shape,
  out,
}: Pick<Call, "verb" | "dtype" | "shape" | "out">): Dense {
  return (out as Dense | undefined) ?? makeDense(dtype, shape, allocate(verb, dtype, sizeOf(shape)));
}
