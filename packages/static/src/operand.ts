import {
  type AnyArray,
  checkReadable,
  type Dense,
  type DType,
  fail,
  isBatch,
  type Shape,
  type StaticFields,
  sameShape,
  showList,
} from "@structured-arrays/core/protocol";
import { fromFields, type StaticArray } from "./array";
import type { Operation, Refusal, TracedCall } from "./operation";

/** All work on a batch is reached through these methods, so that only a program that calls `batch` bundles it. */
export interface CheckedBatch extends Dense {
  readonly itemShape: Shape;
  /** This batch, unless its buffer has been transferred to a worker. */
  checked(verb: string): this;
  /** A batch of as many zeroed items, with the shape and dtype of `item`. */
  allocate(verb: string, item: StaticArray): CheckedBatch;
  /** Copies an item into a static array of its shape. */
  read(item: number, into: StaticArray): StaticArray;
  /** Runs a checked operation on `left` and `right`, one of which is this. `result` is room for one item. */
  apply(
    verb: string,
    operation: Operation,
    left: Checked,
    right: Checked,
    result: StaticArray,
    given?: AnyArray,
    refuse?: Refusal,
  ): AnyArray | undefined;
  /** Runs a checked operation on operands of which one is traced, and one is a batch or stands for one. */
  applyTraced(operation: Operation, a: AnyArray, b: AnyArray, call: TracedCall): AnyArray | undefined;
}

export type Checked = StaticArray | CheckedBatch;

/** A caller's static array, ready for kernels. A clone is copied. */
export function checkStatic(verb: string, x: AnyArray): StaticArray {
  if (x?.kind === "static") return "tag" in x ? (x as StaticArray) : fromFields(verb, x as StaticFields);
  checkReadable(verb, Object(x));
  return fail(
    "dtype",
    verb,
    `cannot take ${x?.kind ?? typeof x}; use sarray, batch(data, itemShape) or core's verbs`,
  );
}

/** A caller's static array or batch. No other dense array will do: only `batch` says which axes are an item's. */
export function checkOperand(verb: string, x: AnyArray): Checked {
  return (x as Partial<CheckedBatch>)?.checked?.(verb) ?? checkStatic(verb, x);
}

export function itemShapeOf(x: AnyArray): Shape {
  return isBatch(x) ? x.itemShape : x.shape;
}

/** Checks that `out` can hold a result. */
export function checkOut<Out extends AnyArray>(verb: string, out: Out, dtype: DType, shape: Shape): Out {
  if (!sameShape(out.shape, shape))
    fail("shape", verb, `out is ${showList(out.shape)}, not ${showList(shape)}`);
  if (out.dtype !== dtype) fail("dtype", verb, `out is ${out.dtype}, not ${dtype}`);
  return out;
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
