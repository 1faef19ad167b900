// An operand of any kind in the form that a kernel needs. What comes back may share the operand's buffer.
import {
  type AnyArray,
  type DType,
  entriesOf,
  type OneHotFields,
  type Operand,
  type Shape,
} from "@structured-arrays/core/protocol";
import { copy, filled } from "../kernels/elementwise";
import { expand, scatter } from "../kernels/move";
import type { Runtime } from "../runtime/runtime";
import { constantOf, Hot, Lazy } from "./known";
import { Patterned, type PatternKind, patterned } from "./patterned";
import { asEntries, transposeEntries } from "./patterns";
import { Selection } from "./selection";
import { Flipped, Stored, type Strided } from "./stored";

/** The host's twin of a lazy or one-hot array on a device; any other operand as it is. */
export function hostTwin<X>(x: X): X | AnyArray {
  return x instanceof Lazy || x instanceof Hot ? x.host : x;
}

export interface WithZeros extends AnyArray {
  readonly kind: PatternKind | "transposed" | "zeros" | "eye" | "oneElement" | "oneHot";
}

export function hasStructuralZeros(x: Operand): x is WithZeros {
  if (typeof x === "number") return false;
  if (x instanceof Flipped) return x.parent instanceof Patterned;
  return x instanceof Patterned || ["zeros", "eye", "oneElement", "oneHot"].includes(x.kind);
}

export function hotOf(gpu: Runtime, x: AnyArray): Hot | undefined {
  if (x instanceof Hot) return x;
  return x.kind === "oneHot" ? new Hot(gpu, x as OneHotFields, undefined) : undefined;
}

/** An array for which `hasStructuralZeros` holds, as a pattern and values. */
export function patternedOf(gpu: Runtime, x: AnyArray): Patterned {
  if (x instanceof Patterned) return x;
  if (x instanceof Flipped) return transposeEntries(x.parent, [1, 0]);
  const host = hostTwin(x);
  const { positions, values } = entriesOf(gpu.verb, host);
  const kind =
    x.kind === "oneElement" ? x.kind : x.kind === "eye" && x.shape[0] === x.shape[1] ? "diagonal" : "sparse";
  // All the entries of a lazy or one-hot array are equal, so they are made on the device.
  const result = patterned(kind, x.shape, positions, filled(gpu, values[0] ?? 0, [values.length], x.dtype));
  result.pattern.family = host.family;
  return result;
}

/** As `patternedOf`, with a key for each position. */
export function entriesOn(gpu: Runtime, x: AnyArray): Patterned {
  return asEntries(patternedOf(gpu, x));
}

/** `dst += scale·x` at the cost of the entries of `x`, which has structural zeros and the shape of `dst`. */
export function addEntries(dst: Stored, x: AnyArray, scale: number): Stored {
  if (x instanceof Flipped) scatter(dst, x.parent, scale, true);
  else if (x.kind !== "zeros") scatter(dst, patternedOf(dst.gpu, x), scale);
  return dst;
}

export function stridedOf(gpu: Runtime, x: AnyArray): Strided {
  if (x instanceof Stored || (x instanceof Flipped && x.parent instanceof Stored)) return x;
  if (x instanceof Selection) return expand(x);
  const constant = constantOf(x);
  const base = filled(gpu, constant ?? 0, x.shape, x.dtype);
  return constant === undefined ? addEntries(base, x, 1) : base;
}

/** True wherever `x`, which has structural zeros, stores a value. */
export function maskOf(gpu: Runtime, x: AnyArray): Stored {
  if (x instanceof Selection) return expand(x);
  const entries = entriesOn(gpu, x);
  return storedOf(gpu, entries.withValues(filled(gpu, 1, entries.values.shape, "bool")));
}

/** Row-major, and in `dtype` if that is given. */
export function storedOf(gpu: Runtime, x: AnyArray, dtype?: Stored["dtype"]): Stored {
  const strided = stridedOf(gpu, x);
  if (strided instanceof Stored && (dtype ?? strided.dtype) === strided.dtype) return strided;
  return copy(strided, dtype);
}

/** A new array that holds `x`, broadcast. */
export function spread(gpu: Runtime, x: Operand, shape: Shape, dtype: DType): Stored {
  const input = inputOf(gpu, x);
  return typeof input === "number" ? filled(gpu, input, shape, dtype) : copy(input, dtype, shape);
}

/** An elementwise input: a constant stays a number. */
export function inputOf(gpu: Runtime, x: Operand): Strided | number {
  return constantOf(x) ?? stridedOf(gpu, x as AnyArray);
}

/** A `rowSparse` result, which is dense if it stores every row. */
export function rowsResult(shape: Shape, rows: Int32Array, values: Stored): Stored | Patterned {
  return rows.length === shape[0] ? values.reshaped(shape) : patterned("rowSparse", shape, rows, values);
}
