import * as core from "@structured-arrays/core";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { describe, expect, test } from "vitest";
import { inLittleMemory } from "../support/memory";

const n = 1e7;
const shape = [n, n];
const sparse = core.sparse({ shape, rows: [1, 7, 7], cols: [7, 0, 7], values: [1, 2, 3] });

/** Each operand with its sum, its trace and its element at [7, 7]. */
const LAZY = {
  fill: [fill(2, shape), 2e14, 2e7, 2],
  ones: [ones(shape), 1e14, 1e7, 1],
  zeros: [zeros(shape), 0, 0, 0],
  eye: [eye(n), 1e7, 1e7, 1],
  oneElement: [oneElement(3, [7, 7], shape), 3, 3, 3],
  diagonal: [core.diagonal(fill(4, [n])), 4e7, 4e7, 4],
  sparse: [sparse, 6, 3, 3],
};

describe.each(Object.entries(LAZY))("10^7 × 10^7 %s", (_, [x, total, trace, element]) => {
  const at = (y) => core.get(y, [7, 7]);

  test("reduces, scales and rearranges", () =>
    inLittleMemory(() => {
      expect(core.sum(x)).toBe(total);
      expect(core.mean(x)).toBeCloseTo(total / n / n, 20);
      expect(core.sum(core.sum(x, 0))).toBe(total);
      expect(core.trace(x)).toBe(trace);
      expect(core.norm(x) ** 2).toBeCloseTo(core.dot(x, x), -1);
      expect(core.max(x)).toBe(element);
      expect(core.get(core.max(x, 1), [7])).toBe(element);
      expect(core.get(core.min(x, 1), [7])).toBe(core.min(x));
      expect(core.argmax(x)).toBe(core.get(x, [0, 0]) === element ? 0 : 7 * n + 7);
      expect(core.prod(x)).toBe(core.min(x) ** 1e14);
      expect(at(core.mul(core.neg(x), -2))).toBe(2 * element);
      expect(at(core.sqrt(core.transpose(x)))).toBe(Math.sqrt(element));
      expect(at(core.astype(x, "int32"))).toBe(element);
      expect(at(core.slice(core.slice(x, 0, 0, 10), 1, 0, 10))).toBe(element);
      expect(core.get(core.take(x, [9, 7], 1), [7, 1])).toBe(element);
      expect(core.equals(x, x) && core.allClose(x, x)).toBe(true);
      expect(core.format(x).length).toBeLessThan(400);
    }));

  test.each(Object.entries(LAZY))("meets %s", (_, [y, , , other]) =>
    inLittleMemory(() => {
      expect(at(core.mul(x, y))).toBe(element * other);
      expect(core.dot(x, y)).toBe(core.sum(core.mul(x, y)));
      expect(core.equals(x, y)).toBe(x === y);
    }),
  );

  test("multiplies a sparse matrix, unless that fills rows", () => {
    if (x.kind === "fill" || x.kind === "ones") expect(at(core.matmul(x, x))).toBe(n * element ** 2);
    else expect(at(inLittleMemory(() => core.matmul(x, sparse)))).toBe(3 * element);
  });

  test("is refused as dense", () => {
    for (const read of [
      core.toDense,
      core.toArray,
      core.resident,
      core.upper,
      (y) => core.map(y, Math.sin),
    ]) {
      inLittleMemory(() => expect(() => read(x)).toThrow(expect.objectContaining({ code: "limit" })));
    }
  });
});

test("one-hot arrays with 10^9 classes", () =>
  inLittleMemory(() => {
    const x = oneHot([3, 999_999_999, 3], 1e9);
    expect(core.get(core.sum(x, 0), [3])).toBe(2);
    expect(core.toArray(core.matmul(x, core.transpose(x)))).toEqual([
      [1, 0, 1],
      [0, 1, 0],
      [1, 0, 1],
    ]);
    expect(core.get(core.matmul(core.transpose(x), core.dense([[1], [2], [4]])), [3, 0])).toBe(5);
    expect(core.toArray(core.matmul(x, fill(2, [1e9])))).toEqual([2, 2, 2]);
    expect(core.sum(core.div(core.add(x, x), core.dense([[1], [2], [4]])))).toBe(3.5);
    expect(() => core.toDense(x)).toThrow(expect.objectContaining({ code: "limit" }));
  }));

test("a reshape that splits the class axis is sparse, and it and its transpose still multiply", () => {
  const x = oneHot(
    core.dense([
      [0, 1],
      [1, 1],
      [2, 0],
    ]),
    3,
    { axis: 0 },
  );
  const wide = core.reshape(x, [3, 6]);
  const tall = core.reshape(wide, [6, 3]);
  expect([wide.kind, tall.kind, core.transpose(tall).kind]).toEqual(["oneHot", "sparse", "sparse"]);
  for (const y of [wide, tall, core.transpose(tall)]) {
    const w = core.rand([2, y.shape[0]], { seed: 1 });
    expect(core.allClose(core.matmul(w, y), core.matmul(w, core.toDense(y)))).toBe(true);
  }
});
