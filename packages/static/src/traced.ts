// On traced operands, this package's functions are written with core's verbs, which the tracer brings along.
import {
  type AnyArray,
  type BasicVerbs,
  checkRunning,
  fail,
  innermost,
  isBatch,
  type Operand,
  type Shape,
  type Tracer,
  tracerOf,
} from "@structured-arrays/core/protocol";
import { type CheckedBatch, checkOperand, checkStatic, itemShapeOf } from "./operand";
import type { Operation, Refusal, TracedCall } from "./operation";

/** A caller's static array or batch, or a traced array that stands for one. */
export function checkTraced(verb: string, x: AnyArray): AnyArray {
  if (!x?.tracer) return checkOperand(verb, x);
  checkRunning(verb, x.tracer);
  const value = innermost(x) as AnyArray;
  // Any scalar will do, and so will any item of `vmap`, which has no kind of its own.
  if (x.shape.length > 0 && value.shape.length === x.shape.length) checkOperand(verb, value);
  return x;
}

/** As `checkTraced`, for a function that takes no batch. */
export function checkTracedItem(verb: string, x: AnyArray): AnyArray {
  return isBatch(checkTraced(verb, x)) ? checkStatic(verb, innermost(x) as AnyArray) : x;
}

/** As `apply`, where an operand is traced. */
export function applyTraced(
  verb: string,
  operation: Operation,
  left: AnyArray,
  right: AnyArray,
  out?: AnyArray,
  refuse?: Refusal,
): Operand | undefined {
  if (out !== undefined) fail("autodiff", verb, "cannot use out with a traced array");
  const [a, b] = [checkTraced(verb, left), checkTraced(verb, right)];
  const { verbs } = tracerOf(verb, [a, b]) as Tracer;
  const shape = operation.shape(verb, itemShapeOf(a), itemShapeOf(b));
  const call: TracedCall = { verb, verbs, shape, lead: [], refuse };
  const batch = [a, b].find(isBatch);
  if (batch) return (innermost(batch) as CheckedBatch).applyTraced(operation, a, b, call);
  return operation.traced(a, b, call);
}

/** `x` with items of another shape. A batch's get leading axes of length 1 up to `rank`, so that they broadcast. */
export function withItems({ reshape }: BasicVerbs, x: AnyArray, shape: Shape, rank = shape.length): AnyArray {
  if (isBatch(x)) return reshape(x, [x.shape[0], ...Array(rank - shape.length).fill(1), ...shape]);
  return shape.length === x.shape.length ? x : reshape(x, shape);
}
