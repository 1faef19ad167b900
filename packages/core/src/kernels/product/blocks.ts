// A product of any size, as blocks that fit the scratch and tasks that fit a core's cache. The blocks depend on the
// shapes alone, and a task sums each element whole, so neither threads nor an operand's place change a result's bits.
import type { Storage } from "../../protocol/dtype";
import { fused, simd } from "../../wasm/product.gen";
import { kernelModule } from "../module";
import { FLOAT32, FLOAT64 } from "../types";
import { type Workspace, withWorkspace } from "../workspace";
import { copyRows, type Matrix, matrixIn, partOf, positionIn } from "./matrix";

/** The exports of assembly/product.ts, which documents them. */
type ProductKernel = "multiply" | "multiplyItems";
export type Work = Workspace<ProductKernel>;
export const productKernels = /* @__PURE__ */ kernelModule<ProductKernel>(fused, simd);

/** A block of this many elements is still in the cache when a kernel reads it. */
export const CACHED_BLOCK = 32768;
/** The most elements of one operand, or of a result, that the scratch holds at a time. */
export const MAX_BLOCK = 1048576;
export const MAX_TASK_ROWS = 256;
export const MAX_TASK_BYTES = 1024;
/** The scratch in which one thread packs its operands, as in assembly/product.ts. */
export const PANEL_BYTES = 917504;
const MIN_TASK_SIDE = 32;
/** Enough that no thread waits long for the last. */
const TASKS_PER_THREAD = 8;

/** About how many nanoseconds this many multiply-adds take, in floats of `size` bytes. */
export const costOf = (multiplyAdds: number, size: number): number => (multiplyAdds * size) / 120;

/** The heap as floats of `size` bytes. */
export const floatsOf = (work: Work, size: number): Storage =>
  work.heap.views[size === 4 ? FLOAT32 : FLOAT64];

/** What a call does with a matrix. */
type Use = "read" | "write" | "update";

/** `x[rows, columns]` in the heap, as floats of `size` bytes: itself if it lives there, and otherwise a copy. */
function place(work: Work, size: number, use: Use, x: Matrix, rows: number, columns: number): Matrix {
  const memory = floatsOf(work, size);
  if (x.data === memory) return x;
  const [height, width] = x.transposed ? [columns, rows] : [rows, columns];
  // The kernels take a single column to be contiguous.
  const address =
    (width > 1 || x.stride === 1) && x.data.BYTES_PER_ELEMENT === size && work.addressOf(x.data, x.at);
  if (address) return matrixIn(memory, address / size, x.stride, x.transposed);
  // In shared memory each row is aligned as its original is, which copies fastest.
  const skews = work.heap.kind === "shared" && size === 4 && width > 1;
  const stride = width + (skews ? (x.stride - width) & 1 : 0);
  const length = height * stride;
  const at = (skews ? work.reserveFor(x.data, x.at, length) : work.reserve(length * size)) / size;
  if (use !== "write") copyRows(memory, at, stride, x.data, x.at, x.stride, height, width);
  if (use !== "read")
    work.afterwards(() => copyRows(x.data, x.at, x.stride, memory, at, stride, height, width));
  return matrixIn(memory, at, stride, x.transposed);
}

/** The rows and columns of a task. On threads, tasks are small enough that each thread has several. */
function taskSides(size: number, m: number, n: number, aTransposed: boolean, threads: number): number[] {
  const wanted = threads > 1 ? threads * TASKS_PER_THREAD : 1;
  let rows = MAX_TASK_ROWS;
  let columns = MAX_TASK_BYTES / size;
  while (Math.ceil(m / rows) * Math.ceil(n / columns) < wanted && rows > MIN_TASK_SIDE) {
    // Each task packs its part of `b`, but of `a` only if that is transposed.
    if (columns > MIN_TASK_SIDE && columns >= (aTransposed ? rows : rows / 4)) columns /= 2;
    else rows /= 2;
  }
  return [rows, columns];
}

/** The sides `[m, n, k]` of the blocks of a product. */
function blockSides(m: number, n: number, k: number, aTransposed: boolean, bTransposed: boolean): number[] {
  if (m * n * k <= CACHED_BLOCK) return [m, n, k];
  // The shortest side says how often an element is used. If rarely, blocks should stay in the cache.
  const shortest = Math.min(m, n, k);
  const side = Math.min(16 * shortest, 1024);
  const area = Math.min(Math.max(8 * side * side, CACHED_BLOCK), MAX_BLOCK);
  const whole = [m, n, k];
  const sides = [Math.min(m, side), Math.min(n, side), Math.min(k, side)];
  // The rows of the largest matrix lengthen first, so that it is copied in long runs.
  const first = shortest === n ? (aTransposed ? 0 : 2) : shortest === m && bTransposed ? 2 : 1;
  for (let axis = first; axis < first + 3; axis++) {
    const longest = Math.floor(area / Math.max(sides[(axis + 1) % 3], sides[(axis + 2) % 3]));
    sides[axis % 3] = Math.min(whole[axis % 3], longest);
  }
  return sides;
}

/** One block of a product. Bands of rows are copied in and out while the workers compute others. */
function multiplyBlock(
  work: Work,
  size: number,
  panels: number,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
  sign: number,
): void {
  const [rows, columns] = taskSides(size, m, n, a.transposed, work.threads);
  const y = place(work, size, "read", b, k, n);
  // A band of a transposed matrix has short rows, which are slow to copy.
  const left = a.transposed ? place(work, size, "read", a, m, k) : a;
  const multiplyBand = (row: number, height: number) => {
    const x = place(work, size, "read", partOf(left, row, 0), height, k);
    const sums = place(work, size, sign ? "update" : "write", partOf(out, row, 0), height, n);
    for (let column = 0; column < n; column += columns) {
      work.run(
        "multiply",
        size,
        positionIn(sums, 0, column) * size,
        sums.stride * size,
        x.at * size,
        x.stride * size,
        +x.transposed,
        positionIn(y, 0, column) * size,
        y.stride * size,
        +y.transposed,
        height,
        Math.min(columns, n - column),
        k,
        sign,
        n === 1 ? 1 : m === 1 ? 2 : 0,
        panels,
      );
    }
  };
  if (sign) work.willUpdate();
  if (m <= rows) multiplyBand(0, m);
  else work.forEachBlock(m, (n + k + 2) * size, multiplyBand, rows);
}

/**
 * `out[m, n] = a[m, k]·b[k, n]` in floats of `size` bytes, or `+=` or `−=` for a `sign` of ±1. No side is 0,
 * and `out` is not transposed. False where the loops have to do it.
 */
export function multiplyBlocks(
  size: number,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
  sign: number,
): boolean {
  const [rows, columns, depth] = blockSides(m, n, k, a.transposed, b.transposed);
  const needs = { cost: costOf(m * n * k, size), scratchBytes: 3 * MAX_BLOCK * size + 2 * PANEL_BYTES };
  return withWorkspace(productKernels, [out.data, a.data, b.data], needs, (work) => {
    const panels = work.reserve(work.threads * PANEL_BYTES);
    for (let i = 0; i < m; i += rows) {
      for (let j = 0; j < n; j += columns) {
        const height = Math.min(rows, m - i);
        const width = Math.min(columns, n - j);
        work.scope(() => {
          const part = partOf(out, i, j);
          // Sums that several blocks add to stay in the heap meanwhile.
          const sums = k > depth ? place(work, size, sign ? "update" : "write", part, height, width) : part;
          for (let p = 0; p < k; p += depth) {
            const [x, y, terms] = [partOf(a, i, p), partOf(b, p, j), Math.min(depth, k - p)];
            work.scope(() =>
              multiplyBlock(work, size, panels, sums, x, y, height, width, terms, sign || Math.sign(p)),
            );
          }
        });
      }
    }
  });
}
