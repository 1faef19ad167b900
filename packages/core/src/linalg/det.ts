import { dispatchScalar } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  cast,
  type FillFields,
  floating,
  type HostArray,
  type Operand,
  type Scalar,
  type Storage,
  type VerbArgs,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { cofactors } from "./cofactors";
import { checkSquare, type Form, formOf, hasZero, signOf } from "./forms";
import { factorise, pivotProduct } from "./lu";
import { ONE, timesPowerOfTwo, type Wide, wideProduct } from "./scaling";
import { isSingular } from "./singular";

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

const narrow = ({ mantissa, exponent }: Wide): number => timesPowerOfTwo(mantissa, exponent);

function vectorProduct(v: HostArray): number {
  const n = v.shape[0];
  if (v.kind === "fill" || v.kind === "ones") return n === 0 ? 1 : (v as FillFields).value ** n;
  if (v.kind !== "dense" && hasZero(v)) return 0;
  return narrow(wideProduct(elementsIn("det", v, v.dtype), n, 1, ONE));
}

function fullDet(data: Storage, at: number, n: number): number {
  const factors = factorise(data, at, n);
  if (isSingular(factors)) return data.subarray(at, at + n * n).every(Number.isFinite) ? 0 : NaN;
  const value = narrow(pivotProduct(factors));
  // Whole elements have a whole determinant, so any fraction is rounding.
  for (let i = 0; i < n * n; i++) if (!Number.isInteger(data[at + i])) return value;
  return Math.round(value);
}

function detOf(x: Form, n: number, item: number): number {
  switch (x.form) {
    case "deficient":
      return 0;
    case "diagonal":
      return vectorProduct(x.values);
    case "permuted":
      return signOf(x.columns) * vectorProduct(x.values);
    case "full":
      return fullDet(x.data, item * n * n, n);
    default:
      return narrow(wideProduct(x.data, n, n + 1, ONE));
  }
}

function detStandard([x]: VerbArgs["det"], call: Call<"det">): Operand {
  const n = x.shape[x.shape.length - 1];
  const form = formOf(call.verb, x);
  if (call.shape.length === 0) return cast(detOf(form, n, 0) + 0, call.dtype);
  const result = resultFor(call);
  for (let item = 0; item < result.data.length; item++) result.data[item] = detOf(form, n, item);
  return result;
}
