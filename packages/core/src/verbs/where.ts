import { apply } from "../dispatch/dispatch";
import { asTruth, elementwiseOperand, operandWithOrigin, type Truth } from "../dispatch/operand";
import { type AnyArray, commonDType, type Operand, type Primitive, type Result, strict } from "../protocol";
import { select } from "../scalar/instructions";
import { whereStandard } from "../standard/where";
import { broadcastShapeOf, elementwiseDerivative } from "./elementwise";

/**
 * `a` where the condition is not zero and `b` elsewhere, with broadcasting. The side that is not chosen has no
 * effect, even if it is NaN.
 * @example
 * const x = dense([-1, 4]);
 * toArray(where(greater(x, 0), sqrt(x), 0)); // => [0, 2]
 */
export const where = /* @__PURE__ */ strict(
  "where(condition, a, b)",
  <C extends Operand | boolean, A extends Operand, B extends Operand>(
    condition: C,
    a: A,
    b: B,
  ): Result<Truth<C> | A | B> =>
    apply(
      WHERE,
      [
        operandWithOrigin("where", asTruth(condition)),
        elementwiseOperand("where", a),
        elementwiseOperand("where", b),
      ],
      [],
    ),
);

const WHERE: Primitive<[AnyArray, Operand, Operand], []> = {
  name: "where",
  run: where,
  infer: (operands) => ({ shape: broadcastShapeOf("where", operands), dtype: commonDType(operands, 1) }),
  host: whereStandard,
  derivative: /* @__PURE__ */ elementwiseDerivative(select),
  batch: "elementwise",
  scalar: select,
};
