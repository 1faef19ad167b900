import { allocate } from "../kernels/allocate";
import type { Input } from "../kernels/elementwise";
import {
  type AnyArray,
  type Dense,
  type DType,
  elementsOf,
  type FillFields,
  isKind,
  newStorage,
  type Operand,
  type Storage,
  type Transposed,
} from "../protocol";
import type { Value } from "./graph";

export function isDenseTranspose(x: Operand): x is Transposed & { readonly parent: Dense } {
  return isKind(x, "transposed") && x.parent.kind === "dense";
}

/** An operand as a fused loop reads it: a dense array or one number. Any other kind is for the verbs. */
export function kernelInput(x: Operand): Input | undefined {
  if (typeof x === "number") return x;
  if (isKind(x, "dense")) return x;
  const isUniform = (x.kind === "fill" || x.kind === "ones") && !x.device && !x.origin;
  return isUniform ? (x as FillFields).value : undefined;
}

/**
 * How a fused loop reads one of its inputs. One that had another kind when it was traced is only ever added to a dense
 * array, so its zeros are like any others.
 */
export function readerOf({ example }: Value): typeof kernelInput {
  return kernelInput(example as Operand) === undefined
    ? (x) => kernelInput(x) ?? elementsOf("jit", x as AnyArray)
    : kernelInput;
}

/** Storage for a result, from reused memory unless the result `lasts`. */
export function storageFor(dtype: DType, length: number, lasts = false): Storage {
  return (lasts ? newStorage : allocate)("jit", dtype, length);
}
