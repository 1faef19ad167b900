// The facts about `solve` that tracers need.
import {
  type AnyArray,
  type BasicVerbs,
  type Batch,
  type Derivative,
  type Operand,
  rerun,
  sameShape,
  shapeOf,
} from "../../protocol";
import { algebraOf, type MatrixVerbs, sidesOf } from "./helpers";

type System = [a: AnyArray, b: AnyArray];

/** Vectors as matrices of one column, if `b` is a vector. */
const asColumns = (x: Operand, b: AnyArray, { reshape }: Pick<BasicVerbs, "reshape">): AnyArray =>
  b.shape.length === 1 ? reshape(x, [...shapeOf(x), 1]) : (x as AnyArray);

/**
 * A tall matrix adds a term for the residual that it leaves, and a wide one a term for the directions that it ignores.
 * Both come from solves with `a` and its transpose, as the normal equations would square the condition number.
 */
export const solveDerivative = ({ solve }: Pick<MatrixVerbs, "solve">): Derivative<System, []> => ({
  forward([da, db], { operands: [a, b], value }, verbs) {
    if (da === undefined) return solve(a, db as AnyArray);
    const { add, flip, matmul, neg, reshape, sub } = algebraOf(verbs);
    const [m, n] = sidesOf(a);
    const x = asColumns(value, b, verbs);
    const moved = matmul(da, x);
    const change = db === undefined ? neg(moved) : sub(asColumns(db, b, verbs), moved);
    let dx: AnyArray;
    if (m > n) {
      const residual = sub(asColumns(b, b, verbs), matmul(a, x));
      dx = solve(a, add(change, solve(flip(a), matmul(flip(da), residual))));
    } else if (m < n) {
      const sideways = matmul(flip(da), solve(flip(a), x));
      dx = add(sideways, solve(a, sub(change, matmul(a, sideways))));
    } else dx = solve(a, change);
    return reshape(dx, shapeOf(value));
  },
  backward(cotangent, { operands: [a, b], value }, index, verbs, support) {
    const { add, flip, matmul, neg, reshape, sampledProduct, sub, sumTo } = algebraOf(verbs);
    const [m, n] = sidesOf(a);
    const [dy, sides, x] = [cotangent, b, value].map((y) => asColumns(y, b, verbs));
    const summedTo = (y: AnyArray, { shape }: AnyArray) => (sameShape(y.shape, shape) ? y : sumTo(y, shape));
    const db = solve(flip(a), dy);
    if (index) return reshape(summedTo(db, sides), b.shape);
    const outer = (p: AnyArray, q: AnyArray) =>
      support && q.shape.length === 2 ? sampledProduct(p, q, support) : summedTo(matmul(p, flip(q)), a);
    const da = outer(neg(db), x);
    if (m > n) return add(da, outer(sub(sides, matmul(a, x)), solve(a, db)));
    return m < n ? add(da, outer(solve(flip(a), x), sub(dy, matmul(flip(a), db)))) : da;
  },
  reads: (index, operand) => index === 0 || operand === 0,
});

export function batchSolve({ operands, isBatched, size, call }: Batch<System>, verbs: BasicVerbs): AnyArray {
  const { reshape, transpose } = verbs;
  const [a, b] = call.operands as System;
  if (!isBatched[0] && a.shape.length === 2 && b.shape.length <= 2) {
    // The items go side by side, so that the matrix keeps its structure.
    if (b.shape.length === 1) return transpose(rerun(call, [operands[0], transpose(operands[1])]));
    const [m, k] = b.shape;
    const sides = reshape(transpose(operands[1], [1, 0, 2]), [m, size * k]);
    return transpose(reshape(rerun(call, [operands[0], sides]), [call.shape[0], size, k]), [1, 0, 2]);
  }
  const rank = Math.max(a.shape.length, b.shape.length);
  const stacks = [operands[0], asColumns(operands[1], b, verbs)].map((x, i) =>
    isBatched[i] ? reshape(x, x.shape.toSpliced(1, 0, ...Array(rank + 1 - x.shape.length).fill(1))) : x,
  );
  return reshape(rerun(call, stacks), [size, ...call.shape]);
}
