// What a call computes for each element, as every kind of fusion sees it.
import { commonDType, type DType, type Operand } from "../protocol";
import { type Expr, exprOf } from "../scalar/expression";
import * as s from "../scalar/instructions";
import type { Node, Value } from "./graph";

/** Whether each element of the result is a formula of the operands' elements at that place, after broadcasting. */
export function isElementwise({ primitive, results }: Node): boolean {
  const converts = primitive?.copies && results[0].dtype !== "int32";
  return primitive?.scalar !== undefined || converts === true;
}

/** The dtype that an elementwise call computes in: its result's, except in a comparison. */
export function workingDTypeOf({ operands, results: [{ dtype }] }: Node): DType {
  return dtype === "bool" ? commonDType(operands.map(({ example }) => example as Operand)) : dtype;
}

/** The formula of an elementwise call or a reshape. `read` gives that of each operand which is not a constant number. */
export function formulaOf({ primitive, operands, results }: Node, read: (operand: Value) => Expr): Expr {
  const args = operands.map((x) => (typeof x.constant === "number" ? exprOf(x.constant) : read(x)));
  const formula = primitive?.scalar?.(...args) ?? args[0];
  return results[0].dtype === "bool" && !formula.op?.isTruth ? s.notEqual(formula, 0) : formula;
}

/** Whether `x` is a square root, perhaps with 1 in place of 0. Its reciprocal can neither overflow nor underflow. */
export function isLength({ op, args }: Expr): boolean {
  if (op === s.rarely) return isLength(args[2]);
  return (
    op === s.sqrt ||
    ((op === s.fround || (op === s.add && args[1].op?.isTruth === true)) && isLength(args[0]))
  );
}
