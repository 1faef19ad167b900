import { dispatchScalar } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { type AnyArray, type Call, floating, type Operand, type Scalar, type VerbArgs } from "../protocol";
import { resultFor } from "../standard/elements";
import { cofactors } from "./cofactors";
import { forEachDeterminant } from "./determinants";
import { checkSquare } from "./forms";
import { narrow } from "./scaling";

/**
 * The determinant, which is 0 for a matrix that is singular to within float64 rounding. It overflows only if
 * the answer does. It costs O(n³), but O(n) for a diagonal or triangular matrix and for a sparse one with an
 * empty row or column, or one entry in each. A stack of matrices gives a dense array of determinants.
 * @example
 * det(dense([[1, 2], [3, 4]])); // => -2
 * det(diagonal([1e200, 1e200, 1e-300])); // => 1e100
 */
export function det<X extends AnyArray>(x: X): Scalar<X>;
export function det(given: AnyArray): Operand {
  const verb = "det";
  const x = operand(verb, given);
  checkSquare(verb, x);
  const shape = x.shape.slice(0, -2);
  const dtype = floating(x.dtype);
  return dispatchScalar({
    verb,
    run: det,
    args: [x, cofactors],
    operands: [x],
    shape,
    dtype,
    fallback: detStandard,
  });
}

function detStandard([x]: VerbArgs["det"], call: Call<"det">): Operand {
  const result = resultFor(call);
  const { data } = result;
  forEachDeterminant(call.verb, x, (value, item, isWhole) => {
    // Whole elements have a whole determinant, so any fraction is rounding.
    data[item] = (isWhole() ? Math.round(narrow(value)) : narrow(value)) + 0;
  });
  return call.shape.length === 0 ? data[0] : result;
}
