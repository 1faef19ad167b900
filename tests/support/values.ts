import { toDense } from "@structured-arrays/core";
import { expect } from "vitest";

/** The elements of an array, a list or a number, in a new list. */
export function valuesOf(x): number[] {
  if (typeof x !== "object") return [Number(x)];
  return Array.from(x.kind ? toDense(x).data : x);
}

/** Each value is at most `allowed(wanted)` from the wanted one. NaN and the infinities agree exactly. */
export function expectWithin(found, wanted, allowed: (wanted: number) => number): void {
  if (found.length !== wanted.length)
    throw new Error(`expected ${wanted.length} values, got ${found.length}`);
  for (let i = 0; i < wanted.length; i++) {
    if (found[i] === wanted[i] || Object.is(found[i], wanted[i])) continue;
    if (Number.isFinite(wanted[i]) && Math.abs(found[i] - wanted[i]) <= allowed(wanted[i])) continue;
    throw new Error(`expected ${wanted[i]} as element ${i} of ${wanted.length}, got ${found[i]}`);
  }
}

/** The largest finite magnitude, or 0. */
export function largestOf(values): number {
  let largest = 0;
  for (const value of values) if (Number.isFinite(value)) largest = Math.max(largest, Math.abs(value));
  return largest;
}

function compare(found, wanted, allowedFor): void {
  if (wanted.kind) expect(found.shape ?? []).toEqual(wanted.shape);
  const values = valuesOf(wanted);
  expectWithin(valuesOf(found), values, allowedFor(values));
}

/** Arrays, lists or numbers agree to a share of the largest wanted value, or of 1 if that is more. */
export function expectClose(found, wanted, tolerance = 1e-10): void {
  compare(found, wanted, (values) => {
    const allowed = tolerance * Math.max(1, largestOf(values));
    return () => allowed;
  });
}

/** As `expectClose`, but to a share of each wanted value. */
export function expectEachClose(found, wanted, tolerance = 1e-9): void {
  compare(found, wanted, () => (value) => tolerance * Math.max(1, Math.abs(value)));
}
