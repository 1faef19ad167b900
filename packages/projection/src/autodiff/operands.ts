import { astype } from "@structured-arrays/core";
import {
  type AnyArray,
  type DType,
  type HostArray,
  makeOffset,
  newStorage,
  type Operand,
  type Shape,
  type Storage,
} from "@structured-arrays/core/protocol";
import { withoutOrigin } from "../pattern";

const SCALAR: Shape = [];

export function shapeOf(x: Operand): Shape {
  return typeof x === "number" ? SCALAR : x.shape;
}

export function dtypeOf(x: Operand): DType {
  return typeof x === "number" ? "float64" : x.dtype;
}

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

/** The list that holds the values of a host array. It is empty for a lazy one. */
export function storageOf(x: object): Storage {
  const fields = x as { data?: object; values?: object; parent?: object };
  const inner = fields.data ?? fields.values ?? fields.parent ?? [];
  return "length" in inner ? (inner as Storage) : storageOf(inner);
}

/** A copy of the same kind. */
export function copyOf<X extends Operand>(x: X): X | AnyArray {
  if (typeof x === "number") return x;
  const copy = astype(withoutOrigin(x as AnyArray), x.dtype);
  return x.origin ? makeOffset(copy as HostArray, x.origin) : copy;
}
