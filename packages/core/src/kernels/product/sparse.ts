// Products of a sparse and a dense matrix. Each entry adds a multiple of one dense row to one row of the result.
import type { Storage } from "../../protocol/dtype";
import { gather } from "../gather";
import { SCRATCH_START } from "../memory";
import { INT32 } from "../types";
import { withWorkspace } from "../workspace";
import { CACHED_BLOCK, floatsOf, MAX_BLOCK, productKernels, type Work } from "./blocks";
import { denseTimesSparseLoop, isInt32, sparseTimesDenseLoop } from "./loops";
import { copyRows } from "./matrix";

/** Fewer multiply-adds than this are done before their operands would be copied. */
const MIN_SPARSE_WORK = 1024;
/** A row at least this long repays being gathered. */
const LONG_ROW = 8;
/** How many rows are transposed at a time, as the memory allows: a multiple of the least. */
const MAX_BAND = 64;
const MIN_BAND = 8;

// Where a run of entries is copied, in bytes. The dense matrices follow them.
const MAX_ENTRIES = 4096;
const ROWS = SCRATCH_START;
const COLUMNS = ROWS + 4 * MAX_ENTRIES;
const VALUES = COLUMNS + 4 * MAX_ENTRIES;
const MATRICES = VALUES + 8 * MAX_ENTRIES;

const aligned = (at: number): number => (at + 15) & ~15;

const withKernels = (values: Storage, length: number, body: (work: Work) => void): boolean =>
  length > 1 &&
  values.length * length >= MIN_SPARSE_WORK &&
  !isInt32(values) &&
  withWorkspace(productKernels, [], { scratchBytes: 25 << 20 }, body);

/** Runs the kernel on the entries from `first` to `end`. `out`, `x` and `width` are in bytes. */
function addEntries(
  engine: Work,
  out: number,
  x: number,
  width: number,
  rows: Int32Array,
  cols: Int32Array | undefined,
  values: Storage,
  first: number,
  end: number,
): void {
  const size = values.BYTES_PER_ELEMENT;
  engine.heap.views[INT32].set(rows.subarray(first, end), ROWS / 4);
  if (cols) engine.heap.views[INT32].set(cols.subarray(first, end), COLUMNS / 4);
  floatsOf(engine, size).set(values.subarray(first, end), VALUES / size);
  engine.kernels.addEntries(out, x, width, ROWS, cols ? COLUMNS : 0, VALUES, end - first, size);
}

/** `out[rows[e], :] += values[e]·b[cols[e], :]`, for an `out` of zeros with rows of length `n`. `rows` ascend. */
export function sparseTimesDense(
  out: Storage,
  rows: Int32Array,
  cols: Int32Array,
  values: Storage,
  b: Storage,
  n: number,
): void {
  // `b` is copied whole if enough of it is read, and otherwise a row for each entry.
  const whole = b.length <= Math.min(2 * MAX_BLOCK, 8 * values.length * n);
  const done =
    (whole || n >= LONG_ROW) &&
    n <= MAX_BLOCK &&
    withKernels(values, n, (engine) => {
      const size = values.BYTES_PER_ELEMENT;
      const memory = floatsOf(engine, size);
      const maxRows = Math.ceil(CACHED_BLOCK / 4 / n);
      const x = MATRICES / size;
      const sums = aligned(x + (whole ? b.length : maxRows * n));
      if (whole) memory.set(b, x);
      for (let first = 0, end = 0; first < values.length; first = end) {
        const top = rows[first];
        end = Math.min(first + (whole ? MAX_ENTRIES : maxRows), values.length);
        if (rows[end - 1] - top >= maxRows) for (end = first; rows[end] - top < maxRows; ) end++;
        const height = rows[end - 1] - top + 1;
        if (!whole) gather(memory.subarray(x, x + (end - first) * n), b, cols.subarray(first, end), 1, 0, n);
        // Only the first row can have been begun.
        copyRows(memory, sums, n, out, top * n, n, 1, n);
        memory.fill(0, sums + n, sums + height * n);
        // The address of row 0 may lie outside the memory; it wraps around, and back again in the kernel.
        addEntries(
          engine,
          (sums - top * n) * size,
          MATRICES,
          n * size,
          rows,
          whole ? cols : undefined,
          values,
          first,
          end,
        );
        copyRows(out, top * n, n, memory, sums, n, height, n);
      }
    });
  if (!done) sparseTimesDenseLoop(out, rows, cols, values, b, n);
}

/** `out[:, cols[e]] += a[:, rows[e]]·values[e]`, for `a[m, k]` and an `out[m, n]` of zeros. */
export function denseTimesSparse(
  out: Storage,
  a: Storage,
  m: number,
  k: number,
  n: number,
  rows: Int32Array,
  cols: Int32Array,
  values: Storage,
): void {
  const size = values.BYTES_PER_ELEMENT;
  const longest = aligned(Math.max(k, n));
  const band = Math.min(m + MIN_BAND - 1, MAX_BAND, MAX_BLOCK / longest) & -MIN_BAND;
  // Each band is transposed twice, which only enough entries repay.
  const done =
    k + n + MAX_BAND <= 4 * values.length &&
    m > 2 &&
    band > 0 &&
    withKernels(values, m, (engine) => {
      // A band of rows is transposed, so that each entry works on whole vectors.
      const memory = floatsOf(engine, size);
      const plain = MATRICES / size;
      const x = plain + longest * band;
      const sums = x + longest * band;
      const width = band * size;
      const outRow = (n + 3) & ~3;
      for (let top = 0; top < m; top += band) {
        const height = Math.min(band, m - top);
        copyRows(memory, plain, k, a, top * k, k, height, k);
        engine.kernels.transpose(x * size, width, MATRICES, k * size, height, k * size, size);
        memory.fill(0, sums, sums + n * band);
        for (let first = 0; first < values.length; first += MAX_ENTRIES) {
          const end = Math.min(first + MAX_ENTRIES, values.length);
          addEntries(engine, sums * size, x * size, width, cols, rows, values, first, end);
        }
        engine.kernels.transpose(MATRICES, outRow * size, sums * size, width, n, height * size, size);
        copyRows(out, top * n, n, memory, plain, outRow, height, n);
      }
    });
  if (!done) denseTimesSparseLoop(out, a, m, k, n, rows, cols, values);
}
