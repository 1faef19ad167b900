// The arithmetic of totals. Integer sums and products never wrap: they are worked out in float64, and then checked.
import { fail } from "./errors";

function refuseTotal(verb: string, total: number): never {
  return fail("dtype", verb, `the result ${total} does not fit int32; convert to float64 first`);
}

/** An integer total that an int32 array is to store. */
export function checkInt32(verb: string, total: number): number {
  return (total | 0) === total ? total | 0 : refuseTotal(verb, total);
}

/** An integer total that comes back as a number, which rounds past 2^53 but must be finite. */
export function checkFiniteTotal(verb: string, total: number): number {
  return Number.isFinite(total) ? total : refuseTotal(verb, total);
}

/** The number nearest to the sum of `count` products of integers, however they cancel. `b` is read in steps. */
export function integerDot(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  count = a.length,
  aStart = 0,
  bStart = 0,
  bStep = 1,
): number {
  let total = 0;
  let magnitude = 0;
  for (let i = 0; i < count; i++) {
    const term = a[aStart + i] * b[bStart + i * bStep];
    total += term;
    magnitude += Math.abs(term);
  }
  if (magnitude <= Number.MAX_SAFE_INTEGER) return total;
  let exact = BigInt(0);
  for (let i = 0; i < count; i++) exact += BigInt(a[aStart + i]) * BigInt(b[bStart + i * bStep]);
  return Number(exact);
}

/** What rounding lost from `sum`, which is `a + b` (Knuth's two-sum). It is NaN if the sum is not finite. */
export function roundingError(a: number, b: number, sum: number): number {
  const kept = sum - a;
  return a - (sum - kept) + (b - kept);
}

/** A total with its rounding errors added back. */
export function corrected(total: number, errors: number): number {
  return errors ? total + errors : total;
}

/** Finite values that are scaled by this have a finite sum, however many an array holds. */
export const SUM_SCALE = 2 ** -32;

/** The mean of `count` values, from their sum after scaling by `SUM_SCALE`. */
export function meanOfScaled(total: number, count: number): number {
  const mean = total / count / SUM_SCALE;
  // A mean of finite values overflows only by rounding.
  return Number.isFinite(total) && Math.abs(mean) === Infinity ? Math.sign(total) * Number.MAX_VALUE : mean;
}
