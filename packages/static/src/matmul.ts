import { integerDot, productShape, type Shape, summable } from "@structured-arrays/core/protocol";
import { apply } from "./apply";
import { refuseExtra } from "./arguments";
import { allocate, allocateLike, type StaticArray } from "./array";
import { Kernel } from "./batch/kernel";
import { broadcastPosition } from "./broadcast";
import { roundToFloat32 } from "./data";
import type { Operation } from "./operation";
import { product } from "./product";
import type { BatchArguments, StartingWith } from "./shapes";
import { columnsOf, isFloat32, productTag, rowsOf, transposedTag } from "./tag";
import type { Batch, SArray, SMatrix, SVector } from "./types";
import * as unrolled from "./unrolled/products.gen";

/** Any ranks and dtypes: leading axes broadcast. */
function multiplyItems(out: StaticArray, a: StaticArray, b: StaticArray): void {
  const m = a.shape.length > 1 ? a.shape[a.shape.length - 2] : 1;
  const k = a.shape[a.shape.length - 1];
  const n = b.shape.length > 1 ? b.shape[b.shape.length - 1] : 1;
  const isInteger = out.dtype === "int32";
  const rank = Math.max(a.shape.length, b.shape.length);
  if (rank < 3 && !isInteger) {
    product(out.data, a.data, b.data, m, k, n);
    return;
  }
  // Copies, as `out` may be an operand.
  const x = a.data.slice();
  const y = b.data.slice();
  const stack = out.shape.slice(0, Math.max(0, rank - 2));
  for (let item = 0, to = 0; to < out.data.length; item++) {
    const xStart = broadcastPosition(item, stack, a.shape.slice(0, -2)) * m * k;
    const yStart = broadcastPosition(item, stack, b.shape.slice(0, -2)) * k * n;
    for (let i = 0; i < m; i++) {
      for (let j = 0; j < n; j++) {
        let total = 0;
        if (isInteger) total = integerDot(x, y, k, xStart + i * k, yStart + j, n);
        else for (let p = 0; p < k; p++) total += x[xStart + i * k + p] * y[yStart + p * n + j];
        out.data[to++] = total;
      }
    }
  }
}

const MATMUL: Operation = {
  shape: productShape,
  dtype: summable,
  run: multiplyItems,
  traced: (a, b, { verbs }) => verbs.matmul(a, b),
  kernel: Kernel.Product,
  reduces: true,
};

/** All that `matmul` leaves. It is one function, too long to inline, so that `matmul` never grows by it. */
function multiply(a: StaticArray, b: StaticArray, given?: StaticArray, extra?: unknown): unknown {
  if (extra !== undefined) refuseExtra("matmul", extra);
  const left = a?.tag ?? 0;
  const right = b?.tag ?? 0;
  // A row vector times a matrix has the shape of that matrix's transpose times the vector.
  const isRow = columnsOf(left) === 0;
  const tag = isRow ? productTag(transposedTag(right), left) : productTag(left, right);
  if (!rowsOf(tag) || (given !== undefined && given?.tag !== tag))
    return apply("matmul", MATMUL, a, b, given);
  const m = rowsOf(tag);
  const n = columnsOf(tag);
  const out = given ?? (tag === right ? allocateLike(b) : allocate("matmul", b.dtype, n ? [m, n] : [m]));
  const x = a.data;
  const y = b.data;
  const z = out.data;
  const key = tag === right ? tag : 0;
  if (key === 0x04_00_64) unrolled.transform4(z, x, y);
  else if (key === 0x04_04_64) unrolled.product4(z, x, y);
  else if (key === 0x03_00_64) unrolled.transform3(z, x, y);
  else if (key === 0x03_03_64) unrolled.product3(z, x, y);
  else if (key === 0x02_00_64) unrolled.transform2(z, x, y);
  else if (key === 0x02_02_64) unrolled.product2(z, x, y);
  else if (key === 0x04_00_32) unrolled.transform4Rounded(z, x, y);
  else if (key === 0x04_04_32) unrolled.product4Rounded(z, x, y);
  else if (key === 0x03_00_32) unrolled.transform3Rounded(z, x, y);
  else if (key === 0x03_03_32) unrolled.product3Rounded(z, x, y);
  else if (key === 0x02_00_32) unrolled.transform2Rounded(z, x, y);
  else if (key === 0x02_02_32) unrolled.product2Rounded(z, x, y);
  else {
    product(z, x, y, isRow ? 1 : m, rowsOf(right), columnsOf(right) || 1);
    if (isFloat32(tag)) roundToFloat32(z);
  }
  return out;
}

type N = number;

/**
 * The matrix product, as in NumPy: a vector is a row on the left and a column on the right. With a batch it
 * works item by item, and a static operand serves every item. `out` may be an operand.
 * @example
 * matmul(smatrix([[1, 2], [3, 4]]), svector([1, 1])).data; // => [3, 7]
 */
export function matmul<R extends N, K extends N, L extends N, C extends N>(
  a: SMatrix<R, K>,
  b: StartingWith<K, [L, C]>,
  out?: SMatrix<NoInfer<R>, NoInfer<C>>,
): SMatrix<R, C>;
export function matmul<R extends N, K extends N, L extends N>(
  a: SMatrix<R, K>,
  b: StartingWith<K, [L]>,
  out?: SVector<NoInfer<R>>,
): SVector<R>;
export function matmul<K extends N, L extends N, C extends N>(
  a: SVector<K>,
  b: StartingWith<K, [L, C]>,
  out?: SVector<NoInfer<C>>,
): SVector<C>;
export function matmul<K extends N, L extends N>(a: SVector<K>, b: StartingWith<K, [L]>): number;
export function matmul<A extends Shape, B extends Shape>(
  a: SArray<A>,
  b: SArray<B> & (A["length"] | B["length"] extends 0 | 1 | 2 ? never : unknown),
  out?: SArray,
): SArray;
export function matmul<K extends N, C extends N>(
  ...args: BatchArguments<[K], [NoInfer<K>, C], [C]>
): Batch<[C]>;
export function matmul<R extends N, K extends N>(
  ...args: BatchArguments<[R, K], [NoInfer<K>], [R]>
): Batch<[R]>;
export function matmul<R extends N, K extends N, C extends N>(
  ...args: BatchArguments<[R, K], [NoInfer<K>, C], [R, C]>
): Batch<[R, C]>;
export function matmul(first: unknown, second: unknown, given?: unknown, extra?: unknown): unknown {
  const a = first as StaticArray;
  const b = second as StaticArray;
  const out = given as StaticArray;
  // The commonest calls; tag.ts says why they are here.
  if (extra === undefined && a && b && out) {
    const { tag, data: y } = b;
    const { tag: left, data: x } = a;
    const z = out.data;
    if (out.tag === tag) {
      const square = left === tag && tag;
      if (square === 0x03_03_64) unrolled.product3(z, x, y);
      else if (square === 0x04_04_64) unrolled.product4(z, x, y);
      else if (square === 0x03_03_32) unrolled.product3Rounded(z, x, y);
      else if (square === 0x04_04_32) unrolled.product4Rounded(z, x, y);
      else if (tag === 0x03_00_64 && left === 0x03_03_64) unrolled.transform3(z, x, y);
      else multiply(a, b, out);
      return out;
    }
  }
  return multiply(a, b, out, extra);
}
