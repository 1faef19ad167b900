import { astype } from "@structured-arrays/core";
import {
  type AnyArray,
  type DType,
  fail,
  type HostArray,
  innermost,
  isNumberLike,
  isTraced,
  makeOffset,
  newStorage,
  type Operand,
  overlaps,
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

export function sharesMemory(a: unknown, b: unknown): boolean {
  return a === b || (ArrayBuffer.isView(a) && ArrayBuffer.isView(b) && overlaps(a, b));
}

/** Refuses a write to the memory of a parameter, which would change the derivative that `transformation` is finding. */
export function checkNotParameter(
  verb: string,
  destination: AnyArray,
  parameter: Operand,
  transformation: string,
): void {
  const value = innermost(parameter);
  if (typeof value !== "number" && sharesMemory(memoryOf(value), memoryOf(destination)))
    fail(
      "autodiff",
      verb,
      `cannot write to a parameter inside ${transformation}; write after it has returned`,
    );
}

/** A copy of the same kind. */
export function copyOf<X extends Operand>(x: X): X | AnyArray {
  if (typeof x === "number") return x;
  const copy = astype(withoutOrigin(x as AnyArray), x.dtype);
  return x.origin ? makeOffset(copy as HostArray, x.origin) : copy;
}

/** What decides how a value is best handled: the value, or under `jit` what it was in the call that is traced. */
export function exampleOf(x: Operand): Operand {
  return isTraced(x) && x.tracer.takesAllCalls ? x.inner : x;
}

/** `x` in memory of its own. Nothing can write to a traced value, so that needs a copy only if `jit` may return it. */
export function ownCopy(x: Operand): Operand {
  return isTraced(exampleOf(x)) || isNumberLike(x) ? x : copyOf(x);
}
