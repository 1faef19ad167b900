// Inverses and solutions. `out` may be an operand.
import { exponentOf, NO_EXPONENT, ONE, scaleFor, timesPowerOfTwo } from "../scaling";
import { copy, fill, writeIdentity } from "./elements";
import { substitute } from "./elimination";
import { type Factors, factorise, substituteFactors } from "./factors";
import { solveRectangular } from "./qr";
import type { Floats, Scratch } from "./scratch";

/** A right-hand side is scaled down only from here on, so that its small elements do not underflow. */
const MAX_EXPONENT = 900;

/** For each column of `b[n, k]`, the exponent that keeps it in range once row `i` is divided by `2^exponents[i]`. */
function columnShifts(scratch: Scratch, b: Floats, exponents: Floats, n: number, k: number): Floats {
  const shifts = fill(scratch.take(k), NO_EXPONENT, 0, k);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < k; j++) shifts[j] = Math.max(shifts[j], exponentOf(b[i * k + j]) - exponents[i]);
  }
  for (let j = 0; j < k; j++) {
    const largest = scaleFor(shifts[j]);
    shifts[j] = largest < 0 ? largest : Math.max(0, largest - MAX_EXPONENT);
  }
  return shifts;
}

/** Copies a row of `k` elements, each times `2^(exponent + sign·shifts[j])`. */
function moveRow(
  out: Floats,
  to: number,
  x: Floats,
  from: number,
  k: number,
  exponent: number,
  shifts: Floats | undefined,
  sign: number,
): void {
  if (shifts)
    for (let j = 0; j < k; j++) out[to + j] = timesPowerOfTwo(x[from + j], exponent + sign * shifts[j]);
  else if (exponent === 0) copy(out, x, k, to, from);
  else for (let j = 0, factor = timesPowerOfTwo(1, exponent); j < k; j++) out[to + j] = x[from + j] * factor;
}

/** Writes `A⁻¹·b` for `b[n, k]`, or the same with A⁻ᵀ. */
export function solveFactored(
  scratch: Scratch,
  out: Floats,
  factors: Factors,
  b: Floats,
  k: number,
  transposed = false,
): void {
  const { n, order } = factors;
  if (factors.triangle && !factors.isExtreme && out !== factors.lu) {
    substitute(scratch, out, factors.lu, n, k, factors.triangle, transposed, b);
    return;
  }
  const before = transposed ? factors.columns : factors.rows;
  const after = transposed ? factors.rows : factors.columns;
  const shifts = factors.isExtreme ? columnShifts(scratch, b, before, n, k) : undefined;
  const x = scratch.take(n * k);
  for (let i = 0; i < n; i++) {
    const row = transposed ? i : order[i] | 0;
    moveRow(x, i * k, b, row * k, k, -before[row], shifts, -1);
  }
  substituteFactors(scratch, x, factors, k, transposed);
  for (let i = 0; i < n; i++) {
    const row = transposed ? order[i] | 0 : i;
    moveRow(out, row * k, x, i * k, k, -after[row], shifts, 1);
  }
}

/** Writes `scale·A⁻¹`, or its transpose. The identity is permuted afterwards, so that its zeros can be skipped. */
export function invertFactored(
  scratch: Scratch,
  out: Floats,
  factors: Factors,
  transposed = false,
  scale = ONE,
): void {
  const { n, order, rows, columns } = factors;
  const x = writeIdentity(scratch.take(n * n), n, n, scale.mantissa);
  substituteFactors(scratch, x, factors, n, false);
  const [down, along] = transposed ? [1, n] : [n, 1];
  for (let i = 0; i < n; i++) {
    const exponent = scale.exponent - columns[i];
    for (let j = 0; j < n; j++) {
      const column = order[j] | 0;
      out[i * down + column * along] = timesPowerOfTwo(x[i * n + j], exponent - rows[column]);
    }
  }
}

/**
 * Writes the `x[n, k]` that solves `a·x = b` for `a[m, n]`, or answers false, with nothing written, if `a` is singular
 * at the precision of `dtype`.
 */
export function solveSystem(
  scratch: Scratch,
  out: Floats,
  a: Floats,
  b: Floats,
  m: number,
  n: number,
  k: number,
  dtype: string,
): boolean {
  if (m !== n) return solveRectangular(scratch, out, a, b, m, n, k, dtype);
  const factors = factorise(scratch, a, n, dtype);
  if (factors) solveFactored(scratch, out, factors, b, k);
  return factors !== undefined;
}
