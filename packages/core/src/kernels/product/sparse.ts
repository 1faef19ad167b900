// Products of a sparse and a dense matrix, in either float type.

import type { Storage } from "../../protocol/dtype";
import { allocate } from "../allocate";
import { createArena } from "../arena";
import { gather } from "../gather";
import { type SparseKernel, sparseKernels } from "../groups";
import { heapOf } from "../heap";
import { denseTimesRowsLoop, sparseTimesDenseLoop } from "../loops/sparse.gen";
import { BLOCK_BYTES, MAX_ARENA_BYTES, SCRATCH_BYTES } from "../memory";
import { poolFor } from "../threads";
import { transfer } from "../transfer";
import { INT32, typeIndex } from "../types";
import { type Workspace, withWorkspace } from "../workspace";

/** A pattern, row by row. No row is empty. */
export interface CompressedRows {
  /** Where each row's entries start, and then their count. */
  readonly starts: Int32Array;
  /** Each entry's column. */
  readonly indices: Int32Array;
}

/** Fewer multiply-adds than this are done before their operands would be copied. */
const MIN_SIMD_WORK = 2048;
/** From this many elements, a row of a table repays being gathered. */
const LONG_ROW = 8;
const MAX_ROW_BYTES = 1048576;
/** The most scratch that is asked for. */
const MAX_COPIED_BYTES = 1073741824;
/** A piece of a product has about this much in its entries and results. */
const PIECE_BYTES = 131072;
/** A longer row is cut, so that it fits any heap's scratch. */
const MAX_ROW_ENTRIES = 4096;
const MAX_GATHERED_BYTES = 4194304;
/** Room for the padding of what a piece reserves. */
const SLACK_BYTES = 8192;
/** Rows of a dense left factor are transposed in multiples of this many bytes of each column. */
const BAND_BYTES = 128;

/** About how many nanoseconds it takes to add up this many rows. */
const costOf = (entries: number, rowBytes: number): number => entries * (1 + rowBytes / 32);

/** Some whole rows, or a part of one, with the entries from `first` to `end`. */
interface Piece {
  readonly row: number;
  readonly rows: number;
  readonly first: number;
  readonly end: number;
}

/** Cuts a pattern into pieces of at most `bytes`, or of one row. Rows of over `longest` entries are cut too. */
function piecesOf(starts: Int32Array, longest: number, bytes: number, entryBytes: number, rowBytes: number) {
  const pieces: Piece[] = [];
  const height = starts.length - 1;
  for (let row = 0, next = 0; row < height; row = next) {
    const first = starts[row];
    const last = Math.min(height, row + Math.floor(bytes / 2 / rowBytes));
    const limit = first + Math.floor(bytes / 2 / entryBytes);
    // Short rows are passed many at a time.
    for (let step = 64; step >= 1; step >>= 3) {
      while (next + step <= last && starts[next + step] <= Math.min(limit, starts[next] + longest))
        next += step;
    }
    if (next > row) pieces.push({ row, rows: next - row, first, end: starts[next] });
    else {
      const end = starts[++next];
      for (let at = first; at < end; at += longest)
        pieces.push({ row, rows: 1, first: at, end: Math.min(end, at + longest) });
    }
  }
  return pieces;
}

/** With no `table` in the heap, the rows of `b` that each piece needs are gathered for it. */
function multiplyPieces(
  work: Workspace<SparseKernel>,
  out: Storage,
  { starts, indices }: CompressedRows,
  values: Storage,
  b: Storage,
  n: number,
  table: number,
): void {
  const size = b.BYTES_PER_ELEMENT;
  const rowBytes = n * size;
  const entryBytes = 4 + size + (table ? 0 : rowBytes);
  const longest = Math.min(MAX_ROW_ENTRIES, Math.floor(MAX_GATHERED_BYTES / rowBytes));
  const spare = 3 * (rowBytes + 16);
  const bytes = work.blockLength(1, PIECE_BYTES + spare) - spare - SLACK_BYTES;
  const pieces = piecesOf(starts, longest, bytes, entryBytes, rowBytes + 4);
  const ints = work.heap.views[INT32];
  let totals: Float64Array | undefined;

  /** Scratch for the sum of a part of a row. The parts add up in float64. */
  const partialSum = ({ row, end }: Piece): number => {
    const address = work.reserve(rowBytes);
    work.afterwards(() => {
      const part = work.part(out, address, n);
      totals ??= new Float64Array(n);
      for (let j = 0; j < n; j++) totals[j] += part[j];
      if (end < starts[row + 1]) return;
      out.set(totals, row * n);
      totals.fill(0);
    });
    return address;
  };

  const multiply = (at: number) => {
    const { row, rows, first, end } = pieces[at];
    const count = end - first;
    const isWhole = count === starts[row + rows] - starts[row];
    const source = table || work.reserveFor(b, 0, count * n);
    const columns = table ? work.copy(indices, first, count) : work.reserve(4 * count);
    if (!table) {
      gather(work.part(b, source, count * n), b, indices.subarray(first, end), 1, 0, n);
      for (let e = 0; e < count; e++) ints[columns / 4 + e] = e;
    }
    work.run(
      "sparseTimesDense",
      size,
      isWhole ? work.write(out, row * n, rows * n) : partialSum(pieces[at]),
      source,
      rowBytes,
      isWhole ? work.read(starts, row, rows + 1) : work.read(Int32Array.of(first, end)),
      rows,
      columns,
      work.read(values, first, count),
      work.reserve(spare),
    );
  };
  const largest = Math.max(bytes, longest * entryBytes + rowBytes) + spare + SLACK_BYTES;
  work.forEachBlock(pieces.length, largest, multiply, 1);
}

/** The least scratch in which pieces with rows of this size can be multiplied. */
const scratchFor = (rowBytes: number): number => 4 * rowBytes + 12 * MAX_ROW_ENTRIES + SLACK_BYTES;

/** With `copies`, a table that is not in the kernel's heap is copied whole. It is false where a loop has to do the job. */
function multiplyInHeap(
  out: Storage,
  pattern: CompressedRows,
  values: Storage,
  b: Storage,
  n: number,
  copies: boolean,
): boolean {
  const rowBytes = n * b.BYTES_PER_ELEMENT;
  const heap = heapOf(b);
  const inPlace = heap && heap.dataStart > scratchFor(rowBytes) + SLACK_BYTES;
  const needs = {
    // Workers cannot reach a resident table, but may repay a copy of it.
    cost: copies || heap?.kind === "shared" ? costOf(values.length, rowBytes) : 0,
    scratchBytes: scratchFor(rowBytes) + (copies && !inPlace ? b.byteLength : 0),
  };
  return withWorkspace(sparseKernels, inPlace ? [b] : [b, out], needs, (work) =>
    multiplyPieces(work, out, pattern, values, b, n, copies ? work.read(b) : work.addressOf(b)),
  );
}

/** Calls `f` on a copy of a table that is too large for scratch, or on the table itself until the arenas have room. */
function inArena(b: Storage, f: (table: Storage) => boolean): boolean {
  const arena = createArena();
  try {
    const copy = arena.run(() =>
      allocate("matmul", b.BYTES_PER_ELEMENT === 4 ? "float32" : "float64", b.length),
    );
    if (!arena.owns(copy)) return f(b);
    transfer(copy, 0, b);
    return f(copy);
  } finally {
    arena.reset();
  }
}

/** Each row of `out` is that row of the pattern, with its `values`, times `b`. Both have rows of length `n`. */
export function sparseTimesDense(
  out: Storage,
  pattern: CompressedRows,
  values: Storage,
  b: Storage,
  n: number,
): void {
  const rowBytes = n * b.BYTES_PER_ELEMENT;
  const reads = values.length * n;
  const repaysCopy = 8 * reads >= b.length;
  // The loop rounds differently, so only sizes may choose it, and not where the table lives.
  if (reads >= MIN_SIMD_WORK && rowBytes <= MAX_ROW_BYTES && (repaysCopy || n >= LONG_ROW)) {
    const kind = heapOf(b)?.kind;
    const fits = b.byteLength + scratchFor(rowBytes) + PIECE_BYTES < SCRATCH_BYTES;
    // A table that is in a heap already is copied only for the workers, and only if each row is read many times.
    const copies = kind ? kind !== "shared" && reads >= 8 * b.length : repaysCopy;
    const moves =
      copies &&
      !fits &&
      b.byteLength < MAX_ARENA_BYTES &&
      (!kind || poolFor(costOf(values.length, rowBytes)));
    const multiply = (table: Storage) => multiplyInHeap(out, pattern, values, table, n, copies && fits);
    if (moves ? inArena(b, multiply) : multiply(b)) return;
  }
  sparseTimesDenseLoop[typeIndex(b)](out, pattern.starts, pattern.indices, values, b, n);
}

/** Whether `denseTimesColumns` suits a product of `a[m, k]` and a sparse matrix: enough entries repay its transposes. */
export function suitsColumns(m: number, k: number, n: number, entries: number): boolean {
  return m > 3 && m * entries >= MIN_SIMD_WORK && k + n <= 4 * entries;
}

/** `out[m, n] = a[m, k]·s`, from the compressed columns of `s`. It is false where WebAssembly cannot do it. */
export function denseTimesColumns(
  out: Storage,
  a: Storage,
  m: number,
  { starts, indices }: CompressedRows,
  values: Storage,
): boolean {
  const size = a.BYTES_PER_ELEMENT;
  const [k, n] = [a.length / m, out.length / m];
  // Short rows go in wider bands, which repay a call, and long rows in narrower ones, which stay in the cache.
  const band = Math.min(
    (BAND_BYTES / size) * Math.ceil(BLOCK_BYTES / BAND_BYTES / (k + n)),
    Math.max(4, (MAX_GATHERED_BYTES / size / (k + n)) & ~3),
    (m + 3) & ~3,
  );
  const spare = (k + 2 * n + 12) * size;
  const itemBytes = (k + n) * size + spare;
  const scratchBytes = starts.byteLength + indices.byteLength + values.byteLength + band * itemBytes;
  const bands = Math.ceil(m / band);
  const cost = bands * costOf(values.length + k + n, band * size);
  return (
    scratchBytes < MAX_COPIED_BYTES &&
    withWorkspace(sparseKernels, [out, a], { cost, scratchBytes }, (work) => {
      const pattern = [starts, indices, values].map((x) => work.read(x));
      const multiply = (at: number) => {
        const row = at * band;
        const height = Math.min(band, m - row);
        const [to, from] = [work.write(out, row * n, height * n), work.read(a, row * k, height * k)];
        work.run("denseTimesSparse", size, to, from, height, k, n, ...pattern, work.reserve(band * spare));
      };
      work.forEachBlock(bands, band * itemBytes, multiply, 1);
    })
  );
}

/** `out[m, n] = a[m, k]·s`, from the compressed rows of `s`, which are those at `used`. */
export function denseTimesRows(
  out: Storage,
  a: Storage,
  m: number,
  used: Float64Array,
  { starts, indices }: CompressedRows,
  values: Storage,
): void {
  denseTimesRowsLoop[typeIndex(a)](out, a, m, used, starts, indices, values);
}
