import * as core from "@structured-arrays/core";
import { add, inv, matmul, smatrix, staticFamily, svector, zeros } from "@structured-arrays/static";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { expectClose, randomArray, seeded } from "./support";

const VERBS = {
  add: (x) => core.add(x, x),
  scale: (x) => core.mul(2, x),
  less: (x) => core.less(x, 0),
  where: (x) => core.where(core.less(x, 0), x, 1),
  exp: core.exp,
  softmax: core.softmax,
  matmul: (x) => core.matmul(x, x),
  kron: (x) => core.kron(x, x),
  transpose: core.transpose,
  reshape: (x) => core.reshape(x, [9]),
  concat: (x) => core.concat([x, x], 1),
  stack: (x) => core.stack([x, x], 0),
  slice: (x) => core.slice(x, 0, 1, 3),
  take: (x) => core.take(x, [2, 2, 0], 0),
  sum: (x) => core.sum(x, 0),
  argmax: (x) => core.argmax(x, 1),
  map: (x) => core.map(x, Math.sin),
  inv: core.inv,
  solve: (x) => core.solve(x, x),
};

test.each(Object.entries(VERBS))("core's %s keeps static operands static", (_, verb) => {
  const x = randomArray(seeded(1), [3, 3], "float32");
  const twin = core.toDense(verb(x.toDense()));
  expect(verb(x)).toMatchObject({ kind: "static", dtype: twin.dtype, shape: twin.shape });
  expectClose(verb(x).data, twin.data, 1e-6);
});

test("an operand of another kind decides the result, unless it is a scalar", () => {
  const v = svector([1, 2]);
  expect(core.add(v, core.dense([1, 1])).kind).toBe("dense");
  expect(core.mul(v, core.dense([2], [])).kind).toBe("static");
  expect(core.diagonal(v).kind).toBe("diagonal");
});

test("core writes into a static destination", () => {
  const out = zeros([2]);
  core.add(svector([1, 2]), 1, out);
  core.accumulate(out, svector([1, 1]), 10);
  expect(out.data).toEqual([12, 13]);
});

test("any tangent projects to a static copy in the dtype asked for", () => {
  const project = staticFamily.project(zeros([2, 2]), "float32");
  const diagonal = core.diagonal([0.1, 2]);
  for (const tangent of [diagonal, core.toDense(diagonal), structuredClone(core.toDense(diagonal))]) {
    expect(project(tangent)).toMatchObject({
      kind: "static",
      dtype: "float32",
      data: [Math.fround(0.1), 0, 0, 2],
    });
  }
});

test("clones serve as operands and destinations, and can be rebuilt", () => {
  const a = smatrix([
    [1, 2],
    [3, 4],
  ]);
  const clone = structuredClone(a);
  expect(staticFamily.rebuild(clone)).toStrictEqual(a);
  expect(staticFamily.rebuild(a.toDense())).toBeUndefined();
  expect(matmul(clone, a)).toStrictEqual(matmul(a, a));
  expect(inv(clone, clone)).toBe(clone);
  expectClose(clone.data, [-2, 1, 1.5, -0.5]);
  expectError(() => add({ ...a, data: [1] }, a), "shape");
});
