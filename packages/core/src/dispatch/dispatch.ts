import { allocate } from "../kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  type DType,
  type HostArray,
  isKind,
  makeOffset,
  type Operand,
  offer,
  type RuleGroup,
  type Shape,
  storedAt,
  type Verb,
  type VerbArgs,
} from "../protocol";
import { checkDestination, checkDestinationDType, isInStep, isSafeToWrite, writeTo } from "./destination";
import { sharedOrigin } from "./operand";

/** A verb's rule for the standard kinds. It converts its operands itself, and never declines. */
export type Fallback<V extends Verb> = (args: VerbArgs[V], call: Call<V>) => Operand;

/** A call whose arguments have been checked. Verbs list these fields in this order, so that engines see one layout. */
export interface Request<V extends Verb> {
  readonly verb: V;
  readonly run: (...args: VerbArgs[V]) => Operand;
  readonly args: VerbArgs[V];
  /** The arguments that are arrays or scalars to compute with. */
  readonly operands: readonly Operand[];
  readonly shape: Shape;
  readonly dtype: DType;
  readonly fallback: Fallback<V>;
  readonly timesSelection?: Call["timesSelection"];
}

/** Runs a call through its operands' families, or else on standard kinds, and fills the caller's destination. */
export function dispatch<V extends Verb>(request: Request<V>, given?: AnyArray, group?: RuleGroup): Operand {
  const { verb, operands, shape, dtype } = request;
  if (given === undefined) return compute(request, undefined, group);
  const elementwise = verb !== "matmul";
  const inStep = elementwise && isInStep(given as Dense, operands, shape, dtype);
  const out = inStep ? given : checkDestination(verb, given, shape, operands);
  if (!inStep) checkDestinationDType(verb, out, dtype);
  const result = compute(
    request,
    inStep || isSafeToWrite(out, operands, elementwise) ? out : undefined,
    group,
  );
  if (result === out) return given;
  if (out.device) {
    const copy: Call<"astype"> = { verb: "astype", shape, dtype: out.dtype, out, run: (x) => x, allocate };
    offer([result], [result as AnyArray, out.dtype], copy);
  } else writeTo(verb, out, result);
  return given;
}

function compute<V extends Verb>(request: Request<V>, out: AnyArray | undefined, group?: RuleGroup): Operand {
  const { verb, run, args, operands, shape, dtype, timesSelection } = request;
  const call: Call<V> = { verb, shape, dtype, out, run, allocate, timesSelection };
  let plain = !out?.device;
  let hasOrigin = false;
  for (let i = 0; i < operands.length; i++) {
    const x = operands[i];
    if (typeof x === "number" || x.kind === "dense") continue;
    plain = false;
    hasOrigin ||= x.origin !== undefined;
  }
  if (plain) return request.fallback(args, call);
  const origin = hasOrigin && verb !== "get" ? sharedOrigin(verb, operands) : undefined;
  const result = offer(operands, args, call, group);
  if (result !== undefined) return result;
  if (!origin) return request.fallback(args, call);
  const parents = (args as Operand[]).map((x) => (isKind(x, "offset") ? x.parent : x));
  return makeOffset(run(...(parents as VerbArgs[V])) as HostArray, origin);
}

/** As `dispatch`, for a verb whose 0-d result is a number unless it is traced or on a GPU. */
export function dispatchScalar<V extends Verb>(request: Request<V>, group?: RuleGroup): Operand {
  const result = compute(request, undefined, group);
  if (typeof result === "number" || result.shape.length > 0 || result.tracer || result.device) return result;
  return storedAt(result, 0) ?? 0;
}
