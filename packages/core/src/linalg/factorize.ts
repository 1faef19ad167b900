import { operand } from "../dispatch/operand";
import { type AnyArray, floating, innermost, makeDense, newStorage, strict, untraced } from "../protocol";
import { astype } from "../verbs/convert";
import { checkSquare } from "./forms";
import { keepFactors } from "./keep-factors";
import { solveStandard } from "./solve";

/**
 * A copy of a square matrix, or of a stack, that keeps its factors. It is an ordinary array of the same kind, for which
 * `solve`, `inv`, `det` and `slogdet` skip the factorisation, also after `transpose`. It throws `singular` as `solve` does.
 * @example
 * const a = factorize(tridiagonal(1, [2, 2], 1));
 * toArray(solve(a, dense([3, 3]))); // => [1, 1]
 * det(a); // => 3
 */
export const factorize = /* @__PURE__ */ strict("factorize(a)", <A extends AnyArray>(given: A): A => {
  const verb = "factorize";
  const a = operand(verb, given);
  const n = checkSquare(verb, a);
  const copy = keepFactors(astype(a, a.dtype));
  // A first solution computes the factors, and shows whether they exist.
  const plain = innermost(copy) as AnyArray;
  const dtype = floating(a.dtype);
  const zeros = makeDense(dtype, [n], newStorage(verb, dtype, n));
  const call = { verb, dtype, shape: plain.shape.slice(0, -1), out: undefined };
  untraced(() => solveStandard(plain, zeros, call));
  return copy as A;
});
