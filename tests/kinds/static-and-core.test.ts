// Where core's verbs meet static arrays and batches.
import * as core from "@structured-arrays/core";
import { grad, jacobian, jvp, vjp } from "@structured-arrays/projection/autodiff";
import { fromStatic, toStatic } from "@structured-arrays/projection/static";
import type { Batch, SArray, SMatrix, SVector } from "@structured-arrays/static";
import * as S from "@structured-arrays/static";
import { expect, test } from "vitest";

const v = S.svector([1, 2, 3]);
const m = S.smatrix([
  [1, 2, 3],
  [4, 5, 7],
]);
const square = S.smatrix([
  [2, 1],
  [1, 3],
]);
const points = S.batch(Float64Array.of(1, 0, 0, 0, 2, 1, 3, 1, 4), [3]);

function expectSizes(sizes: number[], x: SArray): void {
  expect([x.kind, x.shape]).toEqual(["static", sizes]);
}

test("core's verbs keep the sizes of static operands", () => {
  expectSizes([3], core.sin(v));
  expectSizes([3], core.mul(2, v));
  expectSizes([2, 3], core.add(m, v));
  expectSizes([2, 3], core.greater(v, m));
  expectSizes([2], core.matmul(m, v));
  expectSizes([3], core.matmul(core.matmul(m, v), m));
  expectSizes([3, 3], core.matmul(core.transpose(m), m));
  expectSizes([2, 3], core.solve(square, m));
  expectSizes([3, 3], core.outer(v, core.cross(v, v)));
  expectSizes([6], core.reshape(m, [6]));
  for (const x of [
    core.inv(square),
    core.cholesky(square),
    core.expm(square),
    core.matrixPower(square, 0),
    core.softmax(square),
    core.flip(square),
    core.roll(square, 1),
    core.astype(square, "float32"),
  ]) {
    expectSizes([2, 2], x);
  }
});

test("derivatives keep them too", () => {
  const area = (x: SVector<3>) => S.norm(S.cross(x, v));
  const x = S.svector([1, 0, 0]);
  expectSizes([3], grad(area)(x));
  expectSizes([2], jvp((y) => S.matmul(m, y), [x], [v]).tangent);
  expectSizes([3], vjp((y) => S.matmul(m, y), x).pullback(S.svector([1, 1]))[0]);
  expectSizes([2, 3], jacobian((y: SVector<3>) => S.matmul(m, y))(x));
  expectSizes([3], grad((y: SVector<3>) => S.norm(toStatic(fromStatic(y))))(x));
  // @ts-expect-error: the function takes vectors of 3.
  expect(() => grad(area)(S.svector([1, 2]))).toThrow("cross");

  const turned: Batch<[3]> = core.vmap((y: SVector<3>) => S.cross(y, v))(points);
  const slopes: Batch<[3]> = grad((all: Batch<[3]>) => core.sum(S.norm(all)))(points);
  expect([turned.itemShape, slopes.itemShape]).toEqual([[3], [3]]);
});

const SHAPES = [[], [3], [1], [3, 3], [3, 1], [3, 3, 3]];
const NAMES = Object.keys(S).filter((name) => name in core && !["map", "astype", "toArray"].includes(name));

test.each(NAMES)("core's %s of batches agrees with static's, or names both ways out", (name) => {
  type Verb = (...operands: core.AnyArray[]) => unknown;
  const [ours, theirs] = [core, S].map((verbs) => (verbs as unknown as Record<string, Verb>)[name]);
  const random = (shape: number[], seed: number) => core.add(core.rand(shape, { seed }), 0.1) as core.Dense;
  const operands = (seed: number) =>
    SHAPES.flatMap((shape) => [
      S.batch(random([3, ...shape], seed), shape),
      S.sarray(random([3, ...shape], seed).data.slice(0, 3 ** shape.filter((n) => n > 1).length), shape),
    ]);
  const isBinary = ["add", "sub", "mul", "div", "matmul", "solve", "outer", "cross", "dot"].includes(name);
  const calls = operands(1).flatMap((a) => (isBinary ? operands(2).map((b) => [a, b]) : [[a]]));
  const outcome = (f: Verb, args: core.AnyArray[]) => {
    try {
      return f(...args);
    } catch (error) {
      return error;
    }
  };
  for (const args of calls.filter((args) => args.some((x) => x.kind === "dense"))) {
    const [whole, each] = [outcome(ours, args), outcome(theirs, args)];
    const isRefusal = whole instanceof Error && /static package's \w+ .*reshape/.test(whole.message);
    if (each instanceof Error) expect(isRefusal, `${args.map((x) => x.shape).join(" and ")}`).toBe(false);
    else if (typeof whole !== "number" && !(whole instanceof Error)) {
      const flat = (tree: unknown) =>
        (core.leaves(tree) as core.HostArray[]).map((x) => [
          x.shape,
          [...core.toDense(x).data].map((y) => +y.toFixed(6) + 0),
        ]);
      expect(flat(whole)).toEqual(flat(each));
    }
  }
});

test("both ways out work, also under grad", () => {
  const turn = S.smatrix([
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 0],
  ]);
  expect(() => core.matmul(turn, points)).toThrow("matmul: a batch is ambiguous");
  expect(() => grad((x: SMatrix<3, 3>) => core.sum(core.matmul(x, points)))(turn)).toThrow("ambiguous");
  expect(core.toArray(core.matmul(turn, core.reshape(points, points.shape)))).toEqual([
    [0, 2, 1],
    [3, 1, 4],
    [1, 0, 0],
  ]);
  expect(core.toArray(S.matmul(turn, points))).toEqual([
    [0, 0, 1],
    [2, 1, 0],
    [1, 4, 3],
  ]);
  // The backward pass transposes the batch, which is no mistake of the caller's.
  const { pullback } = vjp((x, all) => core.matmul(all, x), turn, points);
  expect(core.toArray(pullback(points)[0])).toEqual(
    core.toArray(core.matmul(core.transpose(points, [1, 0]), core.reshape(points, [3, 3]))),
  );
});

test.each(Object.keys(S).filter((name) => name !== "staticFamily"))(
  "static's %s refuses unknown arguments",
  (name) => {
    const f = (S as unknown as Record<string, (...args: unknown[]) => unknown>)[name];
    const isBinary = [
      "add",
      "sub",
      "mul",
      "div",
      "matmul",
      "solve",
      "trySolve",
      "outer",
      "cross",
      "dot",
    ].includes(name);
    const args = isBinary
      ? [square, square, undefined, 1]
      : [square, undefined, f.length === 3 ? 1 : undefined, 1];
    expect(() => f(...args)).toThrow(new RegExp(`^${name}: got \\d arguments`));
  },
);

test("static's functions refuse unknown options, and serve as callbacks", () => {
  expect(() => S.svector([1], { dtpye: "int32" } as never)).toThrow("there is no option dtpye");
  expect([v, v].map(S.normalize as never)).toEqual([S.normalize(v), S.normalize(v)]);
  expect([[1, 2, 3]].map(S.svector as never)).toEqual([v]);
});
