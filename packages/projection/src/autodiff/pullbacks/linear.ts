import { add, matmul, mul, reshape, sub } from "@structured-arrays/core";
import { type AnyArray, floating, type Operand, promote } from "@structured-arrays/core/protocol";
import { dtypeOf, inDType, shapeOf } from "../operands";
import { unbroadcast } from "./broadcast";
import { contract, swap } from "./product";
import type { PullbacksOf } from "./types";

/** `x` with a new axis of length 1, which has this many axes after it. */
function withUnitAxis(x: Operand, after: number): AnyArray {
  const shape = shapeOf(x);
  return reshape(x as AnyArray, shape.toSpliced(shape.length - after, 0, 1));
}

export const linearPullbacks: PullbacksOf<"matmul" | "kron" | "dot" | "det" | "inv" | "solve"> = {
  matmul(cotangent, { args: [a, b] }, index, support) {
    const isRow = a.shape.length === 1;
    const isColumn = b.shape.length === 1;
    let dy = (isColumn ? withUnitAxis(cotangent, 0) : cotangent) as AnyArray;
    if (isRow) dy = withUnitAxis(dy, 1);
    return index
      ? contract(isRow ? withUnitAxis(a, 1) : a, dy, b.shape, support)
      : contract(swap(dy), isColumn ? withUnitAxis(b, 1) : swap(b), a.shape, support);
  },
  // With the axes of a and b interleaved, a Kronecker product is a broadcast product.
  kron(dy, { args, value }, index) {
    const axes = shapeOf(value);
    const [a, b] = args.map((x) => axes.map((_, axis) => shapeOf(x).at(axis - axes.length) ?? 1));
    const shapes = [a.flatMap((length) => [length, 1]), b.flatMap((length) => [1, length])];
    const blocks = reshape(
      dy as AnyArray,
      a.flatMap((length, axis) => [length, b[axis]]),
    );
    const terms = mul(blocks, reshape(args[1 - index], shapes[1 - index]));
    return reshape(unbroadcast(terms, shapes[index]) as AnyArray, shapeOf(args[index]));
  },
  dot(dy, { args: [a, b] }, index) {
    return mul(inDType(index ? a : b, floating(promote(dtypeOf(a), dtypeOf(b)))), dy);
  },
  det: (dy, { args: [x, cofactors] }) =>
    mul(cofactors(x), x.shape.length > 2 ? withUnitAxis(withUnitAxis(dy, 0), 0) : dy),
  inv(dy, { value }, _, support) {
    const y = value as AnyArray;
    return mul(contract(y, matmul(dy as AnyArray, swap(y)), y.shape, support), -1);
  },
  solve(cotangent, { args: [a, sides], value, run }, index, support) {
    const [dy, b, x] = [cotangent, sides, value].map((y) =>
      sides.shape.length === 1 ? withUnitAxis(y, 0) : (y as AnyArray),
    );
    // Least squares solves the normal equations, whose residual adds a term.
    const isTall = a.shape.at(-1) !== a.shape.at(-2);
    const z = run(isTall ? matmul(swap(a), a) : swap(a), dy) as AnyArray;
    const db = isTall ? matmul(a, z) : z;
    if (index) return reshape(unbroadcast(db, b.shape), sides.shape);
    const da = contract(swap(mul(db, -1)), swap(x), a.shape, support);
    return isTall ? add(da, contract(swap(sub(b, matmul(a, x))), swap(z), a.shape, support)) : da;
  },
};
