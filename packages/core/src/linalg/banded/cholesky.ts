// The Cholesky factor of a banded matrix, and its derivative in both directions, inside the band.
import { type FloatDType, newStorage } from "../../protocol";
import { noiseOf } from "../dense/singular";
import { checkFill } from "../sparse/limit";
import { sparseSolvers } from "../sparse/solver";
import { type Bands, bandsByOffset, offsetsIn, zeroBands } from "./bands";

/**
 * The factor has `stride` bands, `spacing` apart: it fills in those between the matrix's, as far as their offsets' common
 * divisor allows. By rows, `[i·stride + d]` is the element of row `i` that lies `d` bands before the diagonal.
 */
interface Rows {
  readonly n: number;
  readonly spacing: number;
  readonly stride: number;
}

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

function rowsFor({ shape: [n], offsets }: Bands): Rows {
  const depths = Array.from(offsets, (offset) => -offset).filter((depth) => depth > 0);
  const spacing = depths.reduce(greatestDivisor, 0) || 1;
  return { n, spacing, stride: (depths[0] ?? 0) / spacing + 1 };
}

function byRows(verb: string, a: Bands, { n, spacing, stride }: Rows): Float64Array {
  const rows = newStorage(verb, "float64", checkFill(verb, n * stride));
  for (const [offset, band] of bandsByOffset(a)) {
    if (offset <= 0)
      for (let k = 0; k < band.length; k++) rows[(k - offset) * stride - offset / spacing] = band[k];
  }
  return rows;
}

function byBands(verb: string, rows: Float64Array, { n, spacing, stride }: Rows, dtype: FloatDType): Bands {
  const offsets = Array.from({ length: stride }, (_, d) => -d * spacing);
  const bands = zeroBands(verb, dtype, [n, n], offsetsIn([n, n], offsets));
  for (const [offset, band] of bandsByOffset(bands)) {
    for (let k = 0; k < band.length; k++) band[k] = rows[(k - offset) * stride - offset / spacing];
  }
  return bands;
}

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

/** The factor from the bands on and below the diagonal, or `undefined` if they are not positive definite. */
export function bandCholesky(verb: string, a: Bands, dtype: FloatDType): Bands | undefined {
  const layout = rowsFor(a);
  const { n, spacing, stride } = layout;
  const l = byRows(verb, a, layout);
  // The least share of a diagonal element that was left for its pivot.
  let share = 1;
  for (let i = 0, row = 0; i < n; i++, row += stride) {
    const reach = Math.min(stride - 1, Math.floor(i / spacing));
    for (let d = reach; d >= 0; d--) {
      const other = row - d * spacing * stride;
      let sum = l[row + d];
      for (let k = reach - d; k > 0; k--) sum -= l[row + d + k] * l[other + k];
      if (d === 0 && !(sum > 0 && sum < Infinity)) return undefined;
      if (d === 0) share = Math.min(share, sum / l[row]);
      l[row + d] = d === 0 ? Math.sqrt(sum) : sum / l[other];
    }
  }
  return share ** 2 < noiseOf(a.dtype) * n && !isRegular(verb, a)
    ? undefined
    : byBands(verb, l, layout, dtype);
}

// These two differentiate the loop above, forwards and backwards. Each gives `x` the bands of the factor.

/** How the `factor` changes when its matrix changes by `x`. */
export function factorTangent(verb: string, factor: Bands, x: Bands, dtype: FloatDType): Bands {
  const layout = rowsFor(factor);
  const { n, spacing, stride } = layout;
  const [l, t] = [factor, x].map((bands) => byRows(verb, bands, layout));
  for (let i = 0, row = 0; i < n; i++, row += stride) {
    const reach = Math.min(stride - 1, Math.floor(i / spacing));
    for (let d = reach; d >= 0; d--) {
      const other = row - d * spacing * stride;
      let sum = t[row + d];
      for (let k = reach - d; k > 0; k--)
        sum -= t[row + d + k] * l[other + k] + l[row + d + k] * t[other + k];
      t[row + d] = (d === 0 ? sum / 2 : sum - l[row + d] * t[other]) / l[other];
    }
  }
  return byBands(verb, t, layout, dtype);
}

/** The cotangent of the matrix, from the cotangent `x` of its `factor`. */
export function matrixCotangent(verb: string, factor: Bands, x: Bands, dtype: FloatDType): Bands {
  const layout = rowsFor(factor);
  const { n, spacing, stride } = layout;
  const [l, g] = [factor, x].map((bands) => byRows(verb, bands, layout));
  for (let i = n - 1, row = i * stride; i >= 0; i--, row -= stride) {
    const reach = Math.min(stride - 1, Math.floor(i / spacing));
    for (let d = 0; d <= reach; d++) {
      const other = row - d * spacing * stride;
      g[row + d] /= d === 0 ? 2 * l[other] : l[other];
      if (d > 0) g[other] -= g[row + d] * l[row + d];
      for (let k = reach - d; k > 0; k--) {
        g[row + d + k] -= g[row + d] * l[other + k];
        g[other + k] -= g[row + d] * l[row + d + k];
      }
    }
  }
  return byBands(verb, g, layout, dtype);
}
