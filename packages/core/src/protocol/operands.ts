// An operand is an array or a plain number.
import { type DType, floating, promote, type Storage } from "./dtype";
import type { AnyArray, Operand } from "./kinds";
import type { Operands } from "./primitive";
import type { Shape } from "./shape";
import { isNumberLike } from "./tracer";

const SCALAR: Shape = [];

export function shapeOf(x: Operand): Shape {
  return typeof x === "number" ? SCALAR : x.shape;
}

export function dtypeOf(x: Operand): DType {
  return typeof x === "number" ? "float64" : x.dtype;
}

/**
 * The dtype in which some operands meet, from the one at `first` on. A number keeps a float array's dtype and makes
 * any other `float64`. Among numbers alone, traced ones keep the dtype that they were computed in.
 */
export function commonDType(operands: Operands, first = 0): DType {
  let arrays: DType | undefined;
  let numbers: DType | undefined;
  let hasNumber = false;
  for (let i = first; i < operands.length; i++) {
    const x = operands[i] as AnyArray;
    if (!isNumberLike(x)) arrays = promote(arrays ?? x.dtype, x.dtype);
    else {
      hasNumber = true;
      if (typeof x !== "number") numbers = promote(numbers ?? x.dtype, x.dtype);
    }
  }
  return hasNumber ? floating(arrays ?? numbers ?? "float64") : (arrays as DType);
}

/** The list that holds the values of a host array. It is empty for a number and for a lazy array. */
export function storageOf(x: Operand | object): Storage | readonly number[] {
  const fields = x as { data?: object; values?: object; parent?: object };
  const inner = fields.data ?? fields.values ?? fields.parent ?? [];
  return "length" in inner ? (inner as Storage) : storageOf(inner);
}
