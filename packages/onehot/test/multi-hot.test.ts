import { dense, matmul, toArray } from "@structured-arrays/core";
import { multiHot } from "@structured-arrays/onehot";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";

test("agrees with a plain loop on short and long lists, with weights, a mean and padding", () => {
  const entry = fc.tuple(fc.integer({ min: -1, max: 39 }), fc.integer({ min: -9, max: 9 }));
  const bags = fc.array(fc.array(entry, { maxLength: 300, size: "max" }), { maxLength: 4 });
  const property = fc.property(bags, fc.boolean(), fc.boolean(), (rows, weighted, mean) => {
    const lists = rows.map((row) => row.map(([index]) => index));
    const weights = weighted ? rows.map((row) => Float32Array.from(row, ([, weight]) => weight)) : undefined;
    const expected = rows.map((row) => {
      const kept = row.filter(([index]) => index >= 0);
      const sums = Array(40).fill(0);
      for (const [index, weight] of kept) sums[index] += weighted ? weight : 1;
      return sums.map((sum) => Math.fround(mean && kept.length ? sum / kept.length : sum));
    });
    const x = multiHot(lists, 40, { weights, mean, ignore: -1 });
    expect([x.kind, x.dtype, toArray(x)]).toEqual([
      "sparse",
      weighted || mean ? "float32" : "int32",
      expected,
    ]);
    expect(x.positions.every((position, i) => i === 0 || position > x.positions[i - 1])).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test("its product with a table is an embedding bag, in the table's dtype, with zeros for an empty bag", () => {
  const table = dense(Float32Array.of(1, 2, Number.NaN, Number.NaN, 5, 8), [3, 2]);
  const pooled = matmul(multiHot([[2, 0], []], 3, { mean: true }), table);
  expect([pooled.dtype, toArray(pooled)]).toEqual([
    "float32",
    [
      [3, 5],
      [0, 0],
    ],
  ]);
});

test("many repeats of an index do not drift in float32", () => {
  const n = 200_000;
  const { values } = multiHot([new Int32Array(n)], 1, { weights: [new Float64Array(n).fill(0.1)] });
  expect([...values]).toEqual([20_000]);
});

test.each([
  [{ weights: [[1]] }, "shape", "weights[0] has 1 items, and lists[0] has 2"],
  [{ weights: [] }, "shape", "0 lists of weights for 1 lists"],
  [{ weights: [1, 2] }, "shape", "weights[0] is 1"],
  [{ weights: [[1, "2"]] }, "dtype", "expected a number"],
  [{ weights: [[1, 0.5]], dtype: "int32" }, "dtype", "0.5 does not fit int32"],
  [{ weights: [[1, 1]], dtype: "bool" }, "dtype", "cannot hold weights"],
  [{ mean: true, dtype: "int32" }, "dtype", "cannot hold a mean"],
  [{ mean: "sum" }, "dtype", "use true or false"],
  [{ mode: "mean" }, "format", "no option mode"],
])("refuses %j", (options, code, problem) => {
  expectError(() => multiHot([[0, 1]], 2, options), code, problem);
});
