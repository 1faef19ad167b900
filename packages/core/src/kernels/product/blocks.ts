// A product of any size, as blocks that fit an engine's memory and tasks that fit a core's cache. The blocks
// depend on the shapes alone, and a task sums each element whole, so threads cannot change a result's bits.
import type { Storage } from "../../protocol/dtype";
import { aligned, copyRows, type Engine, MAX_BLOCK, OPERANDS, SCRATCH, skewOf } from "./engine";
import { type Matrix, matrixIn, partOf, positionIn } from "./matrix";
import { sharedEngine } from "./threads";

/** A block of this many elements is still in the cache when a kernel reads it. */
export const CACHED_BLOCK = 1 << 15;
/** With a shorter side than this, copying takes longer than the arithmetic that threads could share. */
export const MIN_SHARED_SIDE = 16;
export const MAX_TASK_ROWS = 256;
export const MAX_TASK_BYTES = 1024;
const MIN_TASK_SIDE = 32;
/** Enough that no thread waits long for the last. */
const TASKS_PER_THREAD = 12;

/** A place in the memory, at `free` or just after, that the stored rows of `x`, of this `width`, copy quickly to and from. */
function placeFor(engine: Engine, memory: Storage, free: number, x: Matrix, width: number): Matrix {
  const skews = engine.team && width > 1;
  const at = aligned(free) + (skews ? skewOf(x.data, x.at) : 0);
  return matrixIn(memory, at, width + (skews ? (x.stride - width) % 2 : 0), x.transposed);
}

/** Copies `x[rows, columns]` into the memory, at `free` or just after, and gives the copy. */
export function stage(
  engine: Engine,
  memory: Storage,
  free: number,
  x: Matrix,
  rows: number,
  columns: number,
): Matrix {
  const width = x.transposed ? rows : columns;
  const copy = placeFor(engine, memory, free, x, width);
  copyRows(memory, copy.at, copy.stride, x.data, x.at, x.stride, x.transposed ? columns : rows, width);
  return copy;
}

export const endOf = (x: Matrix, rows: number, columns: number): number =>
  x.at + x.stride * (x.transposed ? columns : rows);

/** Calls the kernel `multiply`, at once or through the engine's threads. */
export function addTask(
  engine: Engine,
  out: number,
  a: number,
  b: number,
  rows: number,
  columns: number,
): void {
  if (engine.team) engine.team.add("multiply", out, a, b, rows, columns);
  else engine.kernels.multiply(out, a, b, rows, columns, SCRATCH);
}

/** Splits the described product into about `wanted` tasks, or more if it is large. */
function addTasks(
  engine: Engine,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  wanted: number,
): void {
  const size = out.data.BYTES_PER_ELEMENT;
  let rows = MAX_TASK_ROWS;
  let columns = MAX_TASK_BYTES / size;
  while (wanted > 1 && Math.ceil(m / rows) * Math.ceil(n / columns) < wanted && rows > MIN_TASK_SIDE) {
    // Each task packs its part of `b`, but of `a` only if that is transposed.
    if (columns > MIN_TASK_SIDE && columns >= (a.transposed ? rows : rows / 4)) columns /= 2;
    else rows /= 2;
  }
  for (let i = 0; i < m; i += rows) {
    const x = positionIn(a, i, 0) * size;
    const height = Math.min(rows, m - i);
    for (let j = 0; j < n; j += columns) {
      const to = positionIn(out, i, j) * size;
      const y = positionIn(b, 0, j) * size;
      addTask(engine, to, x, y, height, Math.min(columns, n - j));
    }
  }
}

/** One block of the result, summed `depth` terms at a time. If a worker is lost, it writes nothing and gives `false`. */
function multiplyBlock(
  engine: Engine,
  size: number,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
  depth: number,
  sign: number,
): boolean {
  const { kernels, team } = engine;
  const memory = engine.floats(size);
  const sums = sign
    ? stage(engine, memory, OPERANDS / size, out, m, n)
    : placeFor(engine, memory, OPERANDS / size, out, n);
  for (let done = 0; done < k; done += depth) {
    const terms = Math.min(depth, k - done);
    const x = stage(engine, memory, endOf(sums, m, n), partOf(a, 0, done), m, terms);
    const y = stage(engine, memory, endOf(x, m, terms), partOf(b, done, 0), terms, n);
    kernels.describe(
      size,
      m,
      n,
      terms,
      sums.stride * size,
      x.stride * size,
      y.stride * size,
      x.transposed,
      y.transposed,
      sign || Math.sign(done),
    );
    addTasks(engine, sums, x, y, m, n, team ? team.size * TASKS_PER_THREAD : 1);
    if (team && !team.finish()) return false;
  }
  copyRows(out.data, out.at, out.stride, memory, sums.at, sums.stride, m, n);
  return true;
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

/**
 * `out[m, n] = a[m, k]·b[k, n]` in floats of `size` bytes, or `+=` or `−=` for a `sign` of ±1. No side is 0,
 * and `out` is not transposed.
 */
export function multiplyBlocks(
  local: Engine,
  size: number,
  out: Matrix,
  a: Matrix,
  b: Matrix,
  m: number,
  n: number,
  k: number,
  sign: number,
): void {
  if (m * n * k <= CACHED_BLOCK) {
    multiplyBlock(local, size, out, a, b, m, n, k, k, sign);
    return;
  }
  const [rows, columns, depth] = blockSides(m, n, k, a.transposed, b.transposed);
  for (let i = 0; i < m; i += rows) {
    for (let j = 0; j < n; j += columns) {
      const height = Math.min(rows, m - i);
      const width = Math.min(columns, n - j);
      const run = (engine: Engine) =>
        multiplyBlock(
          engine,
          size,
          partOf(out, i, j),
          partOf(a, i, 0),
          partOf(b, 0, j),
          height,
          width,
          k,
          depth,
          sign,
        );
      const shared = Math.min(height, width, k) >= MIN_SHARED_SIDE && sharedEngine(height * width * k);
      if (!shared || !run(shared)) run(local);
    }
  }
}
