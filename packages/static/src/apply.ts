// The general route of an operation: any dtypes, ranks, clones and batches. Most functions first try a
// quicker route for float vectors and matrices, which makes the same checks by comparing tags.
import {
  type AnyArray,
  cast,
  type DType,
  fail,
  newStorage,
  overlaps,
  promote,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "./array";
import type { Kernel } from "./batch/kernel";
import { type ItemRunner, makeBatch } from "./batch/make";
import { type BatchOperand, type Checked, checkOperand, checkOut, itemShapeOf } from "./operand";

/** A function of one or two items. One that takes a single operand gets it as both `a` and `b`. */
export interface Operation {
  /** Checks the items' shapes, and gives that of the result. */
  readonly shape: (verb: string, a: Shape, b: Shape) => Shape;
  /** The result's dtype, from the wider of the operands'. */
  readonly dtype: (common: DType) => DType;
  /** Writes the unrounded result to `out`, which may be an operand, or answers false and writes nothing. */
  readonly run: (out: StaticArray, a: StaticArray, b: StaticArray) => unknown;
  readonly kernel?: Kernel;
  /** Whether a result of rank 0 is a number. */
  readonly reduces?: true;
}

/** Throws for an operation that failed, on the given item if that was in a batch. */
export type Refusal = (verb: string, item?: number) => never;

/** Runs an operation. If it fails, `refuse` throws; without that, the answer is `undefined`. */
export function apply(
  verb: string,
  operation: Operation,
  left: AnyArray,
  right: AnyArray,
  out?: AnyArray,
  refuse?: Refusal,
): AnyArray | number | undefined {
  const a = checkOperand(verb, left);
  const b = right === left ? a : checkOperand(verb, right);
  const shape = operation.shape(verb, itemShapeOf(a), itemShapeOf(b));
  const dtype = operation.dtype(promote(a.dtype, b.dtype));
  if (a.kind === "dense" || b.kind === "dense") {
    return applyToBatch(verb, operation, a, b, allocate(verb, dtype, shape), out, refuse);
  }
  const result = (
    out === undefined ? allocate(verb, dtype, shape) : checkOut(verb, out, "static", dtype, shape)
  ) as StaticArray;
  if (operation.run(result, a, b) === false) return refuse?.(verb);
  if (operation.reduces && !shape.length && !out) return result.data[0];
  const { data } = result;
  for (let i = 0; i < data.length; i++) data[i] = cast(data[i], dtype);
  if (out && out !== result) Object.assign((out as StaticArray).data, data);
  return out ?? result;
}

/** Gives each item of `x` in turn, in one array that it reuses. A static array is every item. */
export function itemReader(verb: string, x: Checked): (item: number) => StaticArray {
  if (x.kind === "static") return () => x;
  const current = allocate(verb, x.dtype, itemShapeOf(x));
  const { data } = current;
  return (item) => {
    for (let i = 0, from = item * data.length; i < data.length; i++) data[i] = x.data[from + i];
    return current;
  };
}

/** `x`, or a copy if writing an item of `out` could spoil a later item of `x`. */
function apartFrom(out: BatchOperand, x: Checked): Checked {
  if (x.kind === "static" || !overlaps(x.data, out.data)) return x;
  const same = x.data.byteOffset === out.data.byteOffset && x.data.byteLength === out.data.byteLength;
  return same ? x : makeBatch(x.dtype, x.shape, x.data.slice());
}

function applyToBatch(
  verb: string,
  { run, kernel }: Operation,
  left: Checked,
  right: Checked,
  scratch: StaticArray,
  given?: AnyArray,
  refuse?: Refusal,
): BatchOperand | undefined {
  const count = (left.kind === "dense" ? left : right).shape[0];
  if (right.kind === "dense" && right.shape[0] !== count) {
    fail("shape", verb, `the batches hold ${count} and ${right.shape[0]} items`);
  }
  const { dtype, data } = scratch;
  const shape = [count, ...scratch.shape];
  const accelerator = (left as BatchOperand).accelerator ?? (right as BatchOperand).accelerator;
  const out = (
    given === undefined
      ? makeBatch(dtype, shape, newStorage(verb, dtype, sizeOf(shape)), accelerator)
      : checkOut(verb, given, "dense", dtype, shape)
  ) as BatchOperand;
  const a = apartFrom(out, left);
  const b = right === left ? a : apartFrom(out, right);
  const readA = itemReader(verb, a);
  const readB = b === a ? undefined : itemReader(verb, b);
  const runItem: ItemRunner = (item, target, slot) => {
    const x = readA(item);
    if (run(scratch, x, readB?.(item) ?? x) === false) return refuse?.(verb, item) ?? false;
    for (let i = 0, to = slot * data.length; i < data.length; i++) target[to + i] = data[i];
    return true;
  };
  if (!out.data.length) return out;
  let succeeded = kernel === undefined ? undefined : accelerator?.(kernel, out, a, b, runItem);
  if (succeeded === undefined) {
    succeeded = true;
    for (let item = 0; succeeded && item < count; item++) succeeded = runItem(item, out.data, item);
  }
  return succeeded ? out : undefined;
}
