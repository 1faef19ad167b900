import type { Storage } from "../protocol/dtype";
import { openMaths } from "./groups";
import { BLOCK_BYTES } from "./memory";
import { plainLogSoftmax, plainSoftmax } from "./plain/softmax";
import { relayRows, SIDE_BYTES } from "./relay";
import { FLOAT64, typeIndex } from "./types";

/** Up to this many elements a plain loop is done before a kernel has its operands. */
const PLAIN_LENGTH = 16;
/** The rows whose two statistics fit a slot. */
const MAX_BLOCK_ROWS = BLOCK_BYTES / 16;

function softmaxInBlocks(
  logarithmic: boolean,
  out: Storage | undefined,
  x: Storage,
  rows: number,
  width: number,
  scales?: Float64Array,
  stats?: Float64Array,
): boolean {
  const rowBytes = width * x.BYTES_PER_ELEMENT;
  const work = x.length > PLAIN_LENGTH && openMaths(rowBytes, out ?? x, x);
  if (!work) return false;
  const type = typeIndex(x);
  const setScales = (values: Float64Array, address: number, row: number, count: number) => {
    for (let i = 0; i < count; i++) values[address / 8 + i] = scales ? scales[row + i] : 1;
  };
  const takeLogs = (values: Float64Array, address: number, row: number, count: number) => {
    for (let i = 0, at = address / 8; (stats || logarithmic) && i < 2 * count; i += 2) {
      values[at + i + 1] = Math.log1p(values[at + i + 1]);
      if (stats) {
        stats[2 * row + i] = values[at + i];
        stats[2 * row + i + 1] = values[at + i + 1];
      }
    }
  };
  // Beside a block on a thread lie two statistics for each row, and then the scales.
  const done = logarithmic
    ? 0
    : relayRows(out, x, width, {
        maxRows: SIDE_BYTES / 32,
        queue(team, { row, count, from, to, side }, doubles) {
          const factors = side + SIDE_BYTES / 2;
          setScales(doubles, factors, row, count);
          team.add("softmax", type, to, from, count, width, out ? factors : 0, side);
        },
        collect: ({ row, count, side }, doubles) => takeLogs(doubles, side, row, count),
      });
  const values = work.home.views[FLOAT64] as Float64Array;
  // A row's last vector spills into the next row of the result, so the input must be elsewhere.
  const source = work.port(x, x.buffer !== out?.buffer || x.byteOffset !== out.byteOffset);
  const target = work.port(out ?? x, out !== undefined);
  const factors = work.slot();
  const totals = work.slot();
  const block = Math.min(Math.floor(work.longBlockBytes() / rowBytes) || 1, MAX_BLOCK_ROWS);
  for (let row = done; row < rows; row += block) {
    const count = Math.min(block, rows - row);
    const from = source.read(row * width, count * width);
    const to = target.at(row * width);
    setScales(values, factors, row, count);
    work.kernels.softmax(type, to, from, count, width, out && !logarithmic ? factors : 0, totals);
    takeLogs(values, totals, row, count);
    if (logarithmic) work.kernels.subtractStats(type, to, from, count, width, totals);
    if (out) target.write(row * width, count * width);
  }
  return true;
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
