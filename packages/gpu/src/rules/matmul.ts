import {
  type AnyArray,
  type DType,
  MAX_STORED,
  type Shape,
  SPARSE_SHARE,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { deviceDType, type OnDevice } from "../arrays/base";
import {
  entriesOn,
  hasStructuralZeros,
  hotOf,
  maskOf,
  patternedOf,
  rowsResult,
  storedOf,
  stridedOf,
} from "../arrays/forms";
import { constantOf, Hot } from "../arrays/known";
import { keyTable, Patterned } from "../arrays/patterned";
import { relocate, variantOf } from "../arrays/patterns";
import { Selection } from "../arrays/selection";
import { Flipped, type Stored, type Strided } from "../arrays/stored";
import { copy, elementwise } from "../kernels/elementwise";
import { timesIn } from "../kernels/instructions";
import { gather } from "../kernels/move";
import { product } from "../kernels/product";
import { planSegments, sumSegments } from "../kernels/segments";
import { sumByIndex } from "../kernels/sum-by-index";
import type { Lease } from "../runtime/memory";
import type { Runtime } from "../runtime/runtime";
import { multiply } from "./elementwise";
import { reshaped, transposed } from "./layout";
import { sumOf } from "./reduce";
import { type DeviceRule, zeroProduct } from "./rule";
import { sparseKron, sparseProduct } from "./sparse-products";

const PAIRS_ALWAYS = 2 ** 16;

/** Rows of a matrix by index. A transposed one is read where it lies, so the cost never follows its height. */
function rowsOf(x: Strided, indices: Lease, count: number): Strided {
  return x instanceof Flipped
    ? new Flipped(gather(x.parent, indices, count, 1))
    : gather(x, indices, count, 0);
}

function hotTimes(a: Hot | Selection, b: Strided, dtype: DType): OnDevice {
  if (a.axis === 1) {
    const rows = rowsOf(b, a instanceof Hot ? a.indexTable : a.buffer, a.shape[0]);
    return rows.dtype === dtype ? rows : copy(rows, dtype);
  }
  if (a instanceof Selection) return sumByIndex(storedOf(a.gpu, b), a.classes, a.shape[0], dtype);
  const segments = a.derived.get("segments", () => planSegments(a.gpu, a.indices));
  return rowsResult([a.shape[0], b.shape[1]], segments.keys, sumSegments(segments, b, dtype));
}

/** With a `mask`, only the elements of `b` that it marks are multiplied. */
function entriesTimes(a: Patterned, b: Strided, dtype: DType, mask?: Stored): OnDevice {
  const { keys, derived } = a.pattern;
  const segments = derived.get("segments", () => {
    const [rows, columns] = [new Int32Array(keys.length), new Int32Array(keys.length)];
    for (let i = 0, inner = a.shape[1]; i < keys.length; i++) {
      rows[i] = Math.floor(keys[i] / inner);
      columns[i] = keys[i] - rows[i] * inner;
    }
    return planSegments(a.gpu, rows, columns);
  });
  const sums = sumSegments(segments, b, dtype, { weights: a.values, mask });
  return rowsResult([a.shape[0], b.shape[1]], segments.keys, sums);
}

/** The product of a matrix with structural zeros and any other, which is made dense. Only entries are multiplied. */
function sparseTimes(gpu: Runtime, a: AnyArray, right: AnyArray, dtype: DType): OnDevice {
  if (a.shape[0] > MAX_STORED) gpu.refuse("limit", `the indices of ${a.shape[0]} rows do not fit int32`);
  if (a instanceof Hot || a instanceof Selection) return hotTimes(a, stridedOf(gpu, right), dtype);
  if (hasStructuralZeros(right))
    return entriesTimes(entriesOn(gpu, a), storedOf(gpu, right), dtype, maskOf(gpu, right));
  const b = stridedOf(gpu, right);
  if (a instanceof Flipped) {
    const { blocks, pattern } = a.parent as Patterned;
    return product(new Flipped(blocks), rowsOf(b, keyTable(pattern), blocks.shape[0]), dtype);
  }
  const x = patternedOf(gpu, a);
  if (x.kind !== "rowSparse") return entriesTimes(x, b, dtype);
  return rowsResult([a.shape[0], b.shape[1]], x.pattern.keys as Int32Array, product(x.blocks, b, dtype));
}

function flipped(gpu: Runtime, x: AnyArray): OnDevice {
  if (!(x instanceof Hot)) return transposed(gpu, x);
  return x.viewedAs({ ...x.host, shape: x.shape.toReversed(), axis: 1 - x.axis });
}

function timesSparse(gpu: Runtime, a: AnyArray, b: AnyArray, dtype: DType): OnDevice {
  const result = flipped(gpu, sparseTimes(gpu, flipped(gpu, b), flipped(gpu, a), dtype));
  return hasStructuralZeros(result) ? result : storedOf(gpu, result);
}

/** A constant matrix times any other has the other's sums along `axis` in every row or column. */
function constantTimes(
  gpu: Runtime,
  value: number,
  x: AnyArray,
  axis: number,
  shape: Shape,
  dtype: DType,
): Stored {
  const sums = storedOf(gpu, sumOf(gpu, x, axis, dtype));
  return elementwise(gpu, timesIn(dtype), [sums.reshaped(shape.with(axis, 1)), value], shape, dtype);
}

function matrixProduct(gpu: Runtime, a: AnyArray, b: AnyArray, dtype: DType): OnDevice {
  if (a instanceof Selection) return sparseTimes(gpu, a, b, dtype);
  if (b instanceof Selection) return timesSparse(gpu, a, b, dtype);
  const shape = [a.shape[0], b.shape[1]];
  // Beside structural zeros the result may be small, and is only made dense to spare a larger constant.
  const summarises = (x: AnyArray, other: AnyArray) =>
    Number.isFinite(constantOf(x)) && !(hasStructuralZeros(other) && sizeOf(shape) > sizeOf(x.shape));
  if (summarises(a, b)) return constantTimes(gpu, constantOf(a) as number, b, 0, shape, dtype);
  if (summarises(b, a)) return constantTimes(gpu, constantOf(b) as number, a, 1, shape, dtype);
  const bothSparse = hasStructuralZeros(a) && hasStructuralZeros(b);
  if (bothSparse) {
    // Past about this many pairs, it is cheaper to make the smaller operand dense.
    const most = PAIRS_ALWAYS + Math.min(sizeOf(a.shape), sizeOf(b.shape)) + sizeOf(shape) * SPARSE_SHARE;
    const result = sparseProduct(entriesOn(gpu, a), entriesOn(gpu, b), dtype, most);
    if (result) return result;
  }
  if (hasStructuralZeros(a) && !(bothSparse && sizeOf(a.shape) < sizeOf(b.shape))) {
    return sparseTimes(gpu, a, b, dtype);
  }
  if (hasStructuralZeros(b)) return timesSparse(gpu, a, b, dtype);
  return product(stridedOf(gpu, a), stridedOf(gpu, b), dtype);
}

/** `x` as a matrix of `shape`. A one-hot array stays one if its class axis is whole, and a constant stays lazy. */
function asMatrix(gpu: Runtime, x: AnyArray, shape: Shape, vectorAxis: number): AnyArray {
  const rank = x.shape.length;
  const hot = hotOf(gpu, x);
  if (rank === 2) return hot ?? x;
  if (hot?.axis === rank - 1) return hot.viewedAs({ ...hot.host, shape, axis: rank === 1 ? vectorAxis : 1 });
  return constantOf(x) === undefined ? reshaped(gpu, x, shape) : { ...x, shape };
}

/** A stack of matrices, `[items, rows, inner]`, as the blocks on the diagonal of one matrix. */
function blockDiagonal(gpu: Runtime, x: AnyArray, [items, rows, inner]: Shape): AnyArray {
  const shape = [items * rows, items * inner];
  if (items === 1) return reshaped(gpu, x, shape);
  if (sizeOf(shape) > Number.MAX_SAFE_INTEGER) gpu.refuse("limit", "the stack has too many positions");
  const entries = entriesOn(gpu, x);
  const strides = [rows * items * inner + inner, items * inner, 1];
  const pattern = entries.pattern.derived.get(`blocks ${items} ${inner}`, () =>
    variantOf(entries, "sparse", shape, relocate(entries.pattern.keys, [items, rows, inner], strides)),
  );
  return new Patterned(pattern, entries.values);
}

/**
 * The product of stacks of one rank, where `a` has structural zeros, as one product of matrices. The axes along
 * which only `a` varies join its rows, those of `b` join its columns, and those of both make a block diagonal.
 */
function sparseStackTimes(gpu: Runtime, a: AnyArray, b: AnyArray, dtype: DType): OnDevice {
  const [down, across] = [a.shape.length - 2, a.shape.length - 1];
  const axes = [...Array(down).keys()];
  const shared = axes.filter((axis) => a.shape[axis] === b.shape[axis]);
  const ofA = axes.filter((axis) => a.shape[axis] !== 1 && b.shape[axis] === 1);
  const ofB = axes.filter((axis) => a.shape[axis] === 1 && b.shape[axis] !== 1);
  const lengths = (x: AnyArray, some: number[]) => some.map((axis) => x.shape[axis]);
  const [items, rows] = [lengths(a, shared), lengths(a, [...ofA, down])];
  const columns = lengths(b, [...ofB, across]);
  const inner = a.shape[across];
  const left = transposed(gpu, a, [...shared, ...ofA, ...ofB, down, across]);
  const right = transposed(gpu, b, [...shared, ...ofA, down, ...ofB, across]);
  const result = matrixProduct(
    gpu,
    blockDiagonal(gpu, left, [sizeOf(items), sizeOf(rows), inner]),
    reshaped(gpu, right, [sizeOf(items) * inner, sizeOf(columns)]),
    dtype,
  );
  const order = [...shared, ...ofA, down, ...ofB, across];
  const back = order.map((_, axis) => order.indexOf(axis));
  return transposed(gpu, reshaped(gpu, result, [...items, ...rows, ...columns]), back);
}

function stackProduct(gpu: Runtime, a: AnyArray, b: AnyArray, batch: Shape, dtype: DType): OnDevice {
  if (!hasStructuralZeros(a) && !hasStructuralZeros(b))
    return product(stridedOf(gpu, a), stridedOf(gpu, b), dtype, batch);
  const rank = batch.length + 2;
  const [x, y] = [a, b].map((z) => reshaped(gpu, z, [...Array(rank - z.shape.length).fill(1), ...z.shape]));
  if (hasStructuralZeros(a)) return sparseStackTimes(gpu, x, y, dtype);
  const mirror = (z: AnyArray) => transposed(gpu, z, [...batch.keys(), rank - 1, rank - 2]);
  return mirror(sparseStackTimes(gpu, mirror(y), mirror(x), dtype));
}

export const matmul: DeviceRule<"matmul"> = (gpu, [a, b], call) => {
  const zeros = zeroProduct(gpu, [a, b], call);
  if (zeros) return zeros;
  const dtype = deviceDType(call.dtype);
  const inner = a.shape[a.shape.length - 1];
  const isStack = (x: AnyArray) =>
    x instanceof Selection && x.shape.length > 2 && x.axis < x.shape.length - 1;
  if (isStack(a) || (b.shape.length > 2 && (a instanceof Selection || b instanceof Selection)))
    gpu.refuse("device", "cannot multiply stacks by a one-hot array of GPU indices; use take or scatterAdd");
  if (b.shape.length > 2) {
    const left = a.shape.length === 1 ? reshaped(gpu, a, [1, inner]) : a;
    const batch = call.shape.slice(0, a.shape.length === 1 ? -1 : -2);
    return reshaped(gpu, stackProduct(gpu, left, b, batch, dtype), call.shape);
  }
  const left = asMatrix(gpu, a, [sizeOf(a.shape, 0, a.shape.length - 1), inner], 1);
  const right = asMatrix(gpu, b, [inner, b.shape[1] ?? 1], 0);
  const result = reshaped(gpu, matrixProduct(gpu, left, right, dtype), call.shape);
  return result.shape.length > 0 && hasStructuralZeros(result) ? result : storedOf(gpu, result);
};

/** With their axes interleaved, the Kronecker product is a broadcast one. */
export const kron: DeviceRule<"kron"> = (gpu, [a, b], { shape, dtype }) => {
  if (hasStructuralZeros(a) && hasStructuralZeros(b))
    return sparseKron(entriesOn(gpu, a), entriesOn(gpu, b), shape, dtype);
  const lengthOf = (x: AnyArray, axis: number) => x.shape[axis - shape.length + x.shape.length] ?? 1;
  const outer = shape.flatMap((_, axis) => [lengthOf(a, axis), 1]);
  const inner = shape.flatMap((_, axis) => [1, lengthOf(b, axis)]);
  const target = { shape: outer.map((length, axis) => length * inner[axis]), dtype };
  return reshaped(gpu, multiply(gpu, reshaped(gpu, a, outer), reshaped(gpu, b, inner), target), shape);
};
