// Rare sums along the middle axis of `x`, which is [outer, length, inner]. Each is for one storage type.
import type { Storage } from "../../protocol/dtype";
import { meanOfScaled, SUM_SCALE } from "../../protocol/sums";

/** Sums of integers that may pass 2^53 on the way. The halves of each term add up apart, and so exactly. */
export function longIntegerSums(
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  for (let block = 0, to = 0; block < outer; block++) {
    for (let first = block * length * inner, end = first + length * inner, j = 0; j < inner; j++) {
      let high = 0;
      let low = 0;
      for (let i = first + j; i < end; i += inner) {
        high += x[i] >> 16;
        low += x[i] & 0xffff;
      }
      out[to++] = high * 0x10000 + low;
    }
  }
}

/** Works out again, with no overflow, each of the means in `out` that is not finite. */
export function mendMeans(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  for (let block = 0, to = 0; block < outer; block++) {
    for (let first = block * length * inner, end = first + length * inner, j = 0; j < inner; j++, to++) {
      if (Number.isFinite(out[to])) continue;
      let total = 0;
      for (let i = first + j; i < end && !Number.isNaN(total); i += inner) total += x[i] * SUM_SCALE;
      out[to] = meanOfScaled(total, length);
    }
  }
}
