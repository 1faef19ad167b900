import { floating } from "@structured-arrays/core/protocol";
import type { Operation } from "../apply";
import type { StaticArray } from "../array";
import { checkSquare } from "../operand";
import { squareProduct } from "../product";
import type { SquareFunction } from "../shapes";
import { exponential, type SquareProduct, scratch } from "./shared";
import { applyToSquare } from "./square-function";

const EXPM: Operation = {
  shape: checkSquare,
  dtype: floating,
  run: (out, a) =>
    exponential(scratch.cleared(), squareProduct as SquareProduct, out.data, a.data, a.shape[0]),
};

/**
 * The matrix exponential, singly or for each item of a batch. It costs six products, and one more each time
 * that the matrix doubles in size past 0.75. `out` may be `a`.
 * @example
 * toArray(expm(smatrix([[0, 2], [0, 0]]))); // => [[1, 2], [0, 1]]
 */
export const expm = ((a: StaticArray, out?: StaticArray) =>
  applyToSquare("expm", EXPM, a, out)) as unknown as SquareFunction;
