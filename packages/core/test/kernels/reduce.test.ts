import { expect, test } from "vitest";
import { SUM, sizeOf } from "../../src/protocol";
import {
  DTYPES,
  epsilonOf,
  expectValues,
  FLOATS,
  inEveryHeap,
  LENGTHS,
  plain,
  random,
  sample,
  simd,
  tabulate,
} from "./support";

const MEAN = { name: "mean", identity: 0, gives: "mean" } as const;

const total = (xs) => xs.reduce((a, b) => a + b, 0);
function firstOf(xs, pick) {
  const best = xs.reduce((a, b) => pick(a, b));
  return xs.findIndex((x) => x === best || Number.isNaN(x));
}
const REFERENCE = {
  sum: total,
  mean: (xs) => total(xs) / xs.length,
  prod: (xs) => xs.reduce((a, b) => a * b, 1),
  max: (xs) => xs[firstOf(xs, Math.max)],
  min: (xs) => xs[firstOf(xs, Math.min)],
  argmax: (xs) => firstOf(xs, Math.max),
  argmin: (xs) => firstOf(xs, Math.min),
};
const FOLDS = {
  sum: SUM,
  mean: MEAN,
  prod: { name: "prod", identity: 1, gives: "total" },
  max: { name: "max", identity: -Infinity, gives: "total" },
  min: { name: "min", identity: Infinity, gives: "total" },
  argmax: { name: "argmax", identity: -Infinity, gives: "position" },
  argmin: { name: "argmin", identity: Infinity, gives: "position" },
};
const opsOf = (dtype) =>
  Object.keys(REFERENCE).filter((op) =>
    dtype === "bool" ? /max|min/.test(op) : dtype !== "int32" || op !== "mean",
  );

// biome-ignore format: [outer, length, inner]
const LAYOUTS = [
  [2, 3, 2], [0, 4, 3], [3, 4, 0], [3000, 1, 1], [400, 3, 1], [500, 13, 1], [9, 1031, 1], [3, 4097, 1], [1, 12289, 1], [1, 300, 1],
  [1, 700, 3], [3, 410, 13], [1, 3, 4101], [2, 5, 2048], [50, 1, 300],
];

/** Smooth values, then ties among zeros and infinities with a rare NaN. */
function inputsOf(dtype, size) {
  if (dtype === "bool") return [sample(dtype, size)];
  // Few enough of the factors exceed 1 for every product to fit.
  if (dtype === "int32") return [tabulate(dtype, size, (i) => (i % 997 ? (random() < 0.5 ? 1 : -1) : 3))];
  const tie = () => (random() < 0.0005 ? NaN : [0, -0, -1, -Infinity][Math.floor(random() * 4)]);
  return [tabulate(dtype, size, () => 0.75 + random() / 2), tabulate(dtype, size, tie)];
}

test.each(DTYPES)("reductions of %s along every kind of axis", (dtype) => {
  for (const [outer, length, inner] of LAYOUTS) {
    for (const x of inputsOf(dtype, sizeOf([outer, length, inner]))) {
      const runs = Array.from({ length: outer * inner }, (_, i) =>
        Array.from({ length }, (_, k) => x[(Math.floor(i / inner) * length + k) * inner + (i % inner)]),
      );
      for (const op of opsOf(dtype)) {
        const expected = tabulate(op.startsWith("arg") ? "int32" : dtype, runs.length, (i) =>
          REFERENCE[op](runs[i]),
        );
        inEveryHeap((kernels, place) => {
          const [input, out] = [place(x), place(expected).fill(1)];
          kernels.reduceAxis(FOLDS[op], out, input, outer, length, inner);
          expectValues(
            out,
            expected,
            `${op} of [${[outer, length, inner]}]`,
            /sum|mean/.test(op) ? (dtype === "float64" ? 200 : 2) * epsilonOf(dtype) : 0,
          );
        });
      }
    }
  }
});

test.each(DTYPES)("whole-array reductions of %s", (dtype) => {
  for (const length of LENGTHS.slice(1)) {
    const [a, b] = [sample(dtype, length), sample(dtype, length)];
    const ops = Object.entries(REFERENCE).filter(([op]) => op !== "prod" || dtype !== "int32");
    const scale = dtype === "int32" ? 2 ** 31 : 1;
    const expected = ops.map(([op, f]) => [op, f([...a])]);
    inEveryHeap((kernels, place) => {
      const x = place(a);
      for (const [op, value] of expected)
        expectValues([kernels.reduceAll(FOLDS[op], x)], [value], op, 0, /sum|mean/.test(op) ? 1e-10 : 0);
      expectValues(
        [kernels.dot(x, place(b))],
        [total(Array.from(a, (v, i) => v * b[i]))],
        "dot",
        0,
        1e-10 * scale ** 2,
      );
      expectValues([kernels.norm(x)], [Math.sqrt(total(Array.from(a, (v) => v * v)))], "norm", 1e-13);
    });
  }
});

test("empty runs give the identity", () => {
  const none = new Float32Array(0);
  expect(["sum", "prod", "mean"].map((op) => simd.reduceAll(FOLDS[op], none))).toEqual([0, 1, NaN]);
  const out = new Float32Array(300).fill(7);
  simd.reduceAxis(SUM, out, none, 1, 0, 300);
  expect(out).toEqual(new Float32Array(300));
});

test("a float32 sum keeps counting past 2^24", () => {
  const x = new Float32Array(2e7).fill(0.1);
  expect(simd.reduceAll(MEAN, x)).toBeCloseTo(x[0], 10);
});

test("norm rescales at both ends of the range", () => {
  for (const kernels of [simd, plain]) {
    for (const [dtype, size] of [
      ["float64", 1e-180],
      ["float64", 5e-324],
      ["float64", 1e300],
      ["float32", 2 ** -140],
      ["float32", 2 ** 120],
    ]) {
      for (const length of [4, 400])
        expectValues(
          [kernels.norm(tabulate(dtype, length, () => size))],
          [size * length ** 0.5],
          "norm",
          1e-13,
        );
    }
    expect([[0], [1, Infinity], [NaN, 1]].map((x) => kernels.norm(Float64Array.from(x)))).toEqual([
      0,
      Infinity,
      NaN,
    ]);
  }
});

test.each(FLOATS)("allFinite on %s", (dtype) => {
  for (const length of [3, 5001]) {
    const x = tabulate(dtype, length, () => (dtype === "float32" ? 3e38 : 1e308));
    expect(simd.allFinite(x)).toBe(true);
    for (const bad of [NaN, Infinity, -Infinity]) expect(simd.allFinite(x.fill(bad, length - 1))).toBe(false);
  }
});

test("cumsum runs along either axis, and refuses to wrap int32", () => {
  const out = new Float64Array(6);
  simd.cumsum(out, Float64Array.of(1, 2, 3, 4, 5, 6), 2, 3, 1);
  expect([...out]).toEqual([1, 3, 6, 4, 9, 15]);
  simd.cumsum(out, Float64Array.of(1, 2, 3, 4, 5, 6), 1, 3, 2);
  expect([...out]).toEqual([1, 2, 4, 6, 9, 12]);
  const integers = new Int32Array(2);
  expect(() => simd.cumsum(integers, Int32Array.of(2 ** 31 - 1, 1), 1, 2, 1)).toThrow("does not fit int32");
});
