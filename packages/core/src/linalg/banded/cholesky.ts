import { type FloatDType, newStorage } from "../../protocol";
import { noiseOf } from "../dense/singular";
import { checkFill } from "../sparse/limit";
import { sparseSolvers } from "../sparse/solver";
import { type Bands, bandsByOffset, offsetsIn, zeroBands } from "./bands";

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** Whether the symmetric matrix with the lower bands of `a` is regular. Rounding can leave positive pivots in any. */
function isRegular(verb: string, a: Bands): boolean {
  const lower = [...a.offsets].filter((offset) => offset <= 0);
  const whole = zeroBands(
    verb,
    a.dtype,
    a.shape,
    offsetsIn(a.shape, [...lower, ...lower.map((offset) => -offset)]),
  );
  const own = bandsByOffset(a);
  for (const [offset, band] of bandsByOffset(whole)) band.set(own.get(-Math.abs(offset)) ?? []);
  const zeros = new Float64Array(a.shape[0]);
  return sparseSolvers(verb, { ...whole, kind: "banded" })[0].solve(zeros.slice(), zeros, 1, false);
}

/**
 * The Cholesky factor from the bands on and below the diagonal, or `undefined` if they are not positive definite. It
 * fills in the bands between them, as far as their offsets' common divisor allows.
 */
export function bandCholesky(verb: string, a: Bands, dtype: FloatDType): Bands | undefined {
  const n = a.shape[0];
  const depths = Array.from(a.offsets, (offset) => -offset).filter((depth) => depth > 0);
  const spacing = depths.reduce(greatestDivisor, 0) || 1;
  const width = (depths[0] ?? 0) / spacing;
  const stride = width + 1;
  // `rows[i·stride + d]` is the element of row `i` that lies `d` bands before the diagonal.
  const rows = newStorage(verb, "float64", checkFill(verb, n * stride));
  for (const [offset, band] of bandsByOffset(a)) {
    if (offset <= 0)
      for (let k = 0; k < band.length; k++) rows[(k - offset) * stride - offset / spacing] = band[k];
  }
  // The least share of a diagonal element that was left for its pivot.
  let share = 1;
  for (let i = 0, row = 0; i < n; i++, row += stride) {
    const reach = Math.min(width, Math.floor(i / spacing));
    for (let d = reach; d >= 0; d--) {
      const other = row - d * spacing * stride;
      let sum = rows[row + d];
      for (let k = reach - d; k > 0; k--) sum -= rows[row + d + k] * rows[other + k];
      if (d === 0 && !(sum > 0 && sum < Infinity)) return undefined;
      if (d === 0) share = Math.min(share, sum / rows[row]);
      rows[row + d] = d === 0 ? Math.sqrt(sum) : sum / rows[other];
    }
  }
  if (share ** 2 < noiseOf(a.dtype) * n && !isRegular(verb, a)) return undefined;
  const offsets = Array.from({ length: stride }, (_, d) => -d * spacing);
  const factor = zeroBands(verb, dtype, a.shape, offsetsIn(a.shape, offsets));
  for (const [offset, band] of bandsByOffset(factor)) {
    for (let k = 0; k < band.length; k++) band[k] = rows[(k - offset) * stride - offset / spacing];
  }
  return factor;
}
