// The functions that are not made of core's verbs are primitives. Tracers call them on arrays of any kind, such as
// tangents, and with leading axes, so each has a form that takes whole stacks of items, as core's verbs do.
import {
  type AnyArray,
  broadcastShapes,
  type Call,
  type ErrorCode,
  elementsOf,
  fail,
  innermost,
  isArrayError,
  isBatch,
  listOf,
  makeCall,
  makeDense,
  newStorage,
  type Operand,
  type Operands,
  type Params,
  type Primitive,
  type Results,
  type Shape,
  shapeOf,
  sizeOf,
  traceCall,
  tracing,
} from "@structured-arrays/core/protocol";
import { allocate, fromArray, type StaticArray } from "./array";
import { broadcastPosition } from "./broadcast";
import type { TracedCall } from "./operation";

/** Calls a primitive of this package: through a tracer if there is one, and otherwise at once. */
export function applyPrimitive<O extends Operands, P extends Params, R = AnyArray>(
  primitive: Primitive<O, P>,
  operands: O,
  params: P,
): R {
  return (traceCall(primitive, operands, params) ??
    primitive.host(operands, params, makeCall(primitive, operands, params, newStorage))) as R;
}

/**
 * The results of a call, from a function of static arrays, which may also take whole batches. The last `ranks[i]` axes of operand `i` are an
 * item's, and the others broadcast. Single items give static results.
 */
export function onItems(
  call: Call,
  ranks: readonly number[],
  f: (...items: never[]) => unknown,
  takesBatches = true,
): Results {
  const { verb } = call;
  const compute = f as (...items: AnyArray[]) => Results;
  const operands = call.operands as AnyArray[];
  const leads: Shape[] = operands.map(({ shape }, i) => shape.slice(0, shape.length - ranks[i]));
  const lead = leads.reduce((a, b) => broadcastShapes(verb, a, b));
  const isWhole = (x: AnyArray, i: number) =>
    takesBatches && isBatch(x) && leads[i].length === 1 && x.shape[0] === lead[0];
  if (operands.every((x, i) => leads[i].length === 0 || isWhole(x, i))) {
    return compute(...operands.map((x, i) => (leads[i].length ? x : asStatic(verb, x))));
  }
  const sources = operands.map((x) => elementsOf(verb, x).data);
  const items = operands.map((x, i) => allocate(verb, x.dtype, x.shape.slice(leads[i].length)));
  const results = (call.layouts ?? [call]).map(({ dtype, shape }) =>
    makeDense(dtype, shape, call.allocate(verb, dtype, sizeOf(shape))),
  );
  for (let item = 0, count = sizeOf(lead); item < count; item++) {
    for (let i = 0; i < items.length; i++) {
      const { data } = items[i];
      const start = broadcastPosition(item, lead, leads[i]) * data.length;
      for (let p = 0; p < data.length; p++) data[p] = sources[i][start + p];
    }
    listOf(compute(...items)).forEach((result, i) => {
      if (typeof result === "number") results[i].data[item] = result;
      else results[i].data.set((result as StaticArray).data, item * sizeOf(result.shape));
    });
  }
  return call.layouts ? results : results[0];
}

function asStatic(verb: string, x: AnyArray): AnyArray {
  return x.kind === "static" ? x : fromArray(verb, x, x.dtype);
}

/** Runs `f`, which may throw `code`. A `try…` function gives `undefined` instead, which needs the actual values. */
export function attempt(
  { verb, refuse }: TracedCall,
  operands: readonly AnyArray[],
  code: ErrorCode,
  f: () => Operand,
): Operand | undefined {
  if (refuse) return f();
  if (tracing.takingAll || operands.some((x) => shapeOf(innermost(x)).length > x.shape.length)) {
    const plain = verb.slice(3).toLowerCase();
    fail("autodiff", verb, `whether it gives a result cannot be known under jit or vmap; use ${plain}`);
  }
  try {
    return f();
  } catch (error) {
    if (isArrayError(error, code)) return undefined;
    throw error;
  }
}
