import { type AnyArray, floating } from "@structured-arrays/core/protocol";
import { checkSquare } from "../operand";
import type { Operation } from "../operation";
import { squareProduct } from "../product";
import type { SquareFunction } from "../shapes";
import { applyPrimitive } from "../stacks";
import type { SMatrix } from "../types";
import { expmAlongDerivative, expmDerivative, likeOperand, ofMatrices, ofSquares } from "./primitives";
import { exponential, exponentialAlong, type SquareProduct, scratch } from "./shared";
import { squareFunction } from "./square-function";

const expmAlong = (a: AnyArray, direction: AnyArray): AnyArray =>
  applyPrimitive(EXPM_ALONG, [a, direction], []);

const EXPM_ALONG = /* @__PURE__ */ ofSquares(
  "expmAlong",
  expmAlong,
  (out, [a, direction], n) => exponentialAlong(scratch.cleared(), out, a, direction, n),
  /* @__PURE__ */ expmAlongDerivative(expmAlong),
);

const EXPM: Operation = {
  shape: checkSquare,
  dtype: floating,
  run: (out, a) =>
    exponential(scratch.cleared(), squareProduct as SquareProduct, out.data, a.data, a.shape[0]),
  traced: /* @__PURE__ */ ofMatrices(
    "expm",
    (a: SMatrix) => expm(a),
    likeOperand,
    /* @__PURE__ */ expmDerivative(expmAlong),
  ),
};

/**
 * The matrix exponential, singly or for each item of a batch. It costs six products, and one more each time
 * that the matrix doubles in size past 0.75. `out` may be `a`.
 * @example
 * toArray(expm(smatrix([[0, 2], [0, 0]]))); // => [[1, 2], [0, 1]]
 */
export const expm = /* @__PURE__ */ squareFunction("expm", EXPM) as SquareFunction;
