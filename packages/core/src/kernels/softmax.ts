import type { Storage } from "../protocol/dtype";
import { mathsKernels } from "./groups";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import { plainLogSoftmax, plainSoftmax } from "./plain/softmax";
import { FLOAT64, typeIndex } from "./types";
import { withWorkspace } from "./workspace";

/** About how many nanoseconds the kernel takes for each byte. */
const COST_PER_BYTE = 0.15;
/** Each row has two statistics and a scale beside it. */
const ROW_EXTRA_BYTES = 24;

function softmaxInBlocks(
  logarithmic: boolean,
  out: Storage | undefined,
  x: Storage,
  rows: number,
  width: number,
  scales?: Float64Array,
  stats?: Float64Array,
): boolean {
  const type = typeIndex(x);
  const rowBytes = width * x.BYTES_PER_ELEMENT;
  const itemBytes = 2 * rowBytes + ROW_EXTRA_BYTES;
  const needs = { cost: logarithmic ? 0 : COST_PER_BYTE * x.byteLength, scratchBytes: itemBytes };
  return (
    x.length > PLAIN_LENGTH &&
    withWorkspace(mathsKernels, [out, x], needs, (work) => {
      const values = work.heap.views[FLOAT64];
      // A row's last vector spills into the next row of the result, so the input must be elsewhere, and on threads
      // the result must be in scratch.
      const isOverwritten =
        out !== undefined && work.addressOf(x) > 0 && work.addressOf(x) === work.addressOf(out);
      const spills = work.threads > 1 && rowBytes % 16 > 0;
      const takeLogs = (totals: number, row: number, count: number) => {
        for (let i = 0, at = totals / 8; i < 2 * count; i += 2) {
          values[at + i + 1] = Math.log1p(values[at + i + 1]);
          if (!stats) continue;
          stats[2 * row + i] = values[at + i];
          stats[2 * row + i + 1] = values[at + i + 1];
        }
      };
      const softmaxBlock = (row: number, count: number) => {
        const [start, length] = [row * width, count * width];
        const from = isOverwritten ? work.copy(x, start, length) : work.read(x, start, length);
        const to = out && !spills ? work.write(out, start, length) : work.reserveFor(out ?? x, start, length);
        if (out && spills) work.copyBack(out, start, length, to);
        const totals = work.reserve(ROW_EXTRA_BYTES * count);
        const factors = out && !logarithmic ? totals + 16 * count : 0;
        for (let i = 0; factors && i < count; i++) values[factors / 8 + i] = scales ? scales[row + i] : 1;
        work.run("softmax", type, to, from, count, width, factors, totals);
        if (stats) work.afterwards(() => takeLogs(totals, row, count));
        if (!logarithmic) return;
        takeLogs(totals, row, count);
        work.run("subtractStats", type, to, from, count, width, totals);
      };
      work.forEachBlock(rows, itemBytes, softmaxBlock, work.blockLength(itemBytes, 4 * BLOCK_BYTES));
    })
  );
}

/**
 * Writes each row's softmax times its scale to `out`, which may be `x`; a scale of 0 gives exact zeros.
 * `stats` gets two numbers a row: its maximum, and `log Σ exp(x − max)`.
 */
export function softmaxRows(
  out: Storage | undefined,
  x: Storage,
  rows: number,
  width: number,
  scales?: Float64Array,
  stats?: Float64Array,
): void {
  if (!softmaxInBlocks(false, out, x, rows, width, scales, stats))
    plainSoftmax(out, x, rows, width, scales, stats);
}

/** Writes the logarithm of each row's softmax to `out`, which may be `x`. */
export function logSoftmaxRows(out: Storage, x: Storage, rows: number, width: number): void {
  if (!softmaxInBlocks(true, out, x, rows, width)) plainLogSoftmax(out, x, rows, width);
}
