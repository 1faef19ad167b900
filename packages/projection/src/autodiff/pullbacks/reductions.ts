import { add, concat, div, equal, mul, reshape, slice, sum, take } from "@structured-arrays/core";
import {
  type AnyArray,
  floating,
  type Operand,
  type ReduceVerb,
  type Shape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { fill } from "@structured-arrays/fill";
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

/**
 * For each element, the product of the others along the axis. Dividing the whole product by the element would fail
 * at zeros, and where that product underflows or overflows. So this pairs the two halves, and recurs on the pairs.
 */
function productsOfOthers(x: AnyArray, axis: number): AnyArray {
  const length = x.shape[axis];
  const ones = (count: number) => fill(1, x.shape.with(axis, count), { dtype: x.dtype });
  if (length < 2) return ones(length);
  const half = Math.ceil(length / 2);
  const first = slice(x, axis, 0, half);
  const second = concat([slice(x, axis, half), ones(length % 2)], axis);
  const otherPairs = productsOfOthers(mul(first, second), axis);
  return slice(concat([mul(otherPairs, second), mul(otherPairs, first)], axis), axis, 0, length);
}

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
  prod(dy, { args: [x, axis] }) {
    const shape = shapeOf(x);
    if (!shape.length) return dy;
    const factors = inDType(axis === undefined ? reshape(x, [sizeOf(shape)]) : x, floating(x.dtype));
    return mul(withAxis(dy, shape, axis), reshape(productsOfOthers(factors, axis ?? 0), shape));
  },
  cumsum(dy, { args: [x, axis], run }) {
    const backwards = range(x.shape[axis] - 1, -1, x.shape[axis]);
    return take(run(take(dy as AnyArray, backwards, axis), axis) as AnyArray, backwards, axis);
  },
  // The gradient at the origin is zero.
  norm: (dy, { args: [x], value }) =>
    mul(div(inDType(x, floating(dtypeOf(x))), add(value, equal(value, 0))), dy),
};
