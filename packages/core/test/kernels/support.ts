import { expect } from "vitest";
import { withoutWebAssembly } from "../../../../tests/support/plain";
import * as kernels from "../../src/kernels";
import { type DType, dtypeOfStorage, newStorage, type Storage } from "../../src/protocol";
import * as scalar from "../../src/scalar";

export type Kernels = typeof kernels;

export const plain: Kernels = await withoutWebAssembly(() => import("../../src/kernels"));

export const simd: Kernels = kernels;
export const FLOATS = ["float32", "float64"] as const;
export const DTYPES = [...FLOATS, "int32", "bool"] as const;
/** Either side of each threshold, of a vector and of a block. */
export const LENGTHS = [0, 1, 3, 25, 65, 66, 67, 259, 2049, 4096, 4099, 16391];
export const SPECIALS = [0, -0, Infinity, -Infinity, NaN, 1, -1];

let state = 1;
export function random(): number {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

/** Seeded values. Integers reach far enough to wrap; with `special`, floats have ties, zeros and non-finite values. */
export function sample(dtype: DType, length: number, special = false): Storage {
  const x = newStorage("sample", dtype, length);
  for (let i = 0; i < length; i++) {
    const u = random();
    if (dtype === "bool") x[i] = +(u < 0.5);
    else if (dtype === "int32") x[i] = (u - 0.5) * (random() < 0.5 ? 8 : 2 ** 32);
    else x[i] = special && u < 0.3 ? SPECIALS[Math.floor(random() * SPECIALS.length)] : 8 * random() - 4;
  }
  return x;
}

export function indicesBelow(limit: number, count: number, gaps = false): Int32Array {
  return Int32Array.from({ length: count }, () =>
    gaps && random() < 0.1 ? -1 : Math.floor(random() * limit),
  );
}

const ROOM = 1 << 24;
const GUARD = 0x5a;
const arena = simd.createArena();
arena.run(() => simd.allocate("test", "bool", ROOM));
arena.reset();
const regions = [
  simd.residentStorage("test", "bool", [ROOM])[0],
  simd.residentStorage("test", "bool", [ROOM])[0],
  arena.run(() => simd.allocate("test", "bool", ROOM)),
];

/** Where successive arrays of a call live: a region, or −1 for a caller's array. */
const LAYOUTS = [[-1], [0], [2], [-1, 0, 1], [0, 1, -1, 2], [2, -1, 0]];

export type Place = <S extends Storage>(x: S) => S;

/**
 * Calls `check` with plain loops, and then with SIMD for each mix of heaps. `place` copies an array to its heap,
 * off the vector grid and with guard bytes close behind, which must survive.
 */
export function inEveryHeap(check: (kernels: Kernels, place: Place) => void): void {
  check(plain, (x) => x.slice() as typeof x);
  for (const layout of LAYOUTS) {
    const guards: Uint8Array[] = [];
    let used = 8;
    let count = 0;
    check(simd, (x) => {
      const region = regions[layout[count++ % layout.length]];
      if (!region) return x.slice() as typeof x;
      const View = x.constructor as Float64ArrayConstructor;
      const copy = new View(region.buffer as ArrayBuffer, region.byteOffset + used, x.length);
      copy.set(x);
      const end = Math.ceil((used + x.byteLength + 1) / 8) * 8;
      guards.push(region.subarray(used + x.byteLength, end).fill(GUARD));
      used = end;
      return copy as typeof x;
    });
    if (!guards.every((guard) => guard.every((byte) => byte === GUARD)))
      expect.fail("a kernel wrote past an array");
  }
}

/** Equal values, signs of zero included, or else within `relative` of the expected one plus `absolute`. */
export function expectValues(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  label: string,
  relative = 0,
  absolute = 0,
): void {
  if (actual.length !== expected.length)
    expect.fail(`${label}: ${actual.length} values, not ${expected.length}`);
  for (let i = 0; i < expected.length; i++) {
    if (Object.is(actual[i], expected[i])) continue;
    const allowed = relative * Math.abs(expected[i]) + absolute;
    if (allowed < Infinity && Math.abs(actual[i] - expected[i]) < allowed) continue;
    expect.fail(`${label}: element ${i} of ${expected.length} is ${actual[i]}, not ${expected[i]}`);
  }
}

export const epsilonOf = (dtype: DType): number =>
  dtype === "float32" ? 2 ** -23 : dtype === "float64" ? 2 ** -52 : 0;

export function tabulate(dtype: DType, length: number, f: (i: number) => number): Storage {
  const x = newStorage("tabulate", dtype, length);
  for (let i = 0; i < length; i++) x[i] = f(i);
  return x;
}

/** Runs the scalar function of this name on typed arrays and numbers. */
export function run(kernels: Kernels, name: string, out: Storage, ...operands: (Storage | number)[]): void {
  const inputs = operands.map((x) => (typeof x === "number" ? x : arrayOf(x)));
  const dtype = name === "select" ? dtypeOfStorage(out) : inputs.find((x) => typeof x !== "number")?.dtype;
  kernels.applyScalar(scalar[name], dtype, arrayOf(out), inputs);
}

export function arrayOf(data: Storage, shape = [data.length]) {
  return { dtype: dtypeOfStorage(data), shape, data };
}
