// Products at the cost of the bands, in floats. Element `k` of a band is in row `k + max(0, −offset)`.
import type { DType, Shape, Storage } from "../../protocol";
import { type Bands, bandsByOffset, offsetsIn, zeroBands } from "./bands";

function addProducts(
  out: Storage,
  to: number,
  a: Storage,
  i: number,
  b: Storage,
  j: number,
  count: number,
): void {
  for (let k = 0; k < count; k++) out[to + k] += a[i + k] * b[j + k];
}

const firstRow = (offset: number): number => Math.max(0, -offset);

/** Adds `a·x` to `out`, or `aᵀ·x`. */
export function addTimesVector(out: Storage, a: Bands, x: Storage, transposed: boolean): void {
  for (const [offset, band] of bandsByOffset(a)) {
    const [row, column] = [firstRow(offset), firstRow(-offset)];
    addProducts(out, transposed ? column : row, band, 0, x, transposed ? row : column, band.length);
  }
}

/** Each pair of bands adds to the band at the sum of their offsets. */
export function bandProduct(verb: string, a: Bands, b: Bands, dtype: DType, shape: Shape): Bands {
  const sums = new Set<number>();
  for (const p of a.offsets) for (const q of b.offsets) sums.add(p + q);
  const result = zeroBands(verb, dtype, shape, offsetsIn(shape, sums));
  const [rights, outs] = [bandsByOffset(b), bandsByOffset(result)];
  for (const [p, left] of bandsByOffset(a)) {
    for (const [q, right] of rights) {
      // The rows of the result that the two bands reach start at these.
      const [leftRow, rightRow] = [firstRow(p), firstRow(q) - p];
      const start = Math.max(leftRow, rightRow);
      const count = Math.min(leftRow + left.length, rightRow + right.length) - start;
      const out = outs.get(p + q);
      if (out)
        addProducts(out, start - firstRow(p + q), left, start - leftRow, right, start - rightRow, count);
    }
  }
  return result;
}
