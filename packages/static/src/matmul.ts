import { productShape, type Shape, summable } from "@structured-arrays/core/protocol";
import { apply, type Operation } from "./apply";
import { allocate, allocateLike, type StaticArray } from "./array";
import { Kernel } from "./batch/kernel";
import { broadcastPosition } from "./broadcast";
import { roundToFloat32 } from "./data";
import { product, unrolledProduct } from "./product";
import type { BatchArguments, StartingWith } from "./shapes";
import { columnsOf, isFloat32, productTag, rowsOf, squareTag } from "./tag";
import type { Batch, SArray, SMatrix, SVector } from "./types";
import { product3 } from "./unrolled/products.gen";

/** Any ranks and dtypes: leading axes broadcast, and integers wrap unless the result is a number. */
function multiplyItems(out: StaticArray, a: StaticArray, b: StaticArray): void {
  const m = a.shape.at(-2) ?? 1;
  const k = a.shape.at(-1) as number;
  const n = b.shape.length > 1 ? (b.shape.at(-1) as number) : 1;
  const wraps = out.dtype === "int32" && out.shape.length > 0;
  const rank = Math.max(a.shape.length, b.shape.length);
  if (rank < 3 && !wraps) return product(out.data, a.data, b.data, m, k, n);
  const [x, y] = [a.data.slice(), b.data.slice()];
  const stack = out.shape.slice(0, Math.max(0, rank - 2));
  for (let item = 0, to = 0; to < out.data.length; item++) {
    const xStart = broadcastPosition(item, stack, a.shape.slice(0, -2)) * m * k;
    const yStart = broadcastPosition(item, stack, b.shape.slice(0, -2)) * k * n;
    for (let i = 0; i < m; i++) {
      for (let j = 0; j < n; j++) {
        let total = 0;
        for (let p = 0; p < k; p++) {
          const u = x[xStart + i * k + p];
          const v = y[yStart + p * n + j];
          total = wraps ? (total + Math.imul(u, v)) | 0 : total + u * v;
        }
        out.data[to++] = total;
      }
    }
  }
}

const MATMUL: Operation = {
  shape: productShape,
  dtype: summable,
  run: multiplyItems,
  kernel: Kernel.Product,
  reduces: true,
};

function multiply(a: StaticArray, b: StaticArray, given?: StaticArray): unknown {
  const left = a?.tag ?? 0;
  const right = b?.tag ?? 0;
  const tag = productTag(left, right);
  if (!tag || (given !== undefined && given?.tag !== tag)) return apply("matmul", MATMUL, a, b, given);
  const out =
    given ??
    (tag === right
      ? allocateLike(b)
      : allocate("matmul", a.dtype, columnsOf(tag) ? [rowsOf(tag), columnsOf(tag)] : [rowsOf(tag)]));
  const fits = tag === right;
  if (fits && unrolledProduct(out.data, a.data, b.data, tag)) return out;
  // A float32 product with no kernel of its own takes the float64 one, and is then rounded.
  if (!(fits && unrolledProduct(out.data, a.data, b.data, (tag & ~0xff) | 0x64))) {
    product(out.data, a.data, b.data, rowsOf(left), rowsOf(right), columnsOf(right) || 1);
  }
  if (isFloat32(tag)) roundToFloat32(out.data);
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
export function matmul(left: unknown, right: unknown, given?: unknown): unknown {
  const a = left as StaticArray;
  const b = right as StaticArray;
  const out = given as StaticArray;
  // At small sizes a call costs as much as the arithmetic, so this function stays short enough to be inlined.
  // The 3×3 kernel is too long to be inlined along with `unrolledProduct`, so it is called directly.
  const tag = b?.tag;
  if (!tag || out?.tag !== tag) return multiply(a, b, out);
  if (tag === 0x03_03_64 && a?.tag === tag) product3(out.data, a.data, b.data);
  else if (a?.tag !== squareTag(tag) || !unrolledProduct(out.data, a.data, b.data, tag)) multiply(a, b, out);
  return out;
}
