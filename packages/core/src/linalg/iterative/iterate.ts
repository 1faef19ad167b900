// The method of conjugate gradients (Hestenes and Stiefel, 1952).
import { type FloatDType, fail, newStorage, type Storage } from "../../protocol";
import { reciprocalScale } from "../sparse/scaled";

export interface Stopping {
  readonly tolerance: number;
  readonly maxIterations: number;
}

const verb = "conjugateGradient";

function dotOf(a: Storage, b: Storage): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function largestOf(x: Storage): number {
  let largest = 0;
  for (let i = 0; i < x.length; i++) largest = Math.max(largest, Math.abs(x[i]));
  return largest;
}

/** The `x` with `times(x)` equal to `b`. A product need only last until the next, and must leave its vector as it is. */
export function iterate(
  times: (v: Storage) => Storage,
  b: Storage,
  dtype: FloatDType,
  { tolerance, maxIterations }: Stopping,
): Storage {
  const n = b.length;
  const result = newStorage(verb, dtype, n);
  const largest = largestOf(b);
  if (!(largest > 0 && largest < Infinity)) return result.fill(largest && NaN);
  // With `b` scaled to about 1, no sum of squares overflows or underflows.
  const scale = reciprocalScale(largest);
  const x = new Float64Array(n);
  const residual = new Float64Array(b).map((value) => value * scale);
  const direction = newStorage(verb, dtype, n);
  direction.set(residual);
  let squares = dotOf(residual, residual);
  const start = Math.sqrt(squares);
  const epsilon = dtype === "float32" ? 2 ** -23 : Number.EPSILON;
  // The most that the matrix has been seen to stretch a vector.
  let stretch = 0;
  for (let step = 0; ; step++) {
    if (Math.sqrt(squares) <= Math.max(tolerance, epsilon / 16) * start) {
      // The residual that the steps keep can drift from the true one, which rounding keeps from being much smaller than this.
      const rounding = 16 * epsilon * stretch * largestOf(x) * Math.sqrt(n);
      result.set(x);
      const product = times(result);
      for (let i = 0; i < n; i++) direction[i] = residual[i] = b[i] * scale - product[i];
      squares = dotOf(residual, residual);
      if (Math.sqrt(squares) <= tolerance * start + Math.min(rounding, start / 16)) break;
    }
    if (step === maxIterations) {
      const share = (Math.sqrt(squares) / start).toPrecision(2);
      fail(
        "limit",
        verb,
        `the residual is still ${share} of b after ${step} iterations; raise maxIterations or tolerance, or use solve`,
      );
    }
    const product = times(direction);
    const curvature = dotOf(direction, product);
    if (!(curvature > 0 && curvature < Infinity))
      fail(
        "notPositiveDefinite",
        verb,
        `the matrix is not ${curvature <= 0 ? "positive definite" : "finite"}; use solve`,
      );
    const length = squares / curvature;
    stretch = Math.max(stretch, 1 / length);
    let next = 0;
    for (let i = 0; i < n; i++) {
      x[i] += length * direction[i];
      residual[i] -= length * product[i];
      next += residual[i] * residual[i];
    }
    for (let i = 0, kept = next / squares; i < n; i++) direction[i] = residual[i] + kept * direction[i];
    squares = next;
  }
  for (let i = 0; i < n; i++) result[i] = x[i] / scale;
  return result;
}
