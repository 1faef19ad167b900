// The general route of an operation: any dtypes, ranks, clones and batches. Most functions first try a
// quicker route for float vectors and matrices, which makes the same checks by comparing tags.
import { type AnyArray, cast, checkInt32, promote } from "@structured-arrays/core/protocol";
import { allocate, type StaticArray } from "./array";
import { checkOperand, checkOut, checkStatic, itemShapeOf } from "./operand";
import type { Operation, Refusal } from "./operation";
import { applyTraced } from "./traced";

/** Runs an operation. If it fails, `refuse` throws; without that, the answer is `undefined`. */
export function apply(
  verb: string,
  operation: Operation,
  left: AnyArray,
  right: AnyArray,
  out?: AnyArray,
  refuse?: Refusal,
): AnyArray | number | undefined {
  if (left?.tracer || right?.tracer) return applyTraced(verb, operation, left, right, out, refuse);
  const a = checkOperand(verb, left);
  const b = right === left ? a : checkOperand(verb, right);
  const shape = operation.shape(verb, itemShapeOf(a), itemShapeOf(b));
  const dtype = operation.dtype(promote(a.dtype, b.dtype));
  const batch = a.kind === "dense" ? a : b;
  if (batch.kind === "dense")
    return batch.apply(verb, operation, a, b, allocate(verb, dtype, shape), out, refuse);
  const target = out === undefined ? undefined : checkOut(verb, checkStatic(verb, out), dtype, shape);
  const mustFit = operation.reduces && dtype === "int32";
  const result = target && !mustFit ? target : allocate(verb, dtype, shape);
  if (operation.run(result, a as StaticArray, b as StaticArray) === false) return refuse?.(verb);
  if (operation.reduces && !shape.length && !out) return result.data[0];
  const { data } = result;
  for (let i = 0; i < data.length; i++) data[i] = mustFit ? checkInt32(verb, data[i]) : cast(data[i], dtype);
  // A clone is written through a copy, and so is a result that might have been refused.
  if (out && out !== result) Object.assign((out as StaticArray).data, data);
  return out ?? result;
}
