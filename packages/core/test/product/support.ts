import { expect } from "vitest";
import type { Storage } from "../../src/protocol";
import { randomIntegers } from "./random";

export type StorageType = Float32ArrayConstructor | Float64ArrayConstructor;
export const TYPES: StorageType[] = [Float32Array, Float64Array];

/** Small integers, whose sums are exact in any order, at an odd offset in their buffer. */
export function smallValues(Type: StorageType, length: number, seed: number): Storage {
  const next = randomIntegers(seed);
  const values = new Type(length + 1).subarray(1);
  for (let i = 0; i < length; i++) values[i] = next(9) - 4;
  return values;
}

/** Equal elements, where NaN equals NaN and the sign of a zero is free. */
export function expectSame(found: Storage, wanted: Storage, label: string): void {
  const at = wanted.findIndex((x: number, i: number) => x !== found[i] && !Object.is(x, found[i]));
  expect(found[at], `${label}, at ${at}`).toBe(wanted[at]);
  expect(found.length).toBe(wanted.length);
}
