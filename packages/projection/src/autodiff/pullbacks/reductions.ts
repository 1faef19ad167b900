import { add, div, equal, mul, reshape, sum, take } from "@structured-arrays/core";
import {
  type AnyArray,
  floating,
  type Operand,
  type ReduceVerb,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { dtypeOf, inDType, range, shapeOf } from "../operands";
import { spread } from "./broadcast";
import type { ConstantVerb, Pullback, PullbacksOf } from "./types";

/** A reduction of an array of this `shape`, with the axis back in place so that it broadcasts. */
function withAxis(reduced: Operand, shape: Shape, axis: number | undefined): Operand {
  return axis === undefined || typeof reduced === "number" ? reduced : reshape(reduced, shape.with(axis, 1));
}

/** The sum along an axis, or of everything, in a shape that broadcasts against `x`. */
export function sumAlong(x: AnyArray, axis: number | undefined): Operand {
  return axis === undefined ? sum(x) : withAxis(sum(x, axis), x.shape, axis);
}

/** Elements that tie share the cotangent equally. */
const extreme: Pullback<"max" | "min"> = (dy, { args: [x, axis], value }) => {
  const shape = shapeOf(x);
  if (!shape.length) return dy;
  const winners = inDType(equal(x, withAxis(value, shape, axis)), floating(x.dtype));
  return mul(winners, div(withAxis(dy, shape, axis), sumAlong(winners, axis)));
};

export const reductionPullbacks: PullbacksOf<Exclude<ReduceVerb, ConstantVerb> | "cumsum" | "norm"> = {
  sum: (dy, { args: [x, axis] }, _, support) =>
    spread(withAxis(dy, shapeOf(x), axis), x, shapeOf(x), support),
  mean(dy, { args: [x, axis] }, _, support) {
    const shape = shapeOf(x);
    return spread(
      withAxis(div(dy, axis === undefined ? sizeOf(shape) : shape[axis]), shape, axis),
      x,
      shape,
      support,
    );
  },
  max: extreme,
  min: extreme,
  // The product of the other elements is that of the non-zero ones, unless one of the others is zero.
  prod(dy, { args: [x, axis], run }) {
    const shape = shapeOf(x);
    if (!shape.length) return dy;
    const isZero = inDType(equal(x, 0), floating(x.dtype));
    const nonZero = add(x, isZero);
    const others = mul(
      div(withAxis(run(nonZero, axis), shape, axis), nonZero),
      equal(isZero, sumAlong(isZero, axis)),
    );
    return mul(withAxis(dy, shape, axis), others);
  },
  cumsum(dy, { args: [x, axis], run }) {
    const backwards = range(x.shape[axis] - 1, -1, x.shape[axis]);
    return take(run(take(dy as AnyArray, backwards, axis), axis) as AnyArray, backwards, axis);
  },
  // The gradient at the origin is zero.
  norm: (dy, { args: [x], value }) =>
    mul(div(inDType(x, floating(dtypeOf(x))), add(value, equal(value, 0))), dy),
};
