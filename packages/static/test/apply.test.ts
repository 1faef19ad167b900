// What every function promises about its operands and `out`, at every size and dtype.
import * as core from "@structured-arrays/core";
import * as fixed from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { DTYPES, expectClose, FLOATS, randomArray, SIZES, seeded } from "./support";

const { add, astype, identity, matmul, mul, svector, transpose, zeros } = fixed;
const random = seeded(2);
const positiveDefinite = (n, dtype) => {
  const root = randomArray(random, [n, n], dtype);
  return add(matmul(root, transpose(root)), identity(n, { dtype }));
};
const UNARY = ["inv", "tryInv", "cholesky", "tryCholesky", "expm", "transpose", "neg", "normalize"];
const BINARY = ["matmul", "add", "sub", "mul", "div", "solve", "trySolve"];

describe.each([...UNARY, ...BINARY])("%s", (name) => {
  const call = (a, b, out) => (UNARY.includes(name) ? fixed[name](a, out) : fixed[name](a, b, out));

  test("fills out, which may be either operand, with values rounded to the dtype", () => {
    for (const dtype of FLOATS) {
      for (const n of SIZES) {
        const operands = [positiveDefinite(n, dtype), randomArray(random, [n, n], dtype)];
        const expected = call(...operands);
        expect(expected).toStrictEqual(astype(expected, dtype));
        for (const which of [0, 1, 2]) {
          const copies = [...operands.map((x) => astype(x, dtype)), zeros([n, n], { dtype })];
          expect(call(copies[0], copies[1], copies[which])).toBe(copies[which]);
          expect(copies[which].data).toEqual(expected.data);
        }
      }
    }
  });

  test("refuses a wrong out before it writes", () => {
    for (const n of SIZES) {
      const a = positiveDefinite(n, "float64");
      for (const [out, code] of [
        [zeros([n, n + 1]), "shape"],
        [zeros([n * n]), "shape"],
        [zeros([n, n], { dtype: "float32" }), "dtype"],
        [zeros([n, n]).toDense(), "dtype"],
      ]) {
        expectError(() => call(a, a, out), code, name);
        expect(out.data.every((x) => x === 0)).toBe(true);
      }
      expectError(() => call(a, a, null), "dtype");
    }
  });

  test("takes empty matrices", () => {
    expect(call(zeros([0, 0]), zeros([0, 0])).shape).toEqual([0, 0]);
  });
});

const OTHERS = [
  "det",
  "trace",
  "dot",
  "norm",
  "cross",
  "outer",
  "lu",
  "qr",
  "eigh",
  "svd",
  "toColumnMajor",
  "toArray",
  "map",
  "astype",
  "withElement",
  "itemAt",
];

test.each([...UNARY, ...BINARY, ...OTHERS])("%s never misreads another kind", (name) => {
  const fields = { dtype: "float64", shape: [3, 3] };
  const call = (x) => () =>
    fixed[name](x, [...BINARY, "dot", "cross", "outer"].includes(name) ? x : undefined);
  let escaped: unknown;
  core.vmap((x) => (escaped = x))(core.rand([1, 3, 3]));
  expectError(call(escaped), "autodiff", name);
  expectError(call({ kind: "gpu", ...fields, device: {} }), "device", name);
  for (const x of [
    identity(3).toDense(),
    core.diagonal([1, 2, 3]),
    [1, 2, 3],
    new Float32Array(9),
    null,
    undefined,
  ]) {
    expectError(call(x), "dtype", name);
  }
});

const SHAPES = [
  [],
  [1],
  [2],
  [3],
  [4],
  [7],
  [0],
  [2, 2],
  [3, 3],
  [4, 4],
  [5, 5],
  [6, 6],
  [1, 3],
  [3, 1],
  [2, 3],
  [4, 3],
  [3, 7],
  [2, 6],
  [3, 0],
  [0, 3],
  [2, 3, 3],
  [2, 1, 1, 3],
];
const attempt = (run) => {
  try {
    return run();
  } catch (error) {
    if (!core.isArrayError(error)) throw error;
    return error.code;
  }
};
/** A result with −0 as 0 and few enough digits to hide the order of rounding. */
const summary = (x) => {
  if (typeof x === "string") return x;
  const values = typeof x === "number" ? [x] : [...x.data];
  return `${x.dtype} [${x.shape}] ${values.map((value) => (value + 0).toPrecision(4))}`;
};
/** Multiples of a quarter, whose sums and products are exact in either float. */
const exactArray = (shape, dtype) =>
  dtype.startsWith("float")
    ? astype(mul(randomArray(random, shape, "int32"), 0.25), dtype)
    : randomArray(random, shape, dtype);

test.each(["matmul", "add", "sub", "mul", "div", "dot"])(
  "%s agrees with dense arrays on every pair of shapes",
  (name) => {
    let pair = 0;
    for (const left of SHAPES) {
      for (const right of SHAPES) {
        pair++;
        for (const [first, second] of [
          ["float64", "float64"],
          ["float32", "float32"],
          [DTYPES[pair % 4], DTYPES[(pair >> 2) % 4]],
        ]) {
          const [a, b] = [exactArray(left, first), exactArray(right, second)];
          const twin = attempt(() => core[name](a.toDense(), b.toDense()));
          expect(summary(attempt(() => fixed[name](a, b)))).toBe(summary(twin));
        }
      }
    }
  },
);

test.each(["transpose", "neg", "norm", "trace"])("%s agrees with dense arrays", (name) => {
  for (const shape of SHAPES) {
    for (const dtype of DTYPES) {
      const a = exactArray(shape, dtype);
      const twin = attempt(() => core[name](a.toDense()));
      expect(summary(attempt(() => fixed[name](a)))).toBe(summary(twin.kind ? core.toDense(twin) : twin));
    }
  }
});

test.each(["add", "sub", "mul", "div"])("%s takes a number on either side, as dense arrays do", (name) => {
  for (const dtype of DTYPES) {
    for (const shape of [[3], [5, 5], [2, 2, 2]]) {
      const a = randomArray(random, shape, dtype);
      expect(fixed[name](a, 0.1).toDense()).toEqual(core[name](a.toDense(), 0.1));
      expect(fixed[name](0.1, a).toDense()).toEqual(core[name](0.1, a.toDense()));
    }
  }
  expectError(() => fixed[name](1, 2), "dtype");
});

test.each([
  ["matmul", [3], [3, 4]],
  ["matmul", [3], [3, 3]],
  ["matmul", [2, 3], [3, 4]],
  ["matmul", [3, 3], [3]],
  ["solve", [3, 3], [3]],
  ["solve", [5, 2], [5]],
  ["solve", [5, 2], [5, 3]],
  ["outer", [2], [3]],
])("%s of %j and %j takes an out of the result's shape and no other", (name, left, right) => {
  for (const dtype of FLOATS) {
    const [a, b] = [left, right].map((shape) => randomArray(random, shape, dtype));
    const expected = fixed[name](a, b);
    for (const shape of [...SHAPES, [2, 4]]) {
      const call = () => fixed[name](a, b, zeros(shape, { dtype }));
      if (`${shape}` === `${expected.shape}`) expect(call()).toStrictEqual(expected);
      else expectError(call, "shape");
    }
  }
});

test("elementwise int32 arithmetic wraps exactly", () => {
  const big = svector([2147483647, -2147483648, 123456789], { dtype: "int32" });
  const column = fixed.sarray(big.data, [3, 1], { dtype: "int32" });
  const squares = big.data.map((x) => Math.imul(x, x));
  expect(mul(big, big).data).toEqual(squares);
  expect(() => matmul(big, column)).toThrow("does not fit int32");
  expect(fixed.neg(big).data[1]).toBe(-2147483648);
  expectClose([matmul(big, big)], [core.matmul(big.toDense(), big.toDense())]);
});
