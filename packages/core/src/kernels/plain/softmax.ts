import type { Storage } from "../../protocol/dtype";

function rowMax(x: Storage, start: number, end: number): number {
  let max = -Infinity;
  for (let i = start; i < end; i++) max = Math.max(max, x[i]);
  return max;
}

/** The terms also go to `out`, if there is one. */
function sumExp(x: Storage, start: number, end: number, max: number, out?: Storage): number {
  let total = 0;
  for (let i = start; i < end; i++) {
    const term = Math.exp(x[i] - max);
    if (out) out[i] = term;
    total += term;
  }
  return total;
}

export function plainSoftmax(
  out: Storage | undefined,
  x: Storage,
  rows: number,
  width: number,
  scales?: Float64Array,
  stats?: Float64Array,
): void {
  for (let row = 0; row < rows; row++) {
    const start = row * width;
    const max = rowMax(x, start, start + width);
    const total = sumExp(x, start, start + width, max, out);
    const scale = scales ? scales[row] : 1;
    if (stats) {
      stats[2 * row] = max;
      stats[2 * row + 1] = Math.log(total);
    }
    if (out) for (let i = start; i < start + width; i++) out[i] = scale && out[i] * (scale / total);
  }
}

export function plainLogSoftmax(out: Storage, x: Storage, rows: number, width: number): void {
  for (let start = 0; start < rows * width; start += width) {
    const max = rowMax(x, start, start + width);
    const logTotal = Math.log(sumExp(x, start, start + width, max));
    for (let i = start; i < start + width; i++) out[i] = x[i] - max - logTotal;
  }
}
