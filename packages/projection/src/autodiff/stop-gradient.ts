import { checkRunning, isTraced, mapLeaves, strict, unchanged } from "@structured-arrays/core/protocol";
import { defineScalar, elementwise } from "@structured-arrays/core/scalar";
import { ownCopy } from "./operands";
import { TapeArray } from "./traced";
import type { Value } from "./types";

/** A copy with no derivative. Every mode of differentiation passes it down, and other tracers see a use. */
const flatCopy = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ defineScalar({
    name: "stopGradient",
    dtype: unchanged,
    value: (x) => x,
    expr: (x) => x,
    slopes: "flat",
  }),
);

function stopped(x: unknown): unknown {
  if (!isTraced(x)) return x;
  checkRunning("stopGradient", x.tracer);
  // The tape will reuse the memory of its own values.
  return x instanceof TapeArray ? stopped(x.borrowed ? x.inner : ownCopy(x.inner)) : flatCopy(x);
}

/**
 * A traced array, or each one in a tree, as a constant. Under `grad` and `jvp` alone that is its plain value, which can
 * be read and outlives the call: a parameter as it is, a scalar as a number, and anything else as a copy.
 * @example
 * grad((x) => mul(x, stopGradient(x)))(3); // => 3
 */
export const stopGradient = /* @__PURE__ */ strict(
  "stopGradient(x)",
  <T>(x: T) => mapLeaves("stopGradient", x, stopped) as Value<T>,
);
