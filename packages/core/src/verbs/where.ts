import { dispatch } from "../dispatch/dispatch";
import { elementwiseOperand, operandWithOrigin } from "../dispatch/operand";
import { broadcastShapes, type Operand, type Result, type VerbArgs } from "../protocol";
import { commonDType } from "../standard/binary-dense";
import { whereStandard } from "../standard/where";
import { shapeOf } from "./binary";

/**
 * `a` where the condition is not zero and `b` elsewhere, with broadcasting. The side that is not chosen has no
 * effect, even if it is NaN.
 * @example
 * const x = dense([-1, 4]);
 * toArray(where(greater(x, 0), sqrt(x), 0)); // => [0, 2]
 */
export function where<C extends Operand, A extends Operand, B extends Operand>(
  condition: C,
  a: A,
  b: B,
): Result<C | A | B>;
export function where(condition: Operand, a: Operand, b: Operand): Operand {
  const verb = "where";
  const args: VerbArgs["where"] = [
    operandWithOrigin(verb, condition),
    elementwiseOperand(verb, a),
    elementwiseOperand(verb, b),
  ];
  const shape = broadcastShapes(
    verb,
    args[0].shape,
    broadcastShapes(verb, shapeOf(args[1]), shapeOf(args[2])),
  );
  const dtype = commonDType(args[1], args[2]);
  return dispatch({ verb, run: where, args, operands: args, shape, dtype, fallback: whereStandard });
}
