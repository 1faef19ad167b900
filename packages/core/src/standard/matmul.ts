// Products of standard kinds: brings every rank to two matrices, then picks a routine by their classes.

import { allFinite, batchedProduct } from "../kernels";
import {
  type Call,
  checkShape,
  type Dense,
  entriesOf,
  type HostArray,
  hasStructuralZeros,
  isSparseEnough,
  makeDense,
  makeSquare,
  type Shape,
  type StandardArray,
  sizeOf,
  sparseFromEntries,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { integerProduct } from "./integers";
import { reshapeStandard, transposeStandard } from "./layout";
import { diagonalProduct } from "./matmul-diagonal";
import { fullProduct, type ProductCall } from "./matmul-full";
import { oneHotProduct } from "./matmul-selection";
import { sparseTimesSparse } from "./matmul-sparse";
import { fullTimesSparse, sparseTimesFull, sparseTimesRows } from "./matmul-sparse-full";
import { broadcastEntries, restride, steps, stridesOf } from "./positions";
import { onCommonRows } from "./row-blocks";
import { isSparse, isTriangular, storedCount, storedValues } from "./structure";

export function matmulStandard(
  [left, right]: VerbArgs["matmul"],
  _: unknown,
  call: Call<"matmul">,
): HostArray {
  const { verb, shape } = call;
  const selected = oneHotProduct(left, right, call);
  if (selected) return selected;
  const a = toStandard(verb, left);
  const b = toStandard(verb, right);
  const k = a.shape[a.shape.length - 1];
  if (call.dtype === "int32") {
    const wide = { ...call, dtype: "float64", out: undefined } as const;
    return integerProduct(verb, a, b, k, (x, y) => matmulStandard([x, y], [], wide));
  }
  if (b.shape.length <= 2 && !hasStructuralZeros(a) && !hasStructuralZeros(b)) return fullProduct(a, b, call);
  if (a.shape.length === 2 && b.shape.length === 2) return matrixProduct(a, b, call);
  const byRows = a.shape.length > 2 && b.shape.length > 2 && onCommonRows([a, b], shape, call.run);
  if (byRows) return byRows;
  const result =
    b.shape.length > 2
      ? stackProduct(a.shape.length === 1 ? reshapeStandard(verb, a, [1, k]) : a, b, call)
      : matrixProduct(
          reshapeStandard(verb, a, [sizeOf(a.shape, 0, a.shape.length - 1), k]),
          reshapeStandard(verb, b, [k, b.shape[1] ?? 1]),
          call,
        );
  return result.shape === shape ? result : reshapeStandard(verb, result, shape);
}

function matrixProduct(a: StandardArray, b: StandardArray, call: ProductCall): HostArray {
  const { verb, dtype } = call;
  if (!hasStructuralZeros(a) && !hasStructuralZeros(b)) return fullProduct(a, b, call);
  if (a.kind === "diagonal" || b.kind === "diagonal") return diagonalProduct(a, b, dtype);
  if (isTriangular(a) || isTriangular(b)) {
    const [x, y] = [withoutTriangle(verb, a, b), withoutTriangle(verb, b, a)];
    const result =
      hasStructuralZeros(x) || hasStructuralZeros(y) ? matrixProduct(x, y, call) : fullProduct(a, b, call);
    if (isSparse(a) || isSparse(b)) return result;
    const whole =
      result.kind === "dense"
        ? (result as Dense)
        : makeDense(dtype, result.shape, elementsIn(verb, result, dtype));
    return a.kind === b.kind && isTriangular(a) && !call.out && whole.shape.length === 2
      ? makeSquare(a.kind, whole)
      : whole;
  }
  if (!isSparse(b)) return sparseTimesFull(verb, a, b, dtype, call.out as Dense | undefined);
  if (!isSparse(a)) return fullTimesSparse(a, b, call);
  return (
    (b.kind === "rowSparse" && sparseTimesRows(verb, a, b, dtype)) || sparseTimesSparse(verb, a, b, dtype)
  );
}

/** A triangle may multiply as a whole square unless its zeros would meet a NaN or an infinity. */
function withoutTriangle(verb: string, x: StandardArray, other: StandardArray): StandardArray {
  if (!isTriangular(x)) return x;
  return allFinite((storedValues(other) as Dense).data) ? (storedValues(x) as Dense) : entriesOf(verb, x);
}

/** For each matrix of a stack with leading axes `batch`, the matrix of `x` that broadcasts to it. */
function itemsOf(verb: string, x: StandardArray, batch: Shape): Int32Array {
  return new Int32Array(
    restride(steps(verb, sizeOf(batch), 1), batch, stridesOf(x.shape.slice(0, -2), batch)),
  );
}

function stackProduct(a: StandardArray, b: StandardArray, call: ProductCall): HostArray {
  const { verb, dtype } = call;
  const [m, k] = a.shape.slice(-2);
  const n = b.shape[b.shape.length - 1];
  const batch = call.shape.slice(0, Math.max(a.shape.length, b.shape.length) - 2);
  if (!hasStructuralZeros(a) && !hasStructuralZeros(b)) {
    const result = resultFor(call);
    if (result.data.length === 0) return result;
    const [x, y] = [elementsIn(verb, a, dtype), elementsIn(verb, b, dtype)];
    batchedProduct(result.data, x, y, m, n, k, itemsOf(verb, a, batch), itemsOf(verb, b, batch));
    return result;
  }
  const inner = { verb, dtype, out: undefined };
  if (hasStructuralZeros(a) && sizeOf(a.shape) === m * k && (hasStructuralZeros(b) || storedCount(a) >= k)) {
    return matrixTimesStack(reshapeStandard(verb, a, [m, k]), b, call);
  }
  if (!hasStructuralZeros(a)) {
    const swap = (x: HostArray) => {
      const rank = x.shape.length;
      return transposeStandard(verb, x, [...x.shape.slice(2).keys(), rank - 1, rank - 2]);
    };
    const shape = [...batch, n, m];
    return swap(reshapeStandard(verb, stackProduct(swap(b), swap(a), { ...inner, shape }), shape));
  }
  // The stack `a` becomes one sparse matrix, each block over the columns that meet its partner in `b`.
  const stack = [...batch, m, k];
  const blocks = checkShape(verb, [sizeOf(batch) * m, sizeOf(b.shape, 0, b.shape.length - 1)]);
  const partner = stridesOf(b.shape.slice(0, -2), batch);
  const strides = stridesOf(batch).map((stride, axis) => stride * m * blocks[1] + partner[axis] * k);
  const { positions, values } = broadcastEntries(verb, a, stack);
  const wide = sparseFromEntries(
    a.dtype,
    blocks,
    restride(positions, stack, [...strides, blocks[1], 1]),
    values,
  );
  return matrixProduct(wide, reshapeStandard(verb, b, [blocks[1], n]), { ...inner, shape: [blocks[0], n] });
}

/** One matrix times each of a stack is one product, with the matrices of the stack side by side. */
function matrixTimesStack(a: StandardArray, b: StandardArray, { verb, dtype }: ProductCall): HostArray {
  const [m, k] = a.shape;
  const [count, n] = [sizeOf(b.shape, 0, b.shape.length - 2), b.shape[b.shape.length - 1]];
  const swap = (x: HostArray, from: Shape) =>
    transposeStandard(verb, reshapeStandard(verb, x, from), [1, 0, 2]);
  const shape = [m, count * n];
  const table = reshapeStandard(verb, swap(b, [count, k, n]), [k, count * n]);
  const wide = toStandard(verb, matrixProduct(a, table, { verb, dtype, shape, out: undefined }));
  const fills = !hasStructuralZeros(b) && !isSparseEnough(storedCount(wide), sizeOf(shape));
  return swap(fills ? makeDense(dtype, shape, elementsIn(verb, wide, dtype)) : wide, [m, count, n]);
}
