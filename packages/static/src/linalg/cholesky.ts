import { floating } from "@structured-arrays/core/protocol";
import { Kernel } from "../batch/kernel";
import { checkSquare } from "../operand";
import type { Operation } from "../operation";
import type { SquareFunction } from "../shapes";
import { attempt } from "../stacks";
import type { SMatrix } from "../types";
import { choleskyDerivative, likeOperand, ofMatrices, weighTriangles } from "./primitives";
import { refuseIndefinite } from "./refuse";
import { factorCholesky, scratch } from "./shared";
import { solveEach } from "./solve";
import { squareFunction } from "./square-function";

const factorEach = /* @__PURE__ */ ofMatrices(
  "cholesky",
  (a: SMatrix) => cholesky(a),
  likeOperand,
  /* @__PURE__ */ choleskyDerivative({ solve: solveEach, weighTriangles }),
);

const CHOLESKY: Operation = {
  shape: checkSquare,
  dtype: floating,
  run: (out, a) => factorCholesky(scratch.cleared(), out.data, a.data, a.shape[0], out.dtype),
  traced: (a, _, call) => attempt(call, [a], "notPositiveDefinite", () => factorEach(a)),
  kernel: Kernel.Cholesky,
};

/**
 * The lower triangular `l` for which `l·lᵀ = a`, singly or for each item of a batch. It reads only the lower
 * triangle of `a`, and throws `notPositiveDefinite` if it is not, or is singular to within rounding. `out` may be `a`.
 * @example
 * toArray(cholesky(smatrix([[4, 2], [2, 10]]))); // => [[2, 0], [1, 3]]
 */
export const cholesky = /* @__PURE__ */ squareFunction(
  "cholesky",
  CHOLESKY,
  refuseIndefinite,
) as SquareFunction;

/**
 * As `cholesky`, but `undefined` if the matrix, or any in the batch, is not positive definite.
 * @example
 * tryCholesky(smatrix([[1, 2], [2, 1]])); // => undefined
 */
export const tryCholesky = /* @__PURE__ */ squareFunction(
  "tryCholesky",
  CHOLESKY,
) as SquareFunction<undefined>;
