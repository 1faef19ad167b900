import { dispatch, dispatchScalar } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { dot as dotKernel, norm as normKernel } from "../kernels";
import {
  type AnyArray,
  type Call,
  checkShape,
  type Dense,
  fail,
  floating,
  type Operand,
  productShape,
  promote,
  type Result,
  type Scalar,
  sameShape,
  showList,
  summable,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { kronStandard, padShape } from "../standard/kron";
import { matmulStandard } from "../standard/matmul";
import { timesSelection } from "../standard/matmul-selection";
import { intersect } from "../standard/sample";
import { hasZeros, isThin, storedValues } from "../standard/structure";

/**
 * The matrix product, as in NumPy: a vector acts as a row on the left and a column on the right, and leading
 * axes are stacks of matrices, which broadcast. Two vectors give a number, as `dot` does. Only stored entries
 * take part, so a structural zero gives 0 even beside NaN.
 * @example
 * toArray(matmul(dense([[1, 2], [3, 4]]), dense([1, 1]))); // => [3, 7]
 * matmul(rand([3, 4]), rand([5, 2])); // throws "matmul: inner sizes differ, [3, 4] × [5, 2]"
 */
export function matmul<A extends AnyArray, B extends AnyArray>(a: A, b: B): Result<A | B>;
export function matmul<Out extends AnyArray>(a: AnyArray, b: AnyArray, out: Out): Out;
export function matmul(left: AnyArray, right: AnyArray, out?: AnyArray): Operand {
  const verb = "matmul";
  const a = operand(verb, left);
  const b = operand(verb, right);
  const shape = productShape(verb, a.shape, b.shape);
  if (shape.length === 0 && out === undefined) return dot(a, b);
  const args: VerbArgs["matmul"] = [a, b];
  const dtype = summable(promote(a.dtype, b.dtype));
  const fallback = matmulStandard;
  return dispatch({ verb, run: matmul, args, operands: args, shape, dtype, fallback, timesSelection }, out);
}

/**
 * The Kronecker product, at any rank. A thin operand gives a sparse result, and two of one square kind keep it.
 * @example
 * toArray(kron(dense([1, 10]), dense([1, 2]))); // => [1, 2, 10, 20]
 */
export function kron<A extends AnyArray, B extends AnyArray>(a: A, b: B): Result<A | B>;
export function kron(left: AnyArray, right: AnyArray): Operand {
  const verb = "kron";
  const args: VerbArgs["kron"] = [operand(verb, left), operand(verb, right)];
  const [a, b] = args;
  const rank = Math.max(a.shape.length, b.shape.length);
  const inner = padShape(b.shape, rank);
  const shape = checkShape(
    verb,
    padShape(a.shape, rank).map((length, axis) => length * inner[axis]),
  );
  const dtype = promote(a.dtype, b.dtype);
  return dispatch({ verb, run: kron, args, operands: args, shape, dtype, fallback: kronStandard });
}

/**
 * The sum of the elementwise product of two arrays of one shape, at the cost of the one that stores less.
 * @example
 * dot(dense([1, 2, 3]), dense([4, 5, 6])); // => 32
 */
export function dot<A extends Operand, B extends Operand>(a: A, b: B): Scalar<A | B>;
export function dot(left: Operand, right: Operand): Operand {
  const verb = "dot";
  const a = operand(verb, left);
  const b = operand(verb, right);
  if (!sameShape(a.shape, b.shape))
    fail("shape", verb, `shapes differ, ${showList(a.shape)} and ${showList(b.shape)}`);
  const args: VerbArgs["dot"] = [a, b];
  const dtype = summable(promote(a.dtype, b.dtype));
  return dispatchScalar({ verb, run: dot, args, operands: args, shape: [], dtype, fallback: dotStandard });
}

function dotStandard([left, right]: VerbArgs["dot"], call: Call<"dot">): Operand {
  const { verb, dtype } = call;
  const a = toStandard(verb, left);
  const b = toStandard(verb, right);
  if (a.kind === "diagonal" && b.kind === "diagonal") return dot(a.values, b.values);
  if (!isThin(a) && !isThin(b)) {
    const total = dotKernel(elementsIn(verb, a, dtype), elementsIn(verb, b, dtype));
    // A triangle's zeros can only spoil the sum by making it NaN.
    if (!Number.isNaN(total) || !(hasZeros(a) || hasZeros(b))) return total;
  }
  if (a.kind === "dense" && b.kind === "sparse") return dotStandard([b, a], call);
  if (a.kind === "sparse" && b.kind === "dense" && a.dtype === b.dtype && dtype !== "int32") {
    const { positions, values } = a;
    let total = 0;
    for (let i = 0; i < values.length; i++) total += values[i] * b.data[positions[i]];
    return total;
  }
  const [, x, y] = intersect(verb, a, b, a.shape);
  return dot(x, y);
}

/**
 * The square root of the sum of squares of all the elements. It neither overflows nor underflows on the way.
 * @example
 * norm(dense([3e-200, 4e-200])); // => 5e-200
 */
export function norm<X extends Operand>(x: X): Scalar<X>;
export function norm(given: Operand): Operand {
  const verb = "norm";
  const args: [AnyArray] = [operand(verb, given)];
  const dtype = floating(args[0].dtype);
  return dispatchScalar({ verb, run: norm, args, operands: args, shape: [], dtype, fallback: normStandard });
}

function normStandard([array]: [AnyArray]): Operand {
  const x = toStandard("norm", array);
  return x.kind === "diagonal" ? norm(x.values) : normKernel((storedValues(x) as Dense).data);
}
