import type { DerivativeVerbs } from "@structured-arrays/core/protocol";
import { basicVerbs } from "@structured-arrays/core/tracer";
import { fill, oneElement, zeros } from "@structured-arrays/fill";
import { sampledProduct } from "./sampled-product";

/** What both modes hand to a primitive's derivative. */
export const derivativeVerbs: DerivativeVerbs = /* @__PURE__ */ Object.assign({}, basicVerbs, {
  zeros: (shape, dtype) => zeros(shape, { dtype }),
  fill: (value, shape, dtype) => fill(value, shape, { dtype }),
  oneElement: (value, index, shape, dtype) => oneElement(value, index, shape, { dtype }),
  sampledProduct,
} satisfies Omit<DerivativeVerbs, keyof typeof basicVerbs>);
