import { it, vi } from "vitest";
import { batchedProduct, product, residentStorage } from "../../src/kernels";
import { productLoop } from "../../src/kernels/product/loops";
import { tileFor } from "../../src/kernels/product/tiles";
import { randomIntegers } from "./random";
import { expectSame } from "./support";

vi.mock("../../src/kernels/product/tiles", () => ({ tileFor: vi.fn(() => 0) }));

const next = randomIntegers(3);

it.each([Float32Array, Float64Array])("every register tile gives the same bits, at every edge", (Type) => {
  for (let trial = 0; trial < 300; trial++) {
    const [m, n, k] = [2 + next(trial % 9 ? 20 : 90), 2 + next(40), 1 + next(trial % 5 ? 40 : 600)];
    const [a, b] = [m * k, k * n].map((length) => new Type(length).map(() => next(1000) / 700 - 0.6));
    const transposed = [next(2) > 0, next(2) > 0] as const;
    const [first, ...others] = [0, 1, 2].map((tile) => {
      vi.mocked(tileFor).mockReturnValue(tile);
      const out = new Type(m * n);
      product(out, a, b, m, n, k, ...transposed);
      return out;
    });
    for (const out of others) expectSame(out, first, `${[m, n, k, transposed]}`);
  }
});

it("a resident matrix times a vector is right, whatever its shape", () => {
  const [storage] = residentStorage("test", "float64", [400_000]);
  storage.set(storage.map(() => next(9) - 4));
  for (const [long, k] of [
    [600, 601],
    [130_000, 3],
    [3, 130_000],
    [1, 400_000],
    [400_000, 1],
    [20, 20_000],
  ]) {
    const [matrix, vector] = [storage.subarray(0, long * k), storage.slice(0, k)];
    for (const transposed of [false, true]) {
      for (const [a, b, m, n] of [
        [matrix, vector, long, 1],
        [vector, matrix, 1, long],
      ] as const) {
        const [out, wanted] = [new Float64Array(long), new Float64Array(long)];
        product(out, a, b, m, n, k, transposed, transposed);
        productLoop(wanted, a, b, m, n, k, transposed, transposed);
        expectSame(out, wanted, `${[m, n, k, transposed]}`);
      }
    }
  }
});

it.each([Float32Array, Float64Array])("a batch may hold transposed items, in any order", (Type) => {
  for (const [m, n, k] of [
    [5, 7, 6],
    [1, 9, 8],
    [9, 1, 8],
    [300, 5, 9],
  ]) {
    const [a, b] = [m * k, k * n].map((length) => new Type(40 * length).map(() => next(9) - 4));
    const [aItems, bItems] = [0, 1].map(() => new Int32Array(150).map(() => next(40)));
    for (const transposed of [
      [true, false],
      [false, true],
      [true, true],
    ] as const) {
      const [out, wanted] = [new Type(150 * m * n), new Type(150 * m * n)];
      batchedProduct(out, a, b, m, n, k, aItems, bItems, ...transposed);
      for (let i = 0; i < 150; i++)
        productLoop(wanted, a, b, m, n, k, ...transposed, i * m * n, aItems[i] * m * k, bItems[i] * k * n);
      expectSame(out, wanted, `${[m, n, k, transposed]}`);
    }
  }
});
