import { checkBatches, inSolve } from "../dispatch/batches";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  broadcastShapes,
  type Call,
  checkShape,
  fail,
  floating,
  type HostArray,
  makeSquare,
  type Primitive,
  promote,
  type SameShape,
  type Shape,
  type Solution,
  showList,
  strict,
} from "../protocol";
import { invDerivative } from "./derivatives/functions";
import { batchSolve, solveDerivative } from "./derivatives/solve";
import { checkSquare, formOf, fullElements } from "./forms";
import { keepingFactors } from "./keep-factors";
import { invertBySolvers, solveBySolvers } from "./solve-by-solvers";
import { invertFull, solveFull, type Wanted } from "./solve-full";
import { invertStructured, solveStructured } from "./solve-structured";

/**
 * The inverse of a square matrix, or of each in a stack. It keeps the kinds diagonal, upper, lower and
 * symmetric. It costs O(n³), but O(n) for a diagonal matrix and for a sparse one with one entry in each row and
 * column. A matrix that is singular to within the rounding of its dtype throws `singular`, however it is scaled.
 * @example
 * toArray(inv(dense([[1, 2], [3, 4]]))); // => [[-2, 1], [1.5, -0.5]]
 * inv(dense([[1, 2, 3], [4, 5, 6], [7, 8, 9]])); // throws "inv: the [3, 3] matrix is singular"
 */
export const inv = /* @__PURE__ */ strict(
  "inv(x)",
  <X extends AnyArray>(x: X): SameShape<X> => apply(INV, [operand("inv", x)], []),
);

const INV: Primitive<[AnyArray], []> = {
  name: "inv",
  run: inv,
  infer([x]) {
    checkSquare("inv", x);
    return { shape: x.shape, dtype: floating(x.dtype) };
  },
  host: invStandard,
  derivative: invDerivative,
  batch: "stacked",
};

/**
 * The `x` with `matmul(a, x)` equal to `b`, a vector or a matrix; for a tall `a`, the least-squares solution, and for a
 * wide one the shortest. Leading axes are stacks of matrices, which broadcast. It costs O(n³), but O(n²) a column for a
 * triangular `a`, the fill of the factors for a sparse or banded one, and the entries of `b` for an `a` that `inv`
 * inverts in O(n). It throws `singular` as `inv` does, or if the columns of a tall matrix or the rows of a wide one are
 * dependent.
 * @example
 * toArray(solve(dense([[2, 1], [1, 3]]), dense([4, 7]))); // => [1, 2]
 * toArray(solve(dense([[1, 0], [1, 1], [1, 2]]), dense([1, 2, 6]))); // => [0.5, 2.5]
 */
export const solve = /* @__PURE__ */ strict(
  "solve(a, b)",
  <A extends AnyArray, B extends AnyArray>(a: A, b: B): Solution<A, B> => {
    checkBatches("solve", inSolve, a, b);
    return apply(SOLVE, [operand("solve", a), operand("solve", b)], []);
  },
);

const SOLVE: Primitive<[AnyArray, AnyArray], []> = {
  name: "solve",
  run: solve,
  infer: ([a, b]) => ({
    shape: solutionShape("solve", a.shape, b.shape),
    dtype: floating(promote(a.dtype, b.dtype)),
  }),
  host: ([a, b], _, call) => solveStandard(a, b, call),
  derivative: /* @__PURE__ */ keepingFactors(/* @__PURE__ */ solveDerivative({ solve }), solve),
  batch: batchSolve,
};

function solutionShape(verb: string, a: Shape, b: Shape): Shape {
  const m = a[a.length - 2];
  const n = a[a.length - 1];
  if (a.length < 2) fail("shape", verb, `expected a matrix or a stack of them, got ${showList(a)}`);
  if (b[Math.max(b.length - 2, 0)] !== m)
    fail("shape", verb, `row counts differ, ${showList(a)} and ${showList(b)}`);
  if (a.length === 2 && m === n) return b;
  const batch = broadcastShapes(verb, a.slice(0, -2), b.slice(0, -2));
  return checkShape(verb, b.length === 1 ? [...batch, n] : [...batch, n, b[b.length - 1]]);
}

function invStandard([x]: [AnyArray], _: unknown, call: Call<"inv">): HostArray {
  let result = invertBySolvers(x, call);
  if (!result) {
    const a = formOf(call.verb, x);
    if (a.form !== "full") return invertStructured(a, call);
    result = invertFull(x, a.data, call);
  }
  return x.kind === "symmetric" ? makeSquare("symmetric", result) : result;
}

export function solveStandard(a: AnyArray, b: AnyArray, call: Wanted): HostArray {
  const factored = solveBySolvers(a, b, call);
  if (factored) return factored;
  const isSquareMatrix = a.shape.length === 2 && a.shape[0] === a.shape[1];
  if (!isSquareMatrix || b.shape.length > 2) return solveFull(a, fullElements(call.verb, a), b, call);
  const form = formOf(call.verb, a);
  return form.form === "full" ? solveFull(a, form.data, b, call) : solveStructured(form, b, call);
}
