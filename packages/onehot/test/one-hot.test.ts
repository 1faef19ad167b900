import { inspect } from "node:util";
import { dense, toArray, transpose } from "@structured-arrays/core";
import { indexAt } from "@structured-arrays/core/protocol";
import { multiHot, oneHot, oneHotFamily } from "@structured-arrays/onehot";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { sample } from "./arrays";

describe("oneHot", () => {
  test("takes a number, lists, typed arrays and dense arrays", () => {
    expect(toArray(oneHot(1, 3))).toEqual([0, 1, 0]);
    for (const indices of [
      [1, 0],
      Uint8Array.of(1, 0),
      Int32Array.of(1, 0),
      dense([1, 0]),
      { shape: [2], data: Float32Array.of(1, 0) },
    ]) {
      expect(toArray(oneHot(indices, 3))).toEqual([
        [0, 1, 0],
        [1, 0, 0],
      ]);
    }
    expect([
      ...oneHot(
        transpose(
          dense([
            [0, 1],
            [2, 3],
          ]),
        ),
        4,
      ).indices,
    ]).toEqual([0, 2, 1, 3]);
    expect(toArray(oneHot([[1], Int32Array.of(0)], 2))).toEqual([[[0, 1]], [[1, 0]]]);
    expect([oneHot([], 3).shape, oneHot([[], []], 3).shape, oneHot([], 0).shape]).toEqual([
      [0, 3],
      [2, 0, 3],
      [0, 0],
    ]);
  });

  test("puts the class axis anywhere", () => {
    expect(toArray(oneHot([1, 0], 3, { axis: 0 }))).toEqual([
      [0, 1],
      [1, 0],
      [0, 0],
    ]);
    expect(oneHot([[1, 0]], 3, { axis: -2 })).toMatchObject({ shape: [1, 3, 2], axis: 1 });
    for (const axis of [0, 1, 2]) {
      const x = sample([3, 4, 2], axis);
      const { data } = x.toDense();
      expect(Array.from(data, (_, i) => x.get(indexAt(i, x.shape)))).toEqual([...data]);
    }
  });

  test("gives padding a row with no class", () => {
    for (const List of [Array, Int32Array]) {
      expect([...oneHot(List.of(-1, 2), 5, { ignore: -1 }).indices]).toEqual([-1, 2]);
      expect([...oneHot(List.of(0, 2), 5, { ignore: 0 }).indices]).toEqual([-1, 2]);
      expectError(() => oneHot(List.of(-1, -100), 5, { ignore: -100 }), "bounds", "indices[0] is -1");
    }
    expect(inspect(oneHot([-1, 1], 2, { ignore: -1 }))).toBe("oneHot bool [2, 2]\n ⋅  ⋅\n ⋅  1");
  });

  test("checks indices before a typed array can coerce them, then copies them", () => {
    for (const bad of [-1, 5, 12345, 2 ** 32 + 1, 1.5, Number.NaN, "1", null, undefined, true, 1n, [1]]) {
      expectError(() => oneHot([0, bad], 5), "bounds", "oneHot: indices[1] is");
    }
    for (const bad of [-1, 5]) {
      for (let length = 1; length < 10; length++) {
        for (let at = 0; at < length; at++)
          expectError(() => oneHot(new Int32Array(length).with(at, bad), 5), "bounds", `indices[${at}] is`);
      }
    }
    expectError(() => oneHot(2 ** 31, 2 ** 40), "bounds");
    const indices = Int32Array.of(1, 2);
    const x = oneHot(indices, 3);
    indices[0] = 0;
    expect([...x.indices]).toEqual([1, 2]);
  });

  test("refuses what it would misread", () => {
    const cycle = [];
    cycle.push(cycle);
    for (const ragged of [[[0], [0, 1]], [[0], 1], cycle]) expectError(() => oneHot(ragged, 2), "shape");
    for (const depth of [-1, 2.5, undefined]) expectError(() => oneHot([0], depth), "shape");
    expectError(() => oneHot([0], 2, { axis: 2 }), "shape");
    expectError(() => oneHot({ shape: [2], stride: [-1], data: Int32Array.of(0, 1) }, 2), "dtype");
    expectError(() => oneHot({ kind: "traced", shape: [2], tracer: {} }, 2), "autodiff");
    expectError(() => oneHot({ kind: "gpu", shape: [2], device: { rules: {} } }, 2), "device");
  });

  test("a clone gets its family back, checked", () => {
    const x = sample([4, 3, 2], 1);
    expect(Object.keys(x).sort()).toEqual(["axis", "dtype", "indices", "kind", "shape"]);
    expect(oneHotFamily.rebuild(structuredClone(x))).toStrictEqual(x);
    expect(oneHotFamily.rebuild(dense([1]))).toBeUndefined();
    expectError(() => oneHotFamily.rebuild({ ...x, shape: [4, 1, 2] }), "bounds");
    expectError(() => oneHotFamily.rebuild({ ...x, shape: [5, 3, 2] }), "shape");
  });
});

describe("multiHot", () => {
  test("counts indices", () => {
    const x = multiHot([[2, 0, 2], [], Int32Array.of(1, 9)], 3, { ignore: 9 });
    expect([x.kind, x.dtype, toArray(x)]).toEqual([
      "sparse",
      "int32",
      [
        [1, 0, 2],
        [0, 0, 0],
        [0, 1, 0],
      ],
    ]);
    expect(toArray(multiHot([[1, 1]], 2, { dtype: "bool" }))).toEqual([[0, 1]]);
    expect([...multiHot([[], [1e9 - 1]], 1e9).positions]).toEqual([2e9 - 1]);
    expect(multiHot([], 3).shape).toEqual([0, 3]);
  });

  test("agrees with counting by hand, on short and long lists", () => {
    const lists = [0, 1, 5, 23, 24, 200, 3].map((length) =>
      Array.from({ length }, (_, i) => (i * i * 7 + length) % 13),
    );
    const counts = lists.map((list) =>
      Array.from({ length: 13 }, (_, k) => (k === 5 ? 0 : list.filter((index) => index === k).length)),
    );
    const x = multiHot(lists, 13, { ignore: 5, dtype: "float32" });
    expect(toArray(x)).toEqual(counts);
    expect([...x.positions]).toEqual(counts.flat().flatMap((count, position) => (count ? [position] : [])));
  });

  test("names the list with a bad index", () => {
    expectError(() => multiHot([[0], [1, 3]], 3), "bounds", "multiHot: lists[1][1] is 3");
    expectError(() => multiHot([0, 1], 3), "shape", "lists[0] is 0");
    expectError(() => multiHot(7, 3), "shape");
  });
});
