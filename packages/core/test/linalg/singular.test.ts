import { expect, it } from "vitest";
import { codeOf } from "../../../../tests/support/errors";
import { expectClose, valuesOf } from "../../../../tests/support/values";
import {
  astype,
  dense,
  det,
  diagonal,
  get,
  inv,
  lower,
  map,
  matmul,
  mul,
  rand,
  randn,
  solve,
  sparse,
  symmetric,
  upper,
} from "../../src";
import { matrix } from "./support";

const scalesOf = (shape: number[], seed: number, decades: number) =>
  map(rand(shape, { seed }), (x) => 10 ** (decades * (2 * x - 1)));

it("throws the same error for every kind", () => {
  const singular = [
    dense([[0]]),
    dense([
      [0, 1],
      [0, 0],
    ]),
    dense([
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ]),
    dense([
      [0.1, 0.2, 0.3],
      [0.4, 0.5, 0.6],
      [0.7, 0.8, 0.9],
    ]),
    // The last pivot is rounding that an earlier column left behind.
    dense([
      [0.7, 0.3, 0.1, 0],
      [0.2, 0.9, 0.4, 0],
      [0.13, 0.3, 0.13, 0],
      [0, 0, 0.5, 1],
    ]),
    diagonal([1, 0]),
    diagonal(sparse({ shape: [2], indices: [[0]], values: [1] })),
    upper([
      [1, 2],
      [0, 0],
    ]),
    lower([
      [0, 0],
      [1, 2],
    ]),
    symmetric([
      [1, 2],
      [2, 4],
    ]),
    sparse({ shape: [2, 2], rows: [0, 1], cols: [1, 0], values: [1, 0] }),
  ];
  for (const a of singular) {
    expect(det(a)).toBe(0);
    for (const x of [a, astype(a, "float32")]) {
      expect(codeOf(() => inv(x))).toBe("singular");
      expect(codeOf(() => solve(x, rand([a.shape[0]], { seed: 1 })))).toBe("singular");
    }
  }
});

it.each([2, 3, 4, 6, 17, 60])("tells singular from regular at size %i, under any scaling", (n) => {
  for (let seed = 0; seed < 1200 / n; seed++) {
    const deficient = matmul(randn([n, n - 1], { seed }), randn([n - 1, n], { seed: seed + 1000 }));
    const regular = randn([n, n], { seed });
    for (const [dtype, decades] of [
      ["float64", 0],
      ["float64", 100],
      ["float32", 0],
      ["float32", 12],
    ] as const) {
      const scaled = (a: typeof regular) =>
        astype(mul(mul(a, scalesOf([n, 1], seed, decades)), scalesOf([n], seed + 1, decades)), dtype);
      expect(
        codeOf(() => inv(scaled(deficient))),
        `${dtype} ${seed}`,
      ).toBe("singular");
      expect(
        codeOf(() => inv(scaled(regular))),
        `${dtype} ${seed}`,
      ).toBeUndefined();
    }
  }
});

it("inverts what is only badly scaled, or badly conditioned", () => {
  expect(
    valuesOf(
      inv(
        dense([
          [1, 0],
          [0, 1e-200],
        ]),
      ),
    ),
  ).toEqual([1, 0, 0, 1e200]);
  expect(
    get(
      inv(
        dense([
          [1, 1e100, 0],
          [0, 1, 1e100],
          [0, 0, 1],
        ]),
      ),
      [0, 2],
    ) / 1e200,
  ).toBeCloseTo(1, 12);
  const hilbert = matrix(10, 10, (i, j) => 1 / (i + j + 1));
  expect(get(inv(hilbert), [0, 0])).toBeCloseTo(100, 1);
});

it("has no intermediate that overflows or underflows", () => {
  for (const [dtype, scale] of [
    ["float32", 6.5e16],
    ["float32", 1e-30],
    ["float64", 6e307],
    ["float64", 2 ** -1060],
  ] as const) {
    const withCorner = (corner: number) =>
      astype(
        mul(
          dense([
            [1, 0, corner],
            [0, 1, 0],
            [0, 0, 1],
          ]),
          scale,
        ),
        dtype,
      );
    expect(get(solve(withCorner(-2.5), withCorner(2.5)), [0, 2])).toBeCloseTo(5, 5);
  }
  expectClose(
    solve(
      dense([
        [1e308, 1e308],
        [-1e308, 1e308],
      ]),
      dense([1e308, 1e308]),
    ),
    dense([0, 1]),
  );
  expectClose(
    solve(
      dense([
        [1e200, 1e-200],
        [1e200, 2e-200],
      ]),
      dense([1e-200, 2e-200]),
    ),
    dense([0, 1]),
  );
  expect(
    valuesOf(
      solve(
        dense([
          [1, 0],
          [0, 1],
        ]),
        dense([1e250, 1e-250]),
      ),
    ),
  ).toEqual([1e250, 1e-250]);
});
