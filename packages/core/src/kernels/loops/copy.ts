import type { Storage } from "../../protocol/dtype";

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
  if (length === 1) {
    for (; count > 3; count -= 4, to += 4 * outStride, from += 4 * xStride) {
      out[to] = x[from];
      out[to + outStride] = x[from + xStride];
      out[to + 2 * outStride] = x[from + 2 * xStride];
      out[to + 3 * outStride] = x[from + 3 * xStride];
    }
    for (; count > 0; count--, to += outStride, from += xStride) out[to] = x[from];
  } else {
    for (let i = 0; i < count; i++, to += outStride, from += xStride) {
      if (length > 48) out.set(x.subarray(from, from + length), to);
      else for (let j = 0; j < length; j++) out[to + j] = x[from + j];
    }
  }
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
