import { allocate, permute } from "../kernels";
import {
  type AnyArray,
  type Call,
  castStorage,
  type Dense,
  type DType,
  elementsOf,
  makeDense,
  type Storage,
  sizeOf,
  type Transposed,
} from "../protocol";

const SWAPPED = [1, 0];

/** `values` as `to` stores them, copied only if they are stored as another dtype. */
export function convert(verb: string, values: Storage, from: DType, to: DType): Storage {
  return from === to ? values : castStorage(verb, values, to);
}

/**
 * Every element of `x` in a dtype, row-major, to be read only. If they have to be converted or transposed, that
 * goes into `spare`, if given.
 */
export function elementsIn(verb: string, x: AnyArray, dtype: DType, spare?: Storage): Storage {
  const { kind } = x;
  if (kind === "transposed") {
    const { parent } = x as Transposed;
    const data = spare ?? allocate(verb, dtype, sizeOf(x.shape));
    permute(data, elementsIn(verb, parent, dtype), parent.shape, SWAPPED);
    return data;
  }
  const { data, dtype: own } = kind === "dense" ? (x as Dense) : elementsOf(verb, x);
  if (!spare || own === dtype) return convert(verb, data, own, dtype);
  spare.set(data);
  return spare;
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
