import {
  type AnyArray,
  checkReadable,
  type Dense,
  type DType,
  fail,
  type Shape,
  type StaticFields,
  sameShape,
  showList,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { fromFields, type StaticArray } from "./array";
import type { Accelerator } from "./batch/make";

/** A batch as operations see it. One that was cloned, or came from core, has no accelerator. */
export interface BatchOperand extends Dense {
  readonly accelerator?: Accelerator;
}

export type Checked = StaticArray | BatchOperand;

/** A caller's static array, ready for kernels. A clone is copied. */
export function checkStatic(verb: string, x: AnyArray): StaticArray {
  if (x?.kind === "static") return "tag" in x ? (x as StaticArray) : fromFields(verb, x as StaticFields);
  checkReadable(verb, Object(x));
  return fail("dtype", verb, `cannot take ${x?.kind ?? typeof x}; use sarray or batch, or core's verbs`);
}

/** A caller's static array or batch. A dense matrix is no batch unless `batch` says that its rows are items. */
export function checkOperand(verb: string, x: AnyArray): Checked {
  if (x?.kind !== "dense" || !("itemShape" in x || x.shape.length > 2)) return checkStatic(verb, x);
  checkFilled(verb, x as Dense);
  return x as Dense;
}

/** Catches a buffer that has been transferred to a worker. */
function checkFilled(verb: string, { data, shape }: Dense): void {
  if (data.length !== sizeOf(shape))
    fail("shape", verb, `${data.length} values do not fill ${showList(shape)}`);
}

export function itemShapeOf(x: Checked): Shape {
  return x.kind === "static" ? x.shape : x.shape.slice(1);
}

/** Checks that `out` can hold a result. It gives a copy of a clone. */
export function checkOut(verb: string, out: AnyArray, kind: string, dtype: DType, shape: Shape): Checked {
  const checked = checkOperand(verb, out);
  const fits = sameShape(out.shape, shape);
  if (fits && out.dtype === dtype && out.kind === kind) return checked;
  const problem = `out is ${out.kind} ${out.dtype} ${showList(out.shape)}, not ${kind} ${dtype} ${showList(shape)}`;
  return fail(fits ? "dtype" : "shape", verb, problem);
}

/** The shape, if it is a matrix's. */
export function checkMatrix(verb: string, shape: Shape): Shape {
  return shape.length === 2 ? shape : fail("shape", verb, `expected a matrix, got ${showList(shape)}`);
}

/** The shape, if it is a square matrix's. */
export function checkSquare(verb: string, shape: Shape): Shape {
  if (shape.length === 2 && shape[0] === shape[1]) return shape;
  return fail("shape", verb, `expected a square matrix, got ${showList(shape)}`);
}
