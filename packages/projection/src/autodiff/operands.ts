import { astype } from "@structured-arrays/core";
import {
  type AnyArray,
  type DType,
  type HostArray,
  isBatch,
  isKind,
  makeOffset,
  makeSparse,
  newStorage,
  type Operand,
  storageOf,
} from "@structured-arrays/core/protocol";
import { withoutOrigin } from "../pattern";

/** `x` in `dtype`, uncopied if it has it. A number has no dtype, and a device has one float type. */
export function inDType<X extends Operand>(x: X, dtype: DType): X | AnyArray {
  return typeof x === "number" || x.dtype === (x.device ? "float32" : dtype)
    ? x
    : astype(x as AnyArray, dtype);
}

/** Evenly spaced indices. */
export function range(start: number, step: number, length: number): Float64Array {
  return newStorage("grad", "float64", length).map((_, i) => start + i * step);
}

/** Something that an array and its views have in common, and no other array has. */
export function memoryOf(x: AnyArray): unknown {
  if (x.tracer) return x;
  const { buffer, parent } = x as { buffer?: object; parent?: AnyArray };
  return x.device ? (parent ? memoryOf(parent) : (buffer ?? x)) : storageOf(x);
}

/** A copy of the same kind. */
export function copyOf<X extends Operand>(x: X): X | AnyArray {
  if (typeof x === "number") return x;
  const copy = astype(withoutOrigin(x as AnyArray), x.dtype);
  if (isBatch(x)) return x.asBatch(copy);
  return x.origin ? makeOffset(copy as HostArray, x.origin) : copy;
}

/** A dense array with structural zeros in place of its stored ones. */
export function withoutZeros(x: Operand): Operand {
  if (!isKind(x, "dense")) return x;
  const positions = Float64Array.from(x.data.keys()).filter((position) => x.data[position] !== 0);
  return makeSparse(
    x.dtype,
    x.shape,
    positions,
    x.data.filter((value) => value !== 0),
  );
}
