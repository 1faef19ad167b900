import { matmul, mul, reshape } from "@structured-arrays/core";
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
  det: (dy, { args: [x, cofactors] }) => mul(cofactors(x), dy),
  inv(dy, { value }, _, support) {
    const y = value as AnyArray;
    return mul(contract(y, matmul(dy as AnyArray, swap(y)) as AnyArray, y.shape, support), -1);
  },
  solve(dy, { args: [a, b], value, run }, index, support) {
    const db = run(swap(a), dy as AnyArray);
    if (index) return unbroadcast(db, b.shape);
    const asRows = (x: Operand) => (b.shape.length === 1 ? withUnitAxis(x, 1) : swap(x as AnyArray));
    return contract(asRows(mul(db, -1)), asRows(value), a.shape, support);
  },
};
