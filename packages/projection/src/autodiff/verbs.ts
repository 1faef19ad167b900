import { basicVerbs, matmul, transpose } from "@structured-arrays/core";
import { type DerivativeVerbs, isKind } from "@structured-arrays/core/protocol";
import { fill, oneElement, zeros } from "@structured-arrays/fill";
import { sampledProduct } from "./sampled-product";

/** What both modes hand to a primitive's derivative. */
export const derivativeVerbs: DerivativeVerbs = /* @__PURE__ */ Object.assign({}, basicVerbs, {
  zeros: (shape, dtype) => zeros(shape, { dtype }),
  fill: (value, shape, dtype) => fill(value, shape, { dtype }),
  oneElement: (value, index, shape, dtype) => oneElement(value, index, shape, { dtype }),
  sampledProduct: (p, q, support) =>
    isKind(support, "sparse") && [p, q].every((x) => !x.device && !x.tracer)
      ? sampledProduct(p, q, support)
      : matmul(p, transpose(q)),
} satisfies Omit<DerivativeVerbs, keyof typeof basicVerbs>);
