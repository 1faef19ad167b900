import { allocate } from "../kernels/allocate";
import {
  type AnyArray,
  type Call,
  type Dense,
  type HostArray,
  isKind,
  makeCall,
  makeOffset,
  type Operand,
  type Operands,
  offer,
  type Params,
  type Primitive,
  type Results,
  rerun,
  storedAt,
  tracerOf,
  tracing,
} from "../protocol";
import { checkDestination, checkDestinationDType, isInStep, isSafeToWrite, writeTo } from "./destination";
import { sharedOrigin } from "./operand";

/**
 * Calls a primitive on checked operands: through the innermost tracer, else a device, else the operands' families,
 * else on standard kinds. With a destination, it fills and returns that.
 */
export function apply<O extends Operands, P extends Params, R = Operand>(
  primitive: Primitive<O, P>,
  operands: O,
  params: P,
  destination?: AnyArray,
): R {
  const call = makeCall(primitive, operands, params, allocate);
  if (destination === undefined) return compute(call) as R;
  const { verb, shape, dtype } = call;
  const elementwise = primitive.scalar !== undefined;
  const inStep =
    elementwise && tracing.running.length === 0 && isInStep(destination as Dense, operands, shape, dtype);
  const out = inStep ? destination : checkDestination(verb, destination, shape, operands);
  if (!inStep) checkDestinationDType(verb, out, dtype);
  if (inStep || isSafeToWrite(out, operands, elementwise)) call.out = out;
  const result = compute(call) as Operand;
  if (result !== out) writeTo(verb, out, result);
  return destination as R;
}

function compute(call: Call): Results {
  const { primitive, operands } = call;
  let isPlain = !call.out?.device && !tracing.takingAll;
  for (let i = 0; isPlain && i < operands.length; i++) {
    const x = operands[i];
    isPlain = typeof x === "number" || x.kind === "dense";
  }
  const tracer = isPlain ? undefined : tracerOf(call.verb, operands, tracing.takingAll);
  if (tracer) return tracer.process(call);
  const results = isPlain ? primitive.host(operands, call.params, call) : computeStructured(call);
  if (!primitive.givesNumber) return results;
  return Array.isArray(results) ? results.map(asNumber) : asNumber(results as Operand);
}

function computeStructured(call: Call): Results {
  const { verb, primitive, operands, params } = call;
  const origin = operands.some((x) => (x as AnyArray).origin) ? sharedOrigin(verb, operands) : undefined;
  const results = offer(call);
  if (results !== undefined) return results;
  if (!origin || call.shape.length === 0) return primitive.host(operands, params, call);
  const parents = operands.map((x) => (isKind(x, "offset") ? x.parent : x));
  return makeOffset(rerun<HostArray>(call, parents), origin);
}

function asNumber(result: Operand): Operand {
  if (typeof result === "number" || result.shape.length > 0 || result.device) return result;
  return storedAt(result, 0) ?? 0;
}
