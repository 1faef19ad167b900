import { checkBatches, inProduct } from "../dispatch/batches";
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Batch,
  type DerivativeVerbs,
  linear,
  type Operand,
  type Primitive,
  type Product,
  productShape,
  promote,
  type Shape,
  sizeOf,
  strict,
  summable,
} from "../protocol";
import { matmulStandard } from "../standard/matmul";
import { unbroadcast } from "./elementwise";
import { reshape, swapLastAxes, transpose, withItemRank, withUnitAxis } from "./layout";
import { dot } from "./products";

type Pair = [a: AnyArray, b: AnyArray];

export interface MatrixProduct {
  <A extends AnyArray, B extends AnyArray>(a: A, b: B): Product<A, B>;
  <Out extends AnyArray>(a: AnyArray, b: AnyArray, out: Out): Out;
}

/**
 * The matrix product, as in NumPy: a vector acts as a row on the left and a column on the right, and leading
 * axes are stacks of matrices, which broadcast. Two vectors give a number, as `dot` does. Only stored entries
 * take part, so a structural zero gives 0 even beside NaN.
 * @example
 * toArray(matmul(dense([[1, 2], [3, 4]]), dense([1, 1]))); // => [3, 7]
 * matmul(rand([3, 4]), rand([5, 2])); // throws "matmul: inner sizes differ, [3, 4] × [5, 2]"
 */
export const matmul: MatrixProduct = /* @__PURE__ */ strict(
  "matmul(a, b, out)",
  (left: AnyArray, right: AnyArray, out?: AnyArray) => {
    const operands: Pair = [operand("matmul", left), operand("matmul", right)];
    const [a, b] = operands;
    checkBatches("matmul", inProduct, a, b);
    const isDot = a.shape.length === 1 && b.shape.length === 1 && a.shape[0] === b.shape[0];
    return isDot && out === undefined
      ? (dot(a, b) as never)
      : apply<Pair, [], never>(MATMUL, operands, [], out);
  },
);

/** A stack of matrices as one tall matrix. */
function stacked(x: AnyArray): AnyArray {
  const last = x.shape.length - 1;
  return last === 1 ? x : reshape(x, [sizeOf(x.shape, 0, last), x.shape[last]]);
}

/**
 * `pᵀ·q` for stacks of matrices, summed to one matrix or vector of this `shape`. The whole sum comes from one product,
 * so that a lookup by one-hot arrays of any rank has a `rowSparse` gradient.
 */
function contract(
  p: AnyArray,
  q: AnyArray,
  shape: Shape,
  verbs: DerivativeVerbs,
  support?: AnyArray,
): AnyArray {
  const left = transpose(stacked(p));
  const result = support
    ? verbs.sampledProduct(left, transpose(stacked(q)), support)
    : matmul(left, stacked(q));
  return shape.length === 2 ? result : reshape(result, shape);
}

const derivative = /* @__PURE__ */ linear<Pair, []>(
  (cotangent: Operand, { operands }, index, verbs, support) => {
    const { shape } = operands[index];
    let [a, b] = operands;
    let dy = cotangent as AnyArray;
    if (b.shape.length === 1) [b, dy] = [withUnitAxis(b, 0), withUnitAxis(dy, 0)];
    if (a.shape.length === 1) [a, dy] = [withUnitAxis(a, 1), withUnitAxis(dy, 1)];
    if (shape.length > 2) {
      return unbroadcast(index ? matmul(swapLastAxes(a), dy) : matmul(dy, swapLastAxes(b)), shape, verbs);
    }
    return index
      ? contract(a, dy, shape, verbs, support)
      : contract(swapLastAxes(dy), swapLastAxes(b), shape, verbs, support);
  },
);

function batchProduct({ operands: [a, b], isBatched, size, call }: Batch<Pair>): AnyArray {
  if (!isBatched[1] && b.shape.length <= 2) return matmul(a, b);
  // A batch of vectors is the columns of one matrix.
  if (!isBatched[0] && a.shape.length <= 2 && b.shape.length === 2) return transpose(matmul(a, transpose(b)));
  const [aRank, bRank] = call.operands.map((x) => (x as AnyArray).shape.length);
  const rank = Math.max(aRank, bRank, 2);
  const matrices = [aRank === 1 ? withUnitAxis(a, 1) : a, bRank === 1 ? withUnitAxis(b, 0) : b];
  const [left, right] = matrices.map((x, i) => (isBatched[i] ? withItemRank(x, rank) : x));
  return reshape(matmul(left, right), [size, ...call.shape]);
}

const MATMUL: Primitive<Pair, []> = {
  name: "matmul",
  run: matmul,
  infer: ([a, b]) => ({
    shape: productShape("matmul", a.shape, b.shape),
    dtype: summable(promote(a.dtype, b.dtype)),
  }),
  host: matmulStandard,
  derivative,
  batch: batchProduct,
  multiplies: true,
  neverFails: true,
};
