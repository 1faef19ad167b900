import { expect, test } from "vitest";
import {
  DTYPES,
  epsilonOf,
  expectValues,
  FLOATS,
  inEveryHeap,
  LENGTHS,
  plain,
  random,
  run,
  SPECIALS,
  sample,
  simd,
  tabulate,
} from "./support";

const REFERENCE = {
  neg: (x) => -x,
  abs: Math.abs,
  sign: Math.sign,
  relu: (x) => Math.max(x, 0),
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  tanh: Math.tanh,
  sigmoid: (x) => (x < 0 ? Math.exp(x) / (1 + Math.exp(x)) : 1 / (1 + Math.exp(-x))),
};
const OPS = Object.keys(REFERENCE);
const opsOf = (dtype) => (dtype === "bool" ? OPS.slice(1, 4) : dtype === "int32" ? OPS.slice(0, 4) : OPS);

test.each(DTYPES)("unary verbs on %s, into another array and in place", (dtype) => {
  for (const op of opsOf(dtype)) {
    const tolerance = OPS.indexOf(op) > 4 ? 3 * epsilonOf(dtype) : 0;
    for (const length of LENGTHS) {
      const x = sample(dtype, length, true);
      const expected = x.map(REFERENCE[op]);
      inEveryHeap((kernels, place) => {
        const [out, input] = [place(x).fill(1), place(x)];
        run(kernels, op, out, input);
        expectValues(out, expected, op, tolerance);
        run(kernels, op, input, input);
        expectValues(input, out, `${op} in place`);
      });
    }
  }
});

test.each(FLOATS)("elementary functions are within a few ulp over all of %s", (dtype) => {
  const [least, most, limit] = dtype === "float32" ? [-149, 128, 110] : [-1074, 1024, 760];
  const draws = [
    () => (random() < 0.5 ? -1 : 1) * 2 ** (least + (most - least) * random()),
    () => limit * (2 * random() - 1),
    () => 4 * random() - 2,
    () => 1 + (random() - 0.5) * 2 ** (-30 * random()),
  ];
  const x = tabulate(dtype, 200_000, (i) => SPECIALS[i] ?? draws[i % 4]());
  const out = x.slice();
  for (const op of ["exp", "log", "tanh", "sigmoid"]) {
    run(simd, op, out, x);
    expectValues(out, x.map(REFERENCE[op]), op, 3 * epsilonOf(dtype), 2 * 2 ** least);
  }
});

test("exact points stay exact", () => {
  for (const [op, x, y] of [
    ["exp", 0, 1],
    ["log", 1, 0],
    ["tanh", 1000, 1],
    ["tanh", -0, -0],
    ["sigmoid", 0, 0.5],
    ["sigmoid", 1000, 1],
  ]) {
    for (const dtype of FLOATS) {
      const values = tabulate(dtype, 100, () => x);
      run(simd, op, values, values);
      expect(values[99]).toBe(y);
    }
  }
});

test("the two copies under test take different paths", () => {
  const x = sample("float32", 1000);
  const [looped, vectorised] = [x.slice(), x.slice()];
  run(plain, "exp", looped, x);
  run(simd, "exp", vectorised, x);
  expect(looped).toEqual(x.map(Math.exp));
  expect(vectorised).not.toEqual(looped);
});
