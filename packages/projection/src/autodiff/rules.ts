// What forward and reverse mode do alike with a call.
import {
  type AnyArray,
  type Call,
  type Derivative,
  fail,
  isBatch,
  listOf,
  type Operand,
  type Operands,
  type Results,
  rerun,
  type TracedArray,
  type Tracer,
} from "@structured-arrays/core/protocol";
import { ordinary } from "../pattern";

/** The operands of a call that belong to a tracer, each at its own index. */
export function ownOperands<T extends TracedArray>(tracer: Tracer, { operands }: Call): (T | undefined)[] {
  return operands.map((x) => ((x as AnyArray).tracer === tracer ? (x as T) : undefined));
}

/** The operands of a call one level down. */
export function innerOperands({ operands }: Call, own: readonly (TracedArray | undefined)[]): Operand[] {
  return operands.map((x, i) => own[i]?.inner ?? x);
}

/** The derivative for a call in which the `own` operands vary, or else the call's results, if they need none. */
export function derivativeOrResults(
  tracer: Tracer,
  call: Call,
  own: readonly (TracedArray | undefined)[],
): Derivative | { results: Results } {
  const { derivative, composite } = call.primitive;
  if (derivative === "refused") return fail("autodiff", call.verb, "cannot be differentiated");
  if (derivative === "flat") return { results: rerun(call, innerOperands(call, own)) };
  if (
    derivative !== "composite" &&
    !(derivative.covers && own.some((x, i) => x && !derivative.covers?.includes(i)))
  )
    return derivative;
  return { results: composite?.(call.operands, call.params, tracer.verbs) as Results };
}

/** Runs a call on these operands, and gives its results followed by the residuals that its derivative wants. */
export function runForward(call: Call, derivative: Derivative, operands: Operands): Operands {
  return derivative.withResiduals?.(operands, call.params) ?? listOf(rerun<Results>(call, operands));
}

/** Tangents have no origin and are no batches, and likewise the values that a derivative combines them with. */
export function withoutOrigins(xs: Operands): Operands {
  return xs.some((x) => (x as AnyArray).origin || isBatch(x)) ? xs.map(ordinary) : xs;
}
