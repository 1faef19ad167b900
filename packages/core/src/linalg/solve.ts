import { dispatch } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  broadcastShapes,
  type Call,
  checkShape,
  type Dense,
  fail,
  floating,
  type HostArray,
  makeSquare,
  type Operand,
  promote,
  type Result,
  type Shape,
  type Storage,
  showList,
  sizeOf,
  type VerbArgs,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { restride, steps, stridesOf } from "../standard/positions";
import { checkSquare, formOf, fullElements } from "./forms";
import { leastSquares } from "./least-squares";
import { type Factors, factorise } from "./lu";
import { FLOAT32_NOISE, FLOAT64_NOISE, failSingular, isSingular } from "./singular";
import { invertFactored, solveFactored } from "./solve-factored";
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

function regularFactors(verb: string, { shape, dtype }: AnyArray, data: Storage, item: number): Factors {
  const n = shape[shape.length - 1];
  const factors = factorise(data, item * n * n, n);
  if (isSingular(factors, dtype === "float32" ? data : undefined, item * n * n))
    failSingular(verb, shape, item);
  return factors;
}

function invStandard([x]: VerbArgs["inv"], call: Call<"inv">): HostArray {
  const a = formOf(call.verb, x);
  if (a.form !== "full") return invertStructured(a, call);
  const result = resultFor(call);
  const size = x.shape[x.shape.length - 1] ** 2;
  for (let item = 0; item * size < a.data.length; item++) {
    invertFactored(result.data, item * size, regularFactors(call.verb, x, a.data, item));
  }
  return x.kind === "symmetric" ? makeSquare("symmetric", result) : result;
}

function solveStandard([a, b]: VerbArgs["solve"], call: Call<"solve">): HostArray {
  const isSquareMatrix = a.shape.length === 2 && a.shape[0] === a.shape[1];
  if (!isSquareMatrix || b.shape.length > 2) return solveStack(a, b, call);
  const form = formOf(call.verb, a);
  if (form.form !== "full") return solveStructured(form, b, call);
  const factors = regularFactors(call.verb, a, form.data, 0);
  const result = resultFor(call);
  solveFactored(result.data, 0, factors, elementsIn(call.verb, b, b.dtype), 0, b.shape[1] ?? 1);
  return result;
}

/** Stacks and tall matrices, as dense arrays. */
function solveStack(a: AnyArray, b: AnyArray, call: Call<"solve">): Dense {
  const { verb } = call;
  const [m, n] = a.shape.slice(-2);
  const k = b.shape.length > 1 ? b.shape[b.shape.length - 1] : 1;
  const matrices = fullElements(verb, a);
  const sides = elementsIn(verb, b, b.dtype);
  const result = resultFor(call);
  if (result.data.length === 0) return result;
  const batch = call.shape.slice(0, b.shape.length > 1 ? -2 : -1);
  const all = steps(verb, sizeOf(batch), 1);
  const [aItems, bItems] = [a, b].map((x) => restride(all, batch, stridesOf(x.shape.slice(0, -2), batch)));
  const noise = (a.dtype === "float32" ? FLOAT32_NOISE : 0) + FLOAT64_NOISE * m;
  const itemOf = (data: Storage, item: number, size: number) => data.subarray(item * size, (item + 1) * size);
  let factors: Factors | undefined;
  for (let i = 0; i < all.length; i++) {
    if (m === n) {
      if (!factors || aItems[i] !== aItems[i - 1]) factors = regularFactors(verb, a, matrices, aItems[i]);
      solveFactored(result.data, i * n * k, factors, sides, bItems[i] * n * k, k);
    } else {
      const [out, x, y] = [
        itemOf(result.data, i, n * k),
        itemOf(matrices, aItems[i], m * n),
        itemOf(sides, bItems[i], m * k),
      ];
      if (!leastSquares(out, x, y, m, n, k, noise)) failSingular(verb, a.shape, aItems[i]);
    }
  }
  return result;
}
