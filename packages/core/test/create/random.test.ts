import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import {
  astype,
  broadcastTo,
  categorical,
  dense,
  diagonal,
  dropout,
  equals,
  log,
  mean,
  mul,
  permutation,
  rand,
  randint,
  randn,
  rowSparse,
  sparse,
  stack,
  toArray,
  toDense,
  vmap,
} from "../../src";
import { type Tracer, withRunning } from "../../src/protocol";

const int32 = (values) => dense(values, { dtype: "int32" });
const ones = (shape, dtype = "float64") => toDense(broadcastTo(dense([1], { dtype }), shape));
const LOGITS = ones([40, 9]);
const DRAWS = {
  rand: (options) => rand([40], options),
  randn: (options) => randn([40], options),
  randint: (options) => randint(-5, 100, [40], options),
  permutation: (options) => permutation(40, options),
  categorical: (options) => categorical(LOGITS, options),
  dropout: (options) => dropout(LOGITS, 0.5, options),
};

/** Expects counts that are each within five standard deviations of their share. */
function expectShares(values, shares) {
  const counts = shares.map(() => 0);
  for (const value of values) counts[value]++;
  expect(counts).toHaveLength(shares.length);
  for (const [i, share] of shares.entries())
    expect(Math.abs(counts[i] - share * values.length)).toBeLessThanOrEqual(
      5 * Math.sqrt(share * (1 - share) * values.length),
    );
}

describe.each(Object.entries(DRAWS))("the seed of %s", (name, draw) => {
  test("counts by its numbers, in order", () => {
    const same = [[3, 4], int32([3, 4]), [int32(3), 4], Int32Array.of(3, 4)];
    for (const seed of same) expect(draw({ seed })).toEqual(draw({ seed: same[0] }));
    expect(draw({ seed: int32(3) })).toEqual(draw({ seed: 3 }));
    const different = [3, 3.5, [3, 0], [0, 3], [3, 4], [4, 3], [3, 4, 0], undefined, undefined];
    expect(new Set(different.map((seed) => `${draw({ seed }).data}`)).size).toBe(different.length);
  });

  test("may vary under vmap", () => {
    const each = [5, 6].map((item) => draw({ seed: [1, item] }));
    expect(vmap((item) => draw({ seed: [1, item] }))(int32([5, 6]))).toEqual(stack(each));
  });

  test("is checked", () => {
    for (const seed of [NaN, [1, Infinity], [], "7", null, dense([1.5])])
      expectError(() => draw({ seed }), "dtype", name);
    expectError(() => draw({ sed: 1 }), "format", "sed");
    expectError(() => withRunning([{ takesAllCalls: true } as Tracer], draw), "autodiff", "seed");
  });
});

test("a number gives the stream that it always has", () => {
  expect(toArray(rand([2], { seed: 7 }))).toEqual([0.8214321743993721, 0.2395190861096248]);
  expect(toArray(randn([2], { seed: -0.5, dtype: "float32" }))).toEqual([
    -0.6754093766212463, -1.0729036331176758,
  ]);
});

test("neighbouring seeds give unrelated streams", () => {
  const firsts = Array.from(
    { length: 4096 },
    (_, i) => randint(0, 2, [1], { seed: [i >> 6, i & 63] }).data[0],
  );
  for (const step of [1, 64])
    expectShares(
      firsts.slice(step).map((bit, i) => 2 * bit + firsts[i]),
      Array(4).fill(1 / 4),
    );
});

test("randint favours no number, even in a range near 2^32", () => {
  expectShares(randint(0, 7, [20_000], { seed: 1 }).data, Array(7).fill(1 / 7));
  const wide = randint(-(2 ** 31), 2 ** 30, [20_000], { seed: 1 });
  expectShares(
    wide.data.map((x) => (x >> 30) + 2),
    Array(3).fill(1 / 3),
  );
  for (const [low, high] of [
    [2, 2],
    [0, 1.5],
    [0, 2 ** 31 + 1],
  ])
    expectError(() => randint(low, high, [1]), "bounds");
});

test("permutation favours no order", () => {
  const orders = ["0,1,2", "0,2,1", "1,0,2", "1,2,0", "2,0,1", "2,1,0"];
  expectShares(
    Array.from({ length: 3000 }, (_, seed) => orders.indexOf(`${permutation(3, { seed }).data}`)),
    Array(6).fill(1 / 6),
  );
  expect(permutation(0).shape).toEqual([0]);
});

test("categorical follows the softmax, however large the logits", () => {
  const shares = [0.1, 0, 0.6, 0.3];
  const drawn = categorical(broadcastTo(log(dense(shares)), [20_000, 4]), { seed: 1 });
  expect([drawn.dtype, drawn.shape]).toEqual(["int32", [20_000]]);
  expectShares(drawn.data, shares);
  expectShares(categorical(mul(ones([4000, 2], "float32"), 1e20), { seed: 1 }).data, [0.5, 0.5]);
  expect(categorical(dense([-Infinity, 0]))).toBe(1);
  for (const row of [
    [0, NaN],
    [-Infinity, -Infinity],
    [0, Infinity],
  ])
    expectError(() => categorical(dense([[0, 0], row])), "bounds", "row 1");
  expectError(() => categorical(dense([])), "shape");
});

describe("dropout", () => {
  test("drops neighbours, and the corners of rectangles, independently", () => {
    const kept = astype(dropout(ones([400, 400]), 0.3, { seed: 1 }), "bool").data;
    const corners = Array.from({ length: 200 * 200 }, (_, i) => {
      const first = 800 * Math.floor(i / 200) + 2 * (i % 200);
      return [0, 1, 400, 401].reduce((code, step) => 2 * code + kept[first + step], 0);
    });
    const shareOf = (code) => [1, 2, 4, 8].reduce((share, bit) => share * (code & bit ? 0.7 : 0.3), 1);
    expectShares(
      corners,
      Array.from({ length: 16 }, (_, code) => shareOf(code)),
    );
    expect(mean(dropout(ones([100_000]), 0.9, { seed: 1 }))).toBeCloseTo(1, 1);
  });

  test("drops the same elements in every kind and dtype", () => {
    const x = randn([30, 30], { seed: 1 });
    const structured = [
      diagonal(randn([30], { seed: 2 })),
      rowSparse({ shape: [30, 30], rows: [3, 9], values: x.data.slice(0, 60) }),
    ];
    for (const y of structured) {
      const dropped = dropout(y, 0.5, { seed: 3 });
      expect([dropped.kind, equals(dropped, dropout(toDense(y), 0.5, { seed: 3 }))]).toEqual([y.kind, true]);
    }
    const single = dropout(astype(x, "float32"), 0.5, { seed: 3 });
    expect(single).toEqual(astype(dropout(x, 0.5, { seed: 3 }), "float32"));
    expect(dropout(sparse({ shape: [2e5, 2e5], rows: [1], cols: [2], values: [3] }), 0.5).kind).toBe(
      "sparse",
    );
  });

  test("takes the rates from 0 to 1", () => {
    const x = randn([100], { seed: 1 });
    expect(dropout(x, 0)).toEqual(x);
    expect(toArray(dropout(x, 1))).toEqual(Array(100).fill(0));
    for (const rate of [-0.1, 1.1, NaN, undefined]) expectError(() => dropout(x, rate), "bounds", "rate");
  });
});
