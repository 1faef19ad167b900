import { allocate } from "../kernels/allocate";
import type { Input } from "../kernels/elementwise";
import { type DType, type FillFields, isKind, newStorage, type Operand, type Storage } from "../protocol";

/** An operand as a fused loop reads it: a dense array or one number. Any other kind is for the verbs. */
export function kernelInput(x: Operand): Input | undefined {
  if (typeof x === "number") return x;
  if (isKind(x, "dense")) return x;
  const isUniform = (x.kind === "fill" || x.kind === "ones") && !x.device && !x.origin;
  return isUniform ? (x as FillFields).value : undefined;
}

/** Storage for a result, from reused memory unless the result `lasts`. */
export function storageFor(dtype: DType, length: number, lasts = false): Storage {
  return (lasts ? newStorage : allocate)("jit", dtype, length);
}
