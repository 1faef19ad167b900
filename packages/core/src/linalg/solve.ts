import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  broadcastShapes,
  type Call,
  checkShape,
  type Derivative,
  fail,
  floating,
  type HostArray,
  makeSquare,
  type Operand,
  type Primitive,
  promote,
  type Result,
  type Shape,
  showList,
  strict,
} from "../protocol";
import { unbroadcast } from "../verbs/elementwise";
import { swapLastAxes, withUnitAxis } from "../verbs/layout";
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
export const inv = /* @__PURE__ */ strict(
  "inv(x)",
  <X extends AnyArray>(x: X): Result<X> => apply(INV, [operand("inv", x)], []),
);

const INV: Primitive<[AnyArray], []> = {
  name: "inv",
  run: inv,
  infer([x]) {
    checkSquare("inv", x);
    return { shape: x.shape, dtype: floating(x.dtype) };
  },
  host: invStandard,
  derivative: {
    forward: ([t], { value }, { matmul, neg }) => neg(matmul(matmul(value, t as Operand), value)),
    reads: () => false,
  },
  batch: "stacked",
};

/**
 * The `x` with `matmul(a, x)` equal to `b`, a vector or a matrix; for a tall `a`, the least-squares solution.
 * Leading axes are stacks of matrices, which broadcast. It costs O(n³), but O(n²) a column for a triangular
 * `a`, and the entries of `b` for an `a` that `inv` inverts in O(n). It throws `singular` as `inv` does.
 * @example
 * toArray(solve(dense([[2, 1], [1, 3]]), dense([4, 7]))); // => [1, 2]
 * toArray(solve(dense([[1, 0], [1, 1], [1, 2]]), dense([1, 2, 6]))); // => [0.5, 2.5]
 */
export const solve = /* @__PURE__ */ strict(
  "solve(a, b)",
  <A extends AnyArray, B extends AnyArray>(a: A, b: B): Result<A | B> =>
    apply(SOLVE, [operand("solve", a), operand("solve", b)], []),
);

/** Least squares solves the normal equations, whose residual adds a term. */
const solveDerivative: Derivative<[AnyArray, AnyArray], []> = {
  forward([da, db], { operands: [a, sides], value }, { add, matmul, neg, reshape, sub }) {
    const column = (y: Operand) => (sides.shape.length === 1 ? withUnitAxis(y, 0) : (y as AnyArray));
    const x = column(value);
    const moved = da === undefined ? undefined : neg(matmul(da, x));
    const change = db === undefined ? moved : moved === undefined ? column(db) : add(column(db), moved);
    let dx: Operand = solve(a, change as AnyArray);
    if (da !== undefined && a.shape.at(-1) !== a.shape.at(-2)) {
      const residual = sub(column(sides), matmul(a, x));
      dx = add(dx, solve(matmul(swapLastAxes(a), a), matmul(swapLastAxes(da as AnyArray), residual)));
    }
    return reshape(dx, (value as AnyArray).shape);
  },
  backward(cotangent, { operands: [a, sides], value }, index, verbs, support) {
    const { add, matmul, neg, reshape, sampledProduct, sub } = verbs;
    const [dy, b, x] = [cotangent, sides, value].map((y) =>
      sides.shape.length === 1 ? withUnitAxis(y, 0) : (y as AnyArray),
    );
    const isTall = a.shape.at(-1) !== a.shape.at(-2);
    const z = solve(isTall ? matmul(swapLastAxes(a), a) : swapLastAxes(a), dy);
    const db = isTall ? matmul(a, z) : z;
    if (index) return reshape(unbroadcast(db, b.shape, verbs), sides.shape);
    const outer = (p: Operand, q: AnyArray) =>
      support && q.shape.length === 2
        ? sampledProduct(p as AnyArray, q, support)
        : unbroadcast(matmul(p, swapLastAxes(q)), a.shape, verbs);
    return isTall ? add(outer(neg(db), x), outer(sub(b, matmul(a, x)), z)) : outer(neg(db), x);
  },
};

const SOLVE: Primitive<[AnyArray, AnyArray], []> = {
  name: "solve",
  run: solve,
  infer: ([a, b]) => ({
    shape: solutionShape("solve", a.shape, b.shape),
    dtype: floating(promote(a.dtype, b.dtype)),
  }),
  host: solveStandard,
  derivative: solveDerivative,
  batch: "each",
};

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

function invStandard([x]: [AnyArray], _: unknown, call: Call<"inv">): HostArray {
  const a = formOf(call.verb, x);
  if (a.form !== "full") return invertStructured(a, call);
  const result = invertFull(x, a.data, call);
  return x.kind === "symmetric" ? makeSquare("symmetric", result) : result;
}

function solveStandard([a, b]: [AnyArray, AnyArray], _: unknown, call: Call<"solve">): HostArray {
  const isSquareMatrix = a.shape.length === 2 && a.shape[0] === a.shape[1];
  if (!isSquareMatrix || b.shape.length > 2) return solveFull(a, fullElements(call.verb, a), b, call);
  const form = formOf(call.verb, a);
  return form.form === "full" ? solveFull(a, form.data, b, call) : solveStructured(form, b, call);
}
