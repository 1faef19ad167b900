import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  floating,
  type Operand,
  type Primitive,
  type Scalar,
  strict,
} from "../protocol";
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
export const det = /* @__PURE__ */ strict(
  "det(x)",
  <X extends AnyArray>(x: X): Scalar<X> => apply(DET, [operand("det", x)], []),
);

const DET: Primitive<[AnyArray], []> = {
  name: "det",
  run: det,
  infer([x]) {
    checkSquare("det", x);
    return { shape: x.shape.slice(0, -2), dtype: floating(x.dtype) };
  },
  host: detStandard,
  derivative: {
    forward: ([t], { operands: [x] }, { mul, sum }) => sum(mul(t as Operand, cofactors(x)), [-2, -1]),
  },
  batch: "stacked",
  givesNumber: true,
};

function detStandard([x]: [AnyArray], _: unknown, call: Call<"det">): Operand {
  const result = resultFor(call);
  const { data } = result;
  forEachDeterminant(call.verb, x, (value, item, isWhole) => {
    // Whole elements have a whole determinant, so any fraction is rounding.
    data[item] = (isWhole() ? Math.round(narrow(value)) : narrow(value)) + 0;
  });
  return call.shape.length === 0 ? data[0] : result;
}
