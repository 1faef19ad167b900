// What the two Jacobi methods share. They keep vectors as rows, so that a rotation reads memory in order.
import { swapRows } from "./elimination";

/** Convergence is quadratic and takes under ten sweeps; the bound is there so that no input can hang. */
export const MAX_SWEEPS = 60;

/** The tangent of the smaller angle that makes [[first, off], [off, second]] diagonal. */
export function rotationTangent(first: number, second: number, off: number): number {
  const half = 0.5 * (second - first);
  const length = Math.sqrt(half * half + off * off);
  return off / (half < 0 ? half - length : half + length);
}

export function rotateRows(
  data: number[],
  p: number,
  q: number,
  width: number,
  cosine: number,
  sine: number,
): void {
  for (let i = p * width, j = q * width, end = i + width; i < end; i++, j++) {
    const x = data[i];
    const y = data[j];
    data[i] = cosine * x - sine * y;
    data[j] = sine * x + cosine * y;
  }
}

/** Moves the value that is next in ascending (1) or descending (−1) order to place `i`, and says from where. */
export function selectNext(values: number[], i: number, count: number, direction: number): number {
  let best = i;
  for (let j = i + 1; j < count; j++) if (direction * values[j] < direction * values[best]) best = j;
  swapRows(values, i, best, 1);
  return best;
}
