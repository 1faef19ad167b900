import * as core from "@structured-arrays/core";
import { createArena } from "@structured-arrays/core/kernels";
import { oneHot } from "@structured-arrays/onehot";
import { expect, test } from "vitest";
import { expectDenseTwin } from "../../../tests/support/twin";
import { sample } from "./arrays";

const SHAPES = [[3], [5, 3], [4, 1], [0, 3], [4, 3, 2], [2, 2, 2], [2, 3, 1, 2]];
const ARRAYS = SHAPES.flatMap((shape) => [...shape.keys()].map((axis) => sample(shape, axis)));

function permutations(items) {
  return items.length
    ? items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]))
    : [[]];
}

test("a transpose only moves the class axis", () => {
  for (const x of ARRAYS) {
    for (const axes of permutations([...x.shape.keys()])) {
      expect(expectDenseTwin((y) => core.transpose(y, axes), x)).toMatchObject({
        kind: "oneHot",
        axis: axes.indexOf(x.axis),
      });
    }
  }
});

test.each([
  [[4, 3, 2], 2, [12, 2], "oneHot"],
  [[4, 3, 2], 0, [4, 6], "oneHot"],
  [[4, 3, 2], 1, [2, 2, 3, 1, 2], "oneHot"],
  [[4, 3, 2], 1, [2, 3, 4], "sparse"],
  [[4, 3, 2], 0, [2, 2, 6], "sparse"],
  [[3, 3], 1, [9], "sparse"],
  [[0, 3], 1, [2, 0, 3], "oneHot"],
])("%j with class axis %d reshapes to %j as %s", (from, axis, to, kind) => {
  expect(expectDenseTwin((x) => core.reshape(x, to), sample(from, axis)).kind).toBe(kind);
});

test("slice, take, concat and stack stay one-hot where the class axis is whole", () => {
  for (const x of ARRAYS) {
    for (const [axis, length] of x.shape.entries()) {
      const results = [expectDenseTwin((y) => core.concat([y, y], axis), x)];
      if (length) {
        results.push(expectDenseTwin((y) => core.slice(y, axis, 1, length), x));
        results.push(expectDenseTwin((y) => core.take(y, [length - 1, 0, 0], axis), x));
        results.push(expectDenseTwin((y) => core.take(y, core.dense([[0], [length - 1]]), axis), x));
      }
      for (const result of results) expect(result.kind).toBe(axis === x.axis ? "sparse" : "oneHot");
      expect(expectDenseTwin((y) => core.slice(y, axis, 0, length), x).kind).toBe("oneHot");
      const stacked = expectDenseTwin((y) => core.stack([y, y], axis), x);
      if (x.shape[x.axis] > 1) expect(stacked.kind).toBe("oneHot");
    }
    expect(expectDenseTwin((y) => core.broadcastTo(y, [2, ...x.shape]), x).kind).toBe("oneHot");
  }
  expect(
    expectDenseTwin((a, b) => core.concat([a, b], 0), sample([2, 3, 3], 1), sample([2, 3, 3], 2)).kind,
  ).toBe("sparse");
});

test("astype keeps the kind only in bool", () => {
  const x = sample([5, 3], 1);
  expect(["bool", "float32"].map((dtype) => expectDenseTwin((y) => core.astype(y, dtype), x).kind)).toEqual([
    "oneHot",
    "sparse",
  ]);
});

test("sums are counts, and argmax reads the indices", () => {
  for (const x of ARRAYS) {
    for (const [axis, length] of x.shape.entries()) {
      expectDenseTwin((y) => core.sum(y, axis), x);
      if (length) expectDenseTwin((y) => core.argmax(y, axis), x);
    }
  }
  const x = oneHot([1, 0], 2);
  core.argmax(x, 1).data.fill(0);
  expect([...x.indices]).toEqual([1, 0]);
});

test("a billion classes cost nothing", () => {
  const x = oneHot([7, 999_999_999, 7], 1e9);
  expect(core.toArray(core.argmax(x, 1))).toEqual([7, 999_999_999, 7]);
  expect([core.sum(x), core.get(core.sum(x, 0), [7]), core.dot(x, x)]).toEqual([3, 2, 3]);
  expect([...core.stack([x, x], 0).indices]).toEqual([...x.indices, ...x.indices]);
  expect(core.get(core.reshape(x, [-1]), [1_999_999_999])).toBe(1);
  expect(core.toArray(core.slice(x, 1, 7, 9))).toEqual([
    [1, 0],
    [0, 0],
    [1, 0],
  ]);
});

test("indices do not stay in memory that is reused", () => {
  const arena = createArena();
  const x = sample([5000, 3], 1);
  const sliced = (y) => {
    arena.reset();
    return arena.run(() => core.slice(y, 0, 1));
  };
  const plain = core.dense(x.indices);
  sliced(plain);
  expect([arena.owns(sliced(plain).data), arena.owns(sliced(x).indices)]).toEqual([true, false]);
});
