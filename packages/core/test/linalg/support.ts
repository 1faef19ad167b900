import { expect } from "vitest";
import { type AnyArray, dense, type HostArray, isArrayError, toDense } from "../../src";

export const valuesOf = (x: AnyArray): number[] => [...toDense(x as HostArray).data];

export function matrix(rows: number, columns: number, element: (i: number, j: number) => number) {
  return dense(
    Float64Array.from({ length: rows * columns }, (_, at) => element(Math.floor(at / columns), at % columns)),
    [rows, columns],
  );
}

export const identity = (n: number) => matrix(n, n, (i, j) => +(i === j));

/** Each element is within `tolerance` of its twin, relative to the largest. */
export function expectClose(found: AnyArray, wanted: AnyArray, tolerance = 1e-10): void {
  expect(found.shape).toEqual(wanted.shape);
  const [xs, ys] = [valuesOf(found), valuesOf(wanted)];
  const scale = ys.reduce((largest, y) => Math.max(largest, Math.abs(y)), 1);
  expect(xs.reduce((worst, x, i) => Math.max(worst, Math.abs(x - ys[i])), 0)).toBeLessThanOrEqual(
    tolerance * scale,
  );
}

/** The code of the error that `f` throws, if any. */
export function codeOf(f: () => unknown): string | undefined {
  try {
    f();
    return undefined;
  } catch (error) {
    if (isArrayError(error)) return error.code;
    throw error;
  }
}
