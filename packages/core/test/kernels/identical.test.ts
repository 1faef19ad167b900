import { expect, test } from "vitest";
import { DTYPES, inEveryHeap, LENGTHS, sample, simd } from "./support";

test.each(DTYPES)("identical finds one changed %s element, wherever it is", (dtype) => {
  for (const length of LENGTHS) {
    const x = sample(dtype, length, true);
    inEveryHeap((kernels, place) => {
      const [a, b] = [place(x), place(x)];
      expect(kernels.identical(a, b)).toBe(true);
      for (const i of length ? [0, length >> 1, length - 1] : []) {
        const before = b.slice(i, i + 1);
        b[i] = +(a[i] !== 1);
        expect(kernels.identical(a, b), `${i} of ${length}`).toBe(false);
        b.set(before, i);
      }
    });
  }
});

test("identical tells the zeros apart, and takes plain lists", () => {
  expect(simd.identical(Float32Array.of(0), Float32Array.of(-0))).toBe(false);
  expect(simd.identical([1, NaN], [1, NaN])).toBe(true);
  expect(simd.identical([1, 0], [1, -0])).toBe(false);
});
