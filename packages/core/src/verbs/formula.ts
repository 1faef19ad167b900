import type { Operand } from "../protocol";
import { composeScalar } from "../scalar/derivative";
import type { Expr, Term } from "../scalar/expression";
import { primitiveOf } from "./elementwise";

/** An elementwise step inside a composite. */
export type Formula = (...operands: Operand[]) => Operand;

/**
 * The step that computes a formula in one pass, with a float result. The structural zeros of the operands in `absorbs`
 * give zeros. It is built on first use, which keeps importing the package quick.
 */
export function formula(
  name: string,
  arity: number,
  expr: (...xs: Expr[]) => Term,
  absorbs?: number[],
): Formula {
  let run: Formula | undefined;
  return (...operands) => {
    run ??= primitiveOf(composeScalar(name, arity, expr, absorbs && { absorbs })).run as Formula;
    return run(...operands);
  };
}
