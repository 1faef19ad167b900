import type { Storage } from "../../protocol/dtype";

function rowMax(x: Storage, start: number, end: number): number {
  let max = -Infinity;
  for (let i = start; i < end; i++) max = Math.max(max, x[i]);
  return max;
}

/** `Σ exp(x − max) − 1`, in which the maximum's own term rounds nothing away. The terms go to `out`, if there is one. */
function sumOfRest(x: Storage, start: number, end: number, max: number, out?: Storage): number {
  let rest = 0;
  let ones = 0;
  for (let i = start; i < end; i++) {
    const term = Math.exp(x[i] - max);
    if (out) out[i] = term;
    if (term === 1) ones++;
    else rest += term;
  }
  return rest + (ones - 1);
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
    const rest = sumOfRest(x, start, start + width, max, out);
    const scale = scales ? scales[row] : 1;
    if (stats) {
      stats[2 * row] = max;
      stats[2 * row + 1] = Math.log1p(rest);
    }
    if (out) for (let i = start; i < start + width; i++) out[i] = scale && out[i] * (scale / (1 + rest));
  }
}

export function plainLogSoftmax(out: Storage, x: Storage, rows: number, width: number): void {
  for (let start = 0; start < rows * width; start += width) {
    const max = rowMax(x, start, start + width);
    const logTotal = Math.log1p(sumOfRest(x, start, start + width, max));
    for (let i = start; i < start + width; i++) out[i] = x[i] - max - logTotal;
  }
}
