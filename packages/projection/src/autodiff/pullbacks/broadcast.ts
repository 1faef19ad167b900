import { broadcastTo, mul, sumTo } from "@structured-arrays/core";
import {
  type AnyArray,
  floating,
  type Operand,
  type Shape,
  type Sparse,
  sameShape,
} from "@structured-arrays/core/protocol";
import { fill } from "@structured-arrays/fill";
import { dtypeOf, shapeOf } from "../operands";

/** The adjoint of broadcasting from `shape`. */
export function unbroadcast(dy: Operand, shape: Shape): Operand {
  return sameShape(shapeOf(dy), shape) ? dy : sumTo(dy as AnyArray, shape);
}

/** `dy` repeated to `shape`, for a primal such as `x`: lazily if it is one number, and only over any `support`. */
export function spread(dy: Operand, x: Operand, shape: Shape, support?: Sparse): AnyArray {
  if (typeof dy === "number") return fill(dy, shape, { dtype: floating(dtypeOf(x)) });
  return support ? mul(support, dy) : broadcastTo(dy, shape);
}
