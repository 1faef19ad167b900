import { dispatch } from "../dispatch/dispatch";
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
  type Operand,
  promote,
  type Result,
  type Shape,
  showList,
  type VerbArgs,
} from "../protocol";
import { checkSquare, formOf, fullElements } from "./forms";
import { invertFull, solveFull } from "./solve-full";
import { invertStructured, solveStructured } from "./solve-structured";

/**
 * The inverse of a square matrix, or of each in a stack. It keeps the kinds diagonal, upper, lower and
 * symmetric. It costs O(n³), but O(n) for a diagonal matrix and for a sparse one with one entry in each row and
 * column. A matrix that is singular to within the rounding of its dtype throws `singular`, however it is scaled.
 * @example
 * toArray(inv(dense([[1, 2], [3, 4]]))); // => [[-2, 1], [1.5, -0.5]]
 * inv(dense([[1, 2, 3], [4, 5, 6], [7, 8, 9]])); // throws "inv: the [3, 3] matrix is singular"
 */
export function inv<X extends AnyArray>(x: X): Result<X>;
export function inv(given: AnyArray): Operand {
  const verb = "inv";
  const args: VerbArgs["inv"] = [operand(verb, given)];
  const [x] = args;
  checkSquare(verb, x);
  return dispatch({
    verb,
    run: inv,
    args,
    operands: args,
    shape: x.shape,
    dtype: floating(x.dtype),
    fallback: invStandard,
  });
}

/**
 * The `x` with `matmul(a, x)` equal to `b`, a vector or a matrix; for a tall `a`, the least-squares solution.
 * Leading axes are stacks of matrices, which broadcast. It costs O(n³), but O(n²) a column for a triangular
 * `a`, and the entries of `b` for an `a` that `inv` inverts in O(n). It throws `singular` as `inv` does.
 * @example
 * toArray(solve(dense([[2, 1], [1, 3]]), dense([4, 7]))); // => [1, 2]
 * toArray(solve(dense([[1, 0], [1, 1], [1, 2]]), dense([1, 2, 6]))); // => [0.5, 2.5]
 */
export function solve<A extends AnyArray, B extends AnyArray>(a: A, b: B): Result<A | B>;
export function solve(left: AnyArray, right: AnyArray): Operand {
  const verb = "solve";
  const args: VerbArgs["solve"] = [operand(verb, left), operand(verb, right)];
  const [a, b] = args;
  const shape = solutionShape(verb, a.shape, b.shape);
  const dtype = floating(promote(a.dtype, b.dtype));
  return dispatch({ verb, run: solve, args, operands: args, shape, dtype, fallback: solveStandard });
}

function solutionShape(verb: string, a: Shape, b: Shape): Shape {
  const m = a[a.length - 2];
  const n = a[a.length - 1];
  if (!(m >= n)) fail("shape", verb, `expected a square or tall matrix, got ${showList(a)}`);
  if (b[Math.max(b.length - 2, 0)] !== m)
    fail("shape", verb, `row counts differ, ${showList(a)} and ${showList(b)}`);
  if (a.length === 2 && m === n) return b;
  const batch = broadcastShapes(verb, a.slice(0, -2), b.slice(0, -2));
  return checkShape(verb, b.length === 1 ? [...batch, n] : [...batch, n, b[b.length - 1]]);
}

function invStandard([x]: VerbArgs["inv"], call: Call<"inv">): HostArray {
  const a = formOf(call.verb, x);
  if (a.form !== "full") return invertStructured(a, call);
  const result = invertFull(x, a.data, call);
  return x.kind === "symmetric" ? makeSquare("symmetric", result) : result;
}

function solveStandard([a, b]: VerbArgs["solve"], call: Call<"solve">): HostArray {
  const isSquareMatrix = a.shape.length === 2 && a.shape[0] === a.shape[1];
  if (!isSquareMatrix || b.shape.length > 2) return solveFull(a, fullElements(call.verb, a), b, call);
  const form = formOf(call.verb, a);
  return form.form === "full" ? solveFull(a, form.data, b, call) : solveStructured(form, b, call);
}
