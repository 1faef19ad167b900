// A fill has rank 1 at most, so with two rows and columns or more it is singular.

import {
  type AnyArray,
  type Call,
  type FillFields,
  fail,
  showList,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { isFill } from "../scalars";
import type { FillMakers } from "../types";

const isFiniteMatrix = (x: AnyArray): x is AnyArray & FillFields =>
  isFill(x) && x.shape.length === 2 && Number.isFinite(x.value);

const isSingular = (x: AnyArray): boolean => isFiniteMatrix(x) && Math.min(...x.shape) > 1;

function slogdet(x: AnyArray): number[] | undefined {
  return isSingular(x) ? [0, -Infinity] : undefined;
}

function cholesky(x: AnyArray, { verb }: Call): undefined {
  if (isSingular(x)) fail("notPositiveDefinite", verb, `a ${showList(x.shape)} ${x.kind} matrix is singular`);
}

function matrixRank(x: AnyArray, tolerance: number): number | undefined {
  return isFiniteMatrix(x) ? +(x.value !== 0 && sizeOf(x.shape) > 0 && tolerance < 1) : undefined;
}

function det(x: AnyArray): number | undefined {
  return isSingular(x) ? 0 : undefined;
}

function inv(x: AnyArray, { verb }: Pick<Call, "verb">): undefined {
  if (isSingular(x)) fail("singular", verb, `a ${showList(x.shape)} ${x.kind} matrix is singular`);
}

function solve(a: AnyArray, _: AnyArray, call: Call<"solve">): undefined {
  return inv(a, call);
}

export function singularRules({ makeFill }: FillMakers) {
  function pinv(x: AnyArray, tolerance: number, call: Call): AnyArray | undefined {
    if (!isFiniteMatrix(x)) return undefined;
    return makeFill(matrixRank(x, tolerance) ? 1 / x.value / sizeOf(x.shape) : 0, call);
  }

  return { det, inv, solve, slogdet, cholesky, matrixRank, pinv };
}
