import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Call,
  cast,
  floating,
  innermost,
  type Layout,
  type Operand,
  type Primitive,
  type Scalar,
  strict,
} from "../protocol";
import { resultFor } from "../standard/elements";
import { cofactors } from "./cofactors";
import type { MatrixDerivative } from "./derivatives/factorisations";
import { detDerivative, slogdetDerivative } from "./derivatives/functions";
import { forEachDeterminant } from "./determinants";
import { checkSquare } from "./forms";
import { keepingFactors } from "./keep-factors";
import { logMagnitude, narrow } from "./scaling";
import { inv } from "./solve";
import { dotWithInverse, isSparseMatrix } from "./sparse/log-determinant";

/**
 * The determinant, which is 0 for a matrix that is singular to within float64 rounding, and NaN if an element is not
 * finite. It overflows only if the answer does. It costs O(n³), but O(n²) for a triangular matrix, O(n) for a diagonal
 * one, and the fill of the factors for a sparse or banded one. A stack gives a dense array.
 * @example
 * det(dense([[1, 2], [3, 4]])); // => -2
 * det(diagonal([1e200, 1e200, 1e-300])); // => 1e100
 */
export const det = /* @__PURE__ */ strict(
  "det(x)",
  <X extends AnyArray>(x: X): Scalar<X> => apply(DET, [operand("det", x)], []),
);

function scalarFor(verb: string, x: AnyArray): Layout {
  checkSquare(verb, x);
  return { shape: x.shape.length > 2 ? x.shape.slice(0, -2) : [], dtype: floating(x.dtype) };
}

/** Up to this order, a sparse matrix whose determinant is 0 has its cofactors computed as a dense one. */
const MAX_COFACTORS_ORDER = 2048;

const detTangent: MatrixDerivative["forward"] = (tangents, step, verbs) => {
  const [a] = step.operands;
  const value = innermost(step.value);
  const needsCofactors = a.shape[0] <= MAX_COFACTORS_ORDER && (typeof value !== "number" || value === 0);
  if (needsCofactors || !isSparseMatrix(a)) return detDerivative(cofactors).forward(tangents, step, verbs);
  return verbs.mul(dotWithInverse(a, tangents[0] as AnyArray), step.value);
};

const DET: Primitive<[AnyArray], []> = {
  name: "det",
  run: det,
  infer: ([x]) => scalarFor("det", x),
  host: detStandard,
  derivative: /* @__PURE__ */ keepingFactors({ forward: detTangent }, det),
  batch: "stacked",
  givesNumber: true,
};

function detStandard([x]: [AnyArray], _: unknown, call: Call<"det">): Operand {
  const result = call.shape.length > 0 ? resultFor(call) : undefined;
  let found = 0;
  forEachDeterminant(call.verb, x, (value, item, isWhole) => {
    // Whole elements have a whole determinant, so any fraction is rounding.
    found = (isWhole() ? Math.round(narrow(value)) : narrow(value)) + 0;
    if (result) result.data[item] = found;
  });
  return result ?? cast(found, call.dtype);
}

/**
 * The determinant as its sign and the logarithm of its magnitude, which neither overflow nor underflow. They are 0 and
 * −Infinity where `det` finds the matrix singular. It costs what `det` does.
 * @example
 * slogdet(diagonal([-1, 1])); // => { sign: -1, logAbsDet: 0 }
 */
export const slogdet = /* @__PURE__ */ strict("slogdet(x)", <X extends AnyArray>(x: X) => {
  const [sign, logAbsDet] = signAndLog(operand("slogdet", x));
  return { sign, logAbsDet } as { sign: Scalar<X>; logAbsDet: Scalar<X> };
});

const signAndLog = (x: AnyArray): Operand[] => apply(SLOGDET, [x], []);

const logTangents: MatrixDerivative["forward"] = (tangents, step, verbs) => {
  const [a] = step.operands;
  if (isSparseMatrix(a)) return [undefined, dotWithInverse(a, tangents[0] as AnyArray)];
  return slogdetDerivative({ inv }).forward(tangents, step, verbs);
};

const SLOGDET: Primitive<[AnyArray], []> = {
  name: "slogdet",
  run: signAndLog,
  infer: ([x]) => [scalarFor("slogdet", x), scalarFor("slogdet", x)],
  host([x], _, call) {
    const [signs, logs] = [resultFor(call), resultFor(call)];
    forEachDeterminant(call.verb, x, (value, item) => {
      signs.data[item] = Math.sign(value.mantissa) + 0;
      logs.data[item] = logMagnitude(value);
    });
    return [signs, logs];
  },
  derivative: /* @__PURE__ */ keepingFactors({ forward: logTangents }, signAndLog),
  batch: "stacked",
  givesNumber: true,
};
