import { describe, expect, it } from "vitest";
import { batchedProduct, product } from "../../src/kernels/product";
import { productLoop } from "../../src/kernels/product/loops";
import { randomIntegers } from "./random";
import { expectSame, type StorageType, smallValues, TYPES } from "./support";

const FLAGS = [
  [false, false],
  [true, false],
  [false, true],
  [true, true],
];

function expectLoopAnswer(Type: StorageType, m: number, n: number, k: number, flags = FLAGS): void {
  const a = smallValues(Type, m * k, m + n);
  const b = smallValues(Type, k * n, k);
  for (const [aTransposed, bTransposed] of flags) {
    const found = new Type(m * n).fill(7);
    const wanted = found.slice();
    product(found, a, b, m, n, k, aTransposed, bTransposed);
    productLoop(wanted, a, b, m, n, k, aTransposed, bTransposed);
    expectSame(found, wanted, `${[m, n, k, aTransposed, bTransposed]}`);
  }
}

it("multiplies a known pair in each layout", () => {
  const a = [Float64Array.of(1, 2, 3, 4, 5, 6), Float64Array.of(1, 4, 2, 5, 3, 6)];
  const b = [Float64Array.of(7, 8, 9, 10, 11, 12), Float64Array.of(7, 9, 11, 8, 10, 12)];
  for (const [aTransposed, bTransposed] of FLAGS) {
    const out = new Float64Array(4);
    product(out, a[+aTransposed], b[+bTransposed], 2, 2, 3, aTransposed, bTransposed);
    expect([...out]).toEqual([58, 64, 139, 154]);
  }
});

describe.each(TYPES.map((Type) => [Type.name, Type] as const))("%s", (_, Type) => {
  it("agrees with the loops on ragged and empty shapes", () => {
    const next = randomIntegers(1);
    const side = () => next([3, 10, 20, 90][next(4)]);
    for (let i = 0; i < 400; i++) expectLoopAnswer(Type, side(), side(), side());
  });

  it.each([
    [261, 70, 259],
    [9, 515, 300],
    [1024, 10, 64],
    [64, 10, 1024],
    [1024, 64, 10],
    [1, 2100, 70],
    [2100, 1, 70],
    [70, 1, 2100],
    [1, 70, 2100],
    [40000, 1, 3],
    [1, 2, 40000],
    [1, 1, 70001],
    [3, 2, 50001],
    [50, 2100, 1],
    [5, 33000, 2],
    [33000, 5, 2],
  ])("agrees across tasks and blocks at %i × %i × %i", (m, n, k) => expectLoopAnswer(Type, m, n, k));

  it.each([
    [3, 3, 3],
    [2, 2, 2],
    [4, 1, 4],
    [1, 7, 5],
    [17, 18, 19],
    [40, 300, 3],
    [2, 3, 0],
  ])("multiplies batches of %i × %i × %i", (m, n, k) => {
    const count = Math.min(3000, Math.ceil(3e6 / (m * n * k)));
    const a = smallValues(Type, count * m * k, 1);
    const b = smallValues(Type, count * k * n, 2);
    const next = randomIntegers(3);
    const orders = [(i: number) => i, () => 0, (i: number) => i % 7, () => next(count)];
    orders.forEach((order, which) => {
      const aItems = Int32Array.from({ length: count }, (_, i) => order(i));
      const bItems = Int32Array.from({ length: count }, (_, i) => orders[which >> 1](i));
      const found = new Type(count * m * n).fill(7);
      const wanted = found.slice();
      batchedProduct(found, a, b, m, n, k, aItems, bItems);
      for (let i = 0; i < count; i++) {
        productLoop(wanted, a, b, m, n, k, false, false, i * m * n, aItems[i] * m * k, bItems[i] * k * n);
      }
      expectSame(found, wanted, `order ${which}`);
    });
  });
});

it.each([Float32Array, Float64Array])("is right when every side has several blocks (%#)", (Type) => {
  const [m, n, k] = [1031, 1029, 1027];
  const [a, b, x] = [m * k, k * n, n].map((length) => smallValues(Type, length, length));
  const out = new Type(m * n);
  product(out, a, b, m, n, k, true, false);
  // Checked as (a·b)·x = a·(b·x), which the loops can afford.
  const [found, wanted, bx] = [m, m, k].map((length) => new Type(length));
  productLoop(found, out, x, m, 1, n, false, false);
  productLoop(bx, b, x, k, 1, n, false, false);
  productLoop(wanted, a, bx, m, 1, k, true, false);
  expectSame(found, wanted, "times a vector");
});

it("spreads NaN and Infinity as IEEE 754 does, and no further", () => {
  for (const Type of [Float32Array, Float64Array]) {
    for (const [m, n, k] of [
      [13, 11, 9],
      [1, 30, 21],
      [30, 1, 21],
    ]) {
      for (const [aTransposed, bTransposed] of FLAGS) {
        const [a, b] = [m * k, k * n].map((length) => smallValues(Type, length, length));
        (m > 1 ? a : b)[k] = Infinity;
        (n > 1 ? b : a)[2 * k + 1] = NaN;
        const [found, wanted] = [new Type(m * n), new Type(m * n)];
        product(found, a, b, m, n, k, aTransposed, bTransposed);
        productLoop(wanted, a, b, m, n, k, aTransposed, bTransposed);
        expectSame(found, wanted, `${[m, n, k]}`);
        expect(found.some(Number.isFinite)).toBe(true);
      }
    }
  }
});

it.each([10_000, 1_000_003])("sums %i float32 terms accurately", (k) => {
  const x = new Float32Array(3 * k).fill(0.1);
  const ones = new Float32Array(3 * k).fill(1);
  for (const [m, n] of [
    [1, 1],
    [1, 3],
    [3, 1],
    [2, 3],
  ]) {
    for (const transposed of [false, true]) {
      const out = new Float32Array(m * n);
      product(out, x.subarray(0, m * k), ones.subarray(0, n * k), m, n, k, transposed, transposed);
      for (const total of out) expect(Math.abs(total / (k * x[0]) - 1)).toBeLessThan(5e-6);
    }
  }
});
