import { expect, test } from "vitest";
import { transfer } from "../../src/kernels";

const TYPES = [Float32Array, Float64Array, Int32Array, Uint8Array];

test.each(TYPES)("transfer copies a run to shared memory and back, and nothing beside it (%o)", (Type) => {
  for (const length of [0, 3, 1023, 1024, 1025, 4096, 9001]) {
    const x = new Type(length + 9).map((_, i) => i % 251).subarray(2);
    const shared = new Type(new SharedArrayBuffer(8 * (length + 16)) as never, 8, length + 8).fill(255);
    const expected = Type.from(shared);
    expected.set(x.subarray(3, 3 + length), 5);
    transfer(shared, 5, x, 3, length);
    expect(shared).toEqual(expected);
    const back = new Type(shared.length + 1);
    transfer(back, 1, shared);
    expect(back.subarray(1)).toEqual(expected);
  }
});

test("transfer converts between types", () => {
  const x = new Float64Array(5000).map((_, i) => i / 3);
  const out = new Float32Array(5000);
  transfer(out, 0, x);
  expect(out).toEqual(Float32Array.from(x));
});
