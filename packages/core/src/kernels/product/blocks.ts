// A product of any size, as blocks that fit the scratch and tasks that fit a core's cache. The blocks depend on the
// shapes alone, and a task sums each element whole, so neither threads nor an operand's place change a result's bits.
import type { Storage } from "../../protocol/dtype";
import { heapOf } from "../heap";
import { FLOAT32, FLOAT64 } from "../types";
import { withWorkspace } from "../workspace";

import {
  costOf,
  isOneTask,
  MAX_TASK_BYTES,
  MAX_TASK_ROWS,
  PANEL_BYTES,
  productKernels,
  reservePanels,
  type Work,
} from "./kernels";
import { copyRows, type Matrix, matrixIn, partOf } from "./matrix";
import { tileFor } from "./tiles";

/** A block of this many elements is still in the cache when a kernel reads it. */
export const CACHED_BLOCK = 32768;
/** The most elements of one operand, or of a result, that the scratch holds at a time. */
const MAX_BLOCK = 1048576;
/** A float32 sum of more terms than this would drift. */
const LONG_SUM = 16384;
/** How many terms a task sums, where tasks share out the terms. */
const TASK_TERMS = 512;
const MIN_TASK_SIDE = 32;
/** Enough that no thread waits long for the last. */
const TASKS_PER_THREAD = 8;

const ONE_TASK = { scratchBytes: 2097152 };

/** Which operand is a vector, as `Vector` in assembly/product.ts has it. */
const vectorOf = (m: number, n: number): number => (n === 1 ? 1 : m === 1 ? 2 : 0);

/** The heap as floats of `size` bytes. */
const floatsOf = (work: Work, size: number): Storage => work.heap.views[size === 4 ? FLOAT32 : FLOAT64];

/** What a call does with a matrix. */
type Use = "read" | "write" | "update";

/** What the blocks of one product have in common. */
interface Plan {
  readonly work: Work;
  /** The bytes of the floats that it runs in. */
  readonly size: number;
  /** The most rows that are copied at a time. */
  readonly band: number;
  /** The last arguments of the kernel. */
  readonly vector: number;
  readonly panels: number;
}

/** Whether the kernels can use `x`, whose stored rows have this `width`, where it is. They take a vector to be contiguous. */
function isInPlace({ work, vector }: Plan, x: Matrix, width: number): boolean {
  const isScattered = vector && width === 1 && x.stride > 1;
  return !isScattered && work.addressOf(x.data) > 0;
}

/** `x[rows, columns]` in the heap: itself if it lives there, and otherwise a copy. */
function place(plan: Plan, use: Use, x: Matrix, rows: number, columns: number): Matrix {
  const { work, size } = plan;
  const memory = floatsOf(work, size);
  if (x.data === memory) return x;
  const height = x.transposed ? columns : rows;
  const width = x.transposed ? rows : columns;
  if (isInPlace(plan, x, width))
    return matrixIn(memory, x.data.byteOffset / size + x.at, x.stride, x.transposed);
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

/** One call of the kernel, on matrices that are in the heap. */
function runTask(
  plan: Plan,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
  sign: number,
): void {
  const { work, size, vector, panels } = plan;
  // biome-ignore format: a line for each matrix
  work.run("multiply", size,
    out.at * size, out.stride * size,
    a.at * size, a.stride * size, +a.transposed,
    b.at * size, b.stride * size, +b.transposed,
    m, n, k, sign, vector, panels);
}

/** One block of a product. Bands of rows are copied in and out while the workers compute others. */
function multiplyBlock(
  plan: Plan,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
  sign: number,
): void {
  const { work, size, band } = plan;
  const [rows, columns] = taskSides(size, m, n, a.transposed, work.threads);
  const y = place(plan, "read", b, k, n);
  // A band of a transposed matrix has short rows, which are slow to copy.
  const left = a.transposed ? place(plan, "read", a, m, k) : a;
  const multiplyBand = (row: number, height: number) => {
    const x = place(plan, "read", partOf(left, row, 0), height, k);
    const sums = place(plan, sign ? "update" : "write", partOf(out, row, 0), height, n);
    for (let column = 0; column < n; column += columns) {
      const width = Math.min(columns, n - column);
      runTask(plan, partOf(sums, 0, column), x, partOf(y, 0, column), height, width, k, sign);
    }
  };
  if (sign) work.willUpdate();
  const height = Math.min(rows, band);
  if (m <= height) multiplyBand(0, m);
  else work.forEachBlock(m, (n + k + 2) * size, multiplyBand, height);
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
  if (!sign && k >= TASKS_PER_THREAD * TASK_TERMS && !vectorOf(m, n) && isOneTask(size, m, n))
    return multiplyByTerms(size, out, a, b, m, n, k);
  if (size === 4 && !sign && k > LONG_SUM) return multiplyInSpans(out, a, b, m, n, k);
  const [band, columns, depth] = blockSides(m, n, k, a.transposed, b.transposed);
  const cost = costOf(size, m * n * k, m * n + m * k + k * n);
  const vector = vectorOf(m, n);
  const tile = vector ? 0 : tileFor(cost);
  // A resident matrix has little scratch, but a product with a vector needs little.
  const matrix = n === 1 ? a : b;
  const staysPut = vector && heapOf(matrix.data)?.kind === "resident";
  const scratchBytes = staysPut
    ? 3 * (band + columns + depth) * size
    : 3 * MAX_BLOCK * size + 2 * PANEL_BYTES;
  const arrays = staysPut ? [matrix.data] : [out.data, a.data, b.data];
  return withWorkspace(productKernels, arrays, { cost, scratchBytes }, (work) => {
    const panels = vector ? 0 : reservePanels(work, tile);
    const plan = { work, size, band, vector, panels };
    // Unless a block's rows have to be in scratch together, they pass through in bands, and may be any number.
    const rows =
      (a.transposed && !isInPlace(plan, a, m)) || (k > depth && !isInPlace(plan, out, n)) ? band : m;
    for (let i = 0; i < m; i += rows) {
      for (let j = 0; j < n; j += columns) {
        const height = Math.min(rows, m - i);
        const width = Math.min(columns, n - j);
        work.scope(() => {
          const part = partOf(out, i, j);
          if (k <= depth)
            return multiplyBlock(plan, part, partOf(a, i, 0), partOf(b, 0, j), height, width, k, sign);
          // Sums that several blocks add to stay in the heap meanwhile.
          const sums = place(plan, sign ? "update" : "write", part, height, width);
          for (let p = 0; p < k; p += depth) {
            const [x, y, terms] = [partOf(a, i, p), partOf(b, p, j), Math.min(depth, k - p)];
            work.scope(() => multiplyBlock(plan, sums, x, y, height, width, terms, sign || Math.sign(p)));
          }
        });
      }
    }
  });
}

/**
 * A small product of long sums, such as a layer's gradient over a large batch. Each task gives the whole result for some
 * of the terms, so that no element is copied or packed twice. Their results add up in float64, in order.
 */
function multiplyByTerms(
  size: number,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
): boolean {
  const cost = costOf(size, m * n * k, m * k + k * n);
  const tile = tileFor(cost);
  const termBytes = (m + n + 4 + Math.ceil((m * n) / TASK_TERMS)) * size;
  const scratchBytes = TASK_TERMS * termBytes + 2 * PANEL_BYTES;
  return withWorkspace(productKernels, [a.data, b.data], { cost, scratchBytes }, (work) => {
    const plan = { work, size, band: m, vector: 0, panels: reservePanels(work, tile) };
    const [memory, totals] = [floatsOf(work, size), new Float64Array(m * n)];
    const addTerms = (first: number, terms: number) => {
      const at = work.reserve(m * n * size) / size;
      const [x, y] = [
        place(plan, "read", partOf(a, 0, first), m, terms),
        place(plan, "read", partOf(b, first, 0), terms, n),
      ];
      runTask(plan, matrixIn(memory, at, n), x, y, m, n, terms, 0);
      work.afterwards(() => {
        for (let i = 0; i < totals.length; i++) totals[i] += memory[at + i];
      });
    };
    work.forEachBlock(k, termBytes, addTerms, TASK_TERMS);
    copyRows(out.data, out.at, out.stride, totals, 0, n, m, n);
  });
}

/** A float32 product as a float64 sum of products with shorter inner sizes. */
function multiplyInSpans(out: Matrix, a: Matrix, b: Matrix, m: number, n: number, k: number): boolean {
  const part = new Float32Array(m * n);
  const totals = new Float64Array(m * n);
  const span = Math.ceil(k / Math.ceil(k / LONG_SUM));
  for (let p = 0; p < k; p += span) {
    const [x, y] = [partOf(a, 0, p), partOf(b, p, 0)];
    if (!multiplyBlocks(4, matrixIn(part, 0, n), x, y, m, n, Math.min(span, k - p), 0)) return false;
    for (let i = 0; i < totals.length; i++) totals[i] += part[i];
  }
  copyRows(out.data, out.at, out.stride, totals, 0, n, m, n);
  return true;
}

/** As `product`, for contiguous floats that are all one task, and so need no plan. */
export function multiplyAtOnce(
  out: Storage,
  a: Storage,
  b: Storage,
  m: number,
  n: number,
  k: number,
  aTransposed: boolean,
  bTransposed: boolean,
): boolean {
  const size = out.BYTES_PER_ELEMENT;
  const tile = tileFor(costOf(size, m * n * k));
  return withWorkspace(productKernels, [out, a, b], ONE_TASK, (work) => {
    const aRow = (aTransposed ? m : k) * size;
    const bRow = (bTransposed ? k : n) * size;
    work.kernels.multiply(
      size,
      work.write(out),
      n * size,
      work.read(a),
      aRow,
      +aTransposed,
      work.read(b),
      bRow,
      +bTransposed,
      m,
      n,
      k,
      0,
      vectorOf(m, n),
      reservePanels(work, tile),
      0,
    );
  });
}
