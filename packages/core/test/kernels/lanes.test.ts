import { describe, expect, test } from "vitest";
import { withoutWebAssembly } from "../../../../tests/support/plain";
import * as strides from "../../src/kernels/stride";
import * as tallies from "../../src/kernels/tally";
import { newStorage } from "../../src/protocol";
import { DTYPES, expectValues, random, sample, tabulate } from "./support";

const plain = await withoutWebAssembly(() => import("../../src/kernels/tally"));

// biome-ignore format: [outer, length, inner]
const LAYOUTS: [number, number, number][] = [
  [2, 3, 2], [0, 4, 3], [3, 4, 0], [90, 0, 1], [3000, 1, 1], [1500, 3, 1], [500, 13, 1], [40, 300, 1], [3, 4097, 1], [1, 12289, 1],
  [1, 1700, 3], [3, 410, 13], [2, 3, 4101], [2, 5, 2048], [50, 1, 300], [300, 2, 5],
];

function lanesOf(x, [outer, length, inner]): number[][] {
  return Array.from({ length: outer * inner }, (_, lane) =>
    Array.from({ length }, (_, i) => x[(Math.floor(lane / inner) * length + i) * inner + (lane % inner)]),
  );
}

const total = (xs) => xs.reduce((a, b) => a + b, 0);
const REFERENCE = {
  ANY: ["bool", (xs) => +xs.some((x) => x !== 0)],
  ALL: ["bool", (xs) => +xs.every((x) => x !== 0)],
  COUNT: ["int32", (xs) => xs.filter((x) => x !== 0).length],
  SIZES: ["float64", (xs) => total(xs.map(Math.abs))],
  LARGEST_SIZE: ["float32", (xs) => Math.fround(Math.max(0, ...xs.map(Math.abs)))],
};

describe.each(DTYPES)("%s", (dtype) => {
  test.each(LAYOUTS)("tallies of [%i, %i, %i]", (...around) => {
    const [outer, length, inner] = around;
    const rare = () => random() * length < 0.7;
    // In the last, the early rows are decided at once and the later ones never.
    const inputs = [
      () => (rare() ? NaN : 1),
      () => (rare() ? 1 : -0),
      (i) => +(i < (outer * length * inner) / 2),
    ].map((f) => tabulate(dtype, outer * length * inner, f));
    for (const x of [...inputs, sample(dtype, outer * length * inner)]) {
      const lanes = lanesOf(x, around);
      for (const [name, [type, reference]] of Object.entries(REFERENCE)) {
        const wanted = lanes.map(reference);
        for (const module of [tallies, plain]) {
          const out = newStorage("", type, lanes.length);
          module.tallyAxis(module[name], out, x, around);
          expectValues(out, wanted, name, type === "float64" ? 1e-12 : 0);
        }
      }
    }
  });

  test.each(LAYOUTS.filter(([, length]) => length > 1))("deviations of [%i, %i, %i]", (...around) => {
    const x = tabulate(
      dtype,
      around[0] * around[1] * around[2],
      () => Math.round(random()) * (1 + random() / 2),
    );
    const wanted = lanesOf(x, around).map((xs) => {
      const mean = total(xs) / xs.length;
      return Math.sqrt(total(xs.map((value) => (value - mean) ** 2)) / 7);
    });
    for (const module of [tallies, plain]) {
      const out = new Float64Array(wanted.length);
      module.tallyAxis(module.SQUARES, out, x, around, { isCentred: true, divisor: 7, takesRoot: true });
      expectValues(out, wanted, "deviation", 1e-12);
    }
  });

  test.each(LAYOUTS.filter(([, length]) => length > 1))("strided copies of [%i, %i, %i]", (...around) => {
    const [outer, length, inner] = around;
    const x = sample(dtype, outer * length * inner);
    for (const step of [-1, 2, -3, 9]) {
      const start = step < 0 ? length - 1 : 1;
      const count = Math.ceil((step < 0 ? length : length - 1) / Math.abs(step));
      const out = newStorage("", dtype, outer * count * inner);
      strides.copyStrided(out, x, around, [start, count, step]);
      const lanes = lanesOf(x, around).map((xs) =>
        Array.from({ length: count }, (_, i) => xs[start + i * step]),
      );
      expectValues(lanesOf(out, [outer, count, inner]).flat(), lanes.flat(), `step ${step}`, 0);
    }
  });
});

test.each([3, 101])("the flags tell of a total of %i squares that is out of range", (length) => {
  const flagsOf = (value) =>
    tallies.tallyAxis(tallies.SQUARES, new Float64Array(1), new Float64Array(length).fill(value), [
      1,
      length,
      1,
    ]);
  expect([1e200, 1, 1e-200].map(flagsOf)).toEqual([tallies.SOME_INFINITE, 0, tallies.SOME_TINY]);
});
