import {
  type AnyArray,
  type DType,
  foldOf,
  isSum,
  type ReduceVerb,
  sizeOf,
} from "@structured-arrays/core/protocol";
import {
  abs,
  atLeast,
  atMost,
  div,
  type Expr,
  exponent,
  mul,
  neg,
  powerOfTwo,
  sqrt,
} from "@structured-arrays/core/scalar";
import type { OnDevice } from "../arrays/base";
import { hasStructuralZeros, patternedOf, storedOf } from "../arrays/forms";
import { type Patterned, patterned } from "../arrays/patterned";
import { relocate } from "../arrays/patterns";
import { Flipped, rowMajorStrides, type Stored, type Strided } from "../arrays/stored";
import { elementwise, filled } from "../kernels/elementwise";
import { formula } from "../kernels/formula";
import { reduce } from "../kernels/reduce";
import { planSegments, sumSegments } from "../kernels/segments";
import type { Runtime } from "../runtime/runtime";
import { mapValues, multiply } from "./elementwise";
import type { DeviceRule } from "./rule";

/** What `x` stores, in any order. */
function storedValues(gpu: Runtime, x: AnyArray): Stored {
  if (x instanceof Flipped) return storedValues(gpu, x.parent);
  return hasStructuralZeros(x) ? patternedOf(gpu, x).values : storedOf(gpu, x);
}

function sumPatterned(x: Patterned, axis: number, dtype: DType): OnDevice {
  const shape = x.shape.toSpliced(axis, 1);
  const { keys, derived } = x.pattern;
  if (x.kind === "rowSparse") {
    const sums = reduce("sum", x.values.reshaped(x.shape.with(0, keys.length)), axis, dtype);
    return axis === 0 ? sums : patterned(x.kind, shape, keys, sums);
  }
  const segments = derived.get(`sum ${axis}`, () =>
    planSegments(x.gpu, relocate(keys, x.shape, rowMajorStrides(shape).toSpliced(axis, 0, 0))),
  );
  return patterned("sparse", shape, segments.keys, sumSegments(segments, x.blocks, dtype));
}

export function sumOf(gpu: Runtime, x: AnyArray, axis: number | undefined, dtype: DType): OnDevice {
  if (axis === undefined || x.shape.length === 1)
    return reduce("sum", storedValues(gpu, x), undefined, dtype);
  if (x instanceof Flipped) return sumOf(gpu, x.parent, 1 - axis, dtype);
  return hasStructuralZeros(x)
    ? sumPatterned(patternedOf(gpu, x), axis, dtype)
    : reduce("sum", storedOf(gpu, x), axis, dtype);
}

export const reduction: DeviceRule<ReduceVerb> = (gpu, [x, axis], call) => {
  const { verb, dtype } = call;
  const fold = foldOf(call);
  if (isSum(fold)) return sumOf(gpu, x, axis, dtype);
  const count = axis === undefined ? sizeOf(x.shape) : x.shape[axis];
  if (fold.gives === "mean" && hasStructuralZeros(x) && count > 0) {
    // The terms are divided first, so that their sum cannot overflow.
    const divide = (values: Strided) => elementwise(gpu, div, [values, count], values.shape, dtype);
    return sumOf(gpu, mapValues(gpu, x, divide), axis, dtype);
  }
  if (x instanceof Flipped && axis !== undefined)
    return reduce(verb, storedOf(gpu, x.parent), 1 - axis, dtype);
  return reduce(verb, storedOf(gpu, x), axis, dtype);
};

export const dot: DeviceRule<"dot"> = (gpu, [a, b], { dtype }) =>
  sumOf(gpu, multiply(gpu, a, b, { shape: a.shape, dtype }), undefined, dtype);

/** A power of two near `x`, whose reciprocal is a normal float too. Scaling by it is exact. */
const scaleNear = (x: Expr) => atMost(atLeast(exponent(x), -125), 125);
const SCALED_SQUARE = /* @__PURE__ */ formula((x, largest) => {
  const scaled = mul(x, powerOfTwo(neg(scaleNear(largest))));
  return mul(scaled, scaled);
});
const SCALED_ROOT = /* @__PURE__ */ formula((total, largest) =>
  mul(sqrt(total), powerOfTwo(scaleNear(largest))),
);

/** Rescales by the largest magnitude, so that no square overflows or vanishes. */
export const norm: DeviceRule<"norm"> = (gpu, [x], { dtype }) => {
  const values = storedValues(gpu, x);
  if (values.size === 0) return filled(gpu, 0, [], dtype);
  const largest = reduce("max", elementwise(gpu, abs, [values], values.shape, dtype), undefined);
  const squares = elementwise(gpu, SCALED_SQUARE, [values, largest], values.shape, dtype);
  return elementwise(gpu, SCALED_ROOT, [reduce("sum", squares, undefined), largest], [], dtype);
};
