import type { AnyArray } from "@structured-arrays/core/protocol";
import { add, mul } from "@structured-arrays/core/scalar";
import type { OnDevice } from "../arrays/base";
import { stridedOf } from "../arrays/forms";
import { type Pattern, Patterned, patterned } from "../arrays/patterned";
import { Flipped, type Strided } from "../arrays/stored";
import { checkResident } from "../arrays/transfer";
import { elementwise } from "../kernels/elementwise";
import { formula } from "../kernels/formula";
import type { Runtime } from "../runtime/runtime";
import { transposed } from "./layout";
import { sampleLike } from "./sample";

type Constraint = (tangent: AnyArray) => OnDevice;

function ontoPattern(gpu: Runtime, pattern: Pattern): Constraint {
  const { kind, shape, keys } = pattern;
  return (tangent) => patterned(kind, shape, keys, sampleLike(gpu, tangent, pattern), pattern.original);
}

const MIDPOINT = /* @__PURE__ */ formula((a, b) => add(mul(a, 0.5), mul(b, 0.5)));

function ontoSymmetric(gpu: Runtime): Constraint {
  return (tangent) => {
    const x = stridedOf(gpu, tangent);
    const halves = [x, transposed(gpu, x) as Strided];
    return elementwise(gpu, MIDPOINT, halves, x.shape, x.dtype).reshaped(x.shape, "symmetric");
  };
}

function constraintOf(gpu: Runtime, primal: AnyArray): Constraint | undefined {
  if (primal.kind === "symmetric") return ontoSymmetric(gpu);
  if (primal instanceof Patterned)
    return primal.kind === "oneElement" ? undefined : ontoPattern(gpu, primal.pattern);
  const ontoParent = primal instanceof Flipped && constraintOf(gpu, primal.parent);
  return ontoParent ? (tangent) => transposed(gpu, ontoParent(transposed(gpu, tangent))) : undefined;
}

/** The projection of float32 tangents on the device onto a primal's structure. It keeps only the pattern. */
export function project(gpu: Runtime, primal: AnyArray): (tangent: AnyArray) => AnyArray {
  const constrain = constraintOf(gpu, primal);
  if (!constrain) return (tangent) => tangent;
  return (tangent) => gpu.produce("projectTo", () => constrain(checkResident(gpu, tangent)));
}
