import type { Storage } from "../../protocol/dtype";

/** A longer run is quicker as one call of `set`. */
const SHORT_RUN = 48;
const NARROW_RUN = 7;
const BAND_ROWS = 256;
/** A table with more elements than this is mostly out of the cache. */
const CACHED_TABLE = 1 << 20;
const PREFETCHED_ROWS = 32;

function copyRun(out: Storage, to: number, x: Storage, from: number, length: number): void {
  if (length > SHORT_RUN) out.set(x.subarray(from, from + length), to);
  else {
    // Four at a time, as the loop's own checks cost more than the copying.
    for (; length > 3; length -= 4, to += 4, from += 4) {
      out[to] = x[from];
      out[to + 1] = x[from + 1];
      out[to + 2] = x[from + 2];
      out[to + 3] = x[from + 3];
    }
    for (; length > 0; length--) out[to++] = x[from++];
  }
}

/** Reads each cache line of some rows, so that memory fetches them together and not for one `set` after another. */
function prefetch(x: Storage, start: number, indices: Int32Array, first: number, width: number): number {
  let total = 0;
  for (let i = first; i < Math.min(first + PREFETCHED_ROWS, indices.length); i++) {
    for (let j = 0, from = start + Math.max(indices[i], 0) * width; j < width; j += 16) total += x[from + j];
  }
  return total;
}

/** What it returns means nothing, and keeps the engine from dropping the prefetches. */
export function gatherLoop(
  out: Storage,
  x: Storage,
  indices: Int32Array,
  outer: number,
  length: number,
  inner: number,
): number {
  const count = indices.length;
  const prefetches = inner > SHORT_RUN && inner <= 1024 && x.length > CACHED_TABLE;
  let prefetched = 0;
  for (let block = 0, to = 0; block < outer; block++) {
    if (inner === 1) {
      for (let i = 0, start = block * length; i < count; i++) {
        const index = indices[i];
        out[to++] = index < 0 ? 0 : x[start + index];
      }
    } else {
      for (let i = 0; i < count; ) {
        if (prefetches && i % PREFETCHED_ROWS === 0)
          prefetched += prefetch(x, block * length * inner, indices, i, inner);
        const index = indices[i++];
        let run = inner;
        if (index < 0) out.fill(0, to, to + run);
        else {
          // Consecutive rows are one copy.
          for (; i < count && indices[i] === indices[i - 1] + 1; i++) run += inner;
          copyRun(out, to, x, (block * length + index) * inner, run);
        }
        to += run;
      }
    }
  }
  return prefetched;
}

export function putLoop(table: Storage, x: Storage, rows: Int32Array, width: number): void {
  for (let i = 0; i < rows.length; i++) copyRun(table, rows[i] * width, x, i * width, width);
}

export function copyRows(
  out: Storage,
  to: number,
  outStride: number,
  x: Storage,
  from: number,
  xStride: number,
  count: number,
  length: number,
): void {
  if (length > NARROW_RUN) {
    for (; count > 0; count--, to += outStride, from += xStride) copyRun(out, to, x, from, length);
    return;
  }
  // Narrow rows go column by column, in bands that stay in the cache.
  for (let row = 0; row < count; row += BAND_ROWS) {
    for (let j = 0; j < length; j++) {
      const height = Math.min(BAND_ROWS, count - row);
      copyColumn(out, to + row * outStride + j, outStride, x, from + row * xStride + j, xStride, height);
    }
  }
}

/** `| 0` spares the engine its checks for overflow, which cost as much as the copying. */
function copyColumn(
  out: Storage,
  start: number,
  outStride: number,
  x: Storage,
  first: number,
  xStride: number,
  count: number,
): void {
  const step = outStride | 0;
  const stride = xStride | 0;
  let to = start | 0;
  let from = first | 0;
  for (let pairs = count >> 1; pairs > 0; pairs--) {
    out[to] = x[from];
    out[(to + step) | 0] = x[(from + stride) | 0];
    to = (to + step + step) | 0;
    from = (from + stride + stride) | 0;
  }
  if (count & 1) out[to] = x[from];
}

/** Copies the elements on the diagonals from `lowest` to `highest` of each matrix. */
export function copyDiagonals(
  out: Storage,
  x: Storage,
  rows: number,
  columns: number,
  lowest: number,
  highest: number,
): void {
  // Runs that touch are copied as one.
  let first = 0;
  let end = 0;
  for (let start = 0; start < x.length; ) {
    for (let row = 0; row < rows; row++, start += columns) {
      const next = start + Math.max(row + lowest, 0);
      const stop = start + Math.min(row + highest + 1, columns);
      if (next >= stop) continue;
      if (next > end) {
        copyRun(out, first, x, first, end - first);
        first = next;
      }
      end = stop;
    }
  }
  copyRun(out, first, x, first, end - first);
}

/**
 * Transposes `count` matrices: `out[row·outStride + col] = x[col·xStride + row]`. It takes four columns at a
 * time within bands of rows, so that the cache lines on both sides are used up before they are evicted.
 */
export function transposeMatrices(
  out: Storage,
  to: number,
  outStep: number,
  outStride: number,
  x: Storage,
  from: number,
  xStep: number,
  xStride: number,
  count: number,
  rows: number,
  cols: number,
): void {
  for (let item = 0; item < count; item++, to += outStep, from += xStep) {
    for (let band = 0; band < rows; band += 32) {
      const height = Math.min(32, rows - band);
      let col = 0;
      for (; col + 4 <= cols; col += 4) {
        let at = to + band * outStride + col;
        for (let i = from + col * xStride + band, end = i + height; i < end; i++, at += outStride) {
          out[at] = x[i];
          out[at + 1] = x[i + xStride];
          out[at + 2] = x[i + 2 * xStride];
          out[at + 3] = x[i + 3 * xStride];
        }
      }
      for (; col < cols; col++) {
        let at = to + band * outStride + col;
        for (let i = from + col * xStride + band, end = i + height; i < end; i++, at += outStride)
          out[at] = x[i];
      }
    }
  }
}
