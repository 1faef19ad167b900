import {
  type AnyArray,
  add,
  concat,
  dense,
  det,
  diagonal,
  div,
  dot,
  get,
  inv,
  kron,
  matmul,
  mean,
  mul,
  norm,
  offset,
  rand,
  reshape,
  rowSparse,
  slice,
  solve,
  sparse,
  sqrt,
  stack,
  sum,
  take,
  tanh,
  toArray,
  trace,
  transpose,
} from "@structured-arrays/core";
import { fill, ones, zeros } from "@structured-arrays/fill";
import { multiHot, oneHot } from "@structured-arrays/onehot";
import { grad } from "@structured-arrays/projection/autodiff";
import { svector } from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectEachClose } from "../../../../tests/support/values";
import { positive, values } from "../helpers";

const V = 1_000_000;
const table = zeros([V, 64], { dtype: "float32" });
const huge = ones([1e6, 1e6]);

test("get gives oneElement, sum gives fill and trace gives diagonal", () => {
  expect(grad((x) => get(x, [5, 7]))(huge)).toMatchObject({ kind: "oneElement", value: 1, index: [5, 7] });
  expect(grad((x) => mul(sum(x), 2))(huge)).toMatchObject({ kind: "fill", value: 2 });
  expect(grad((x) => mean(x))(huge)).toMatchObject({ kind: "fill", value: 1e-12 });
  expect(grad((x) => trace(x))(huge)).toMatchObject({ kind: "diagonal", values: { kind: "fill" } });
});

test("the gradient of a dot product with a static vector is static", () => {
  expect(grad((x) => dot(svector([1, 2, 3]), x))(dense([0, 0, 0]))).toEqual(svector([1, 2, 3]));
});

test("the kind of an intermediate constrains nothing", () => {
  const weights = dense([
    [1, 2],
    [3, 4],
  ]);
  const gradient = grad((p) => dot(add(p.w, diagonal(p.v)), weights))({ w: zeros([2, 2]), v: dense([1, 1]) });
  expect([toArray(gradient.w), toArray(gradient.v)]).toEqual([
    [
      [1, 2],
      [3, 4],
    ],
    [1, 4],
  ]);
});

test("the whole of a diagonal can vary, whatever its vector stores", () => {
  const weights = dense([
    [1, 2],
    [3, 4],
  ]);
  expect(values(grad((v) => dot(diagonal(v), weights))(zeros([2])))).toEqual([1, 4]);
  expect(values(grad((d) => dot(d, weights))(diagonal(zeros([2]))))).toEqual([1, 0, 0, 4]);
});

test("the gradient of sum is 0 at an unstored entry and 1 at a dense zero", () => {
  expect(values(grad((x) => sum(x))(sparse({ shape: [1, 2], rows: [0], cols: [1], values: [0] })))).toEqual([
    0, 1,
  ]);
  expect(values(grad((x) => sum(x))(dense([0, 0])))).toEqual([1, 1]);
});

test("an offset parameter has a gradient with its origin", () => {
  const x = offset(dense([1, 2, 3]), [-1]);
  const gradient = grad((t) => add(get(mul(t, sqrt(t)), [-1]), get(t, [1])))(x);
  expect(gradient.origin).toEqual([-1]);
  expectEachClose(gradient.parent, [1.5, 0, 1]);
});

describe("lookups", () => {
  const lookups: Record<string, (t: AnyArray) => AnyArray> = {
    take: (t) => take(t, [3, V - 1, 3], 0),
    slice: (t) => slice(t, 0, 7, 9),
    "a one-hot matrix": (t) => matmul(oneHot([3, V - 1, 3], V), t),
    "a one-hot stack": (t) => matmul(oneHot(dense(Int32Array.of(3, 5, 5, 3), [2, 2]), V), t),
    "a bag of words": (t) => matmul(multiHot([[3, 3], [5]], V), t),
    "a scaled table": (t) => take(div(mul(t, 2), 3), [3, 5], 0),
    "a table used twice": (t) => add(take(t, [3, 5], 0), matmul(oneHot([5, 5], V), t)),
    "a table used often": (t) => stack(Array.from({ length: 99 }, (_, i) => take(t, i % 2, 0))),
  };
  test.each(Object.keys(lookups))("%s gives two rows", (name) => {
    for (const finish of [(y: AnyArray) => y, tanh]) {
      const gradient = grad((t) => sum(finish(lookups[name](t))))(table);
      expect([gradient.kind, gradient.dtype, gradient.values.length]).toEqual(["rowSparse", "float32", 128]);
    }
  });
  test("the Julia layout gives the transpose of those rows", () => {
    const x = oneHot([3, 5, 3], V, { axis: 0 });
    const gradient = grad((w) => sum(tanh(add(matmul(w, x), matmul(w, x)))))(transpose(table));
    expect(gradient).toMatchObject({
      kind: "transposed",
      parent: { kind: "rowSparse", values: { length: 128 } },
    });
  });
  test("repeated indices add", () => {
    expect(values(grad((x) => sum(take(x, [0, 1, 2, 2], 0)))(dense([0, 0, 0])))).toEqual([1, 1, 2]);
  });
  test("sparse and dense contributions add up in any order", () => {
    const terms = [
      (x) => sum(take(x, [1], 0)),
      (x) => dot(x, x),
      (x) => get(x, [0, 1]),
      (x) => sum(x),
      (x) => trace(x),
    ];
    for (let shift = 0; shift < terms.length; shift++) {
      const f = (x: AnyArray) =>
        terms.reduce((total, _, i) => add(total, terms[(i + shift) % terms.length](x)), 0);
      expect(
        toArray(
          grad(f)(
            dense([
              [1, 2],
              [3, 4],
            ]),
          ),
        ),
      ).toEqual([
        [4, 6],
        [8, 11],
      ]);
    }
  });
});

describe("only the stored entries of a parameter are computed", () => {
  const n = 200_000;
  const x = rand([n, 2], { seed: 1 });
  const v = positive([n]);
  const params = {
    diagonal: diagonal(v),
    sparse: sparse({ shape: [n, n], rows: [0, 5, n - 1], cols: [n - 1, 5, 9], values: [1, 2, 3] }),
    rowSparse: rowSparse({ shape: [n, n], rows: [7], values: v.data }),
  };
  const losses: Record<string, (p: AnyArray) => AnyArray> = {
    "on the left": (p) => norm(matmul(p, x)),
    "on the right": (p) => norm(matmul(transpose(x), p)),
    "by a vector": (p) => norm(matmul(p, v)),
    "transposed and scaled": (p) => norm(matmul(transpose(mul(tanh(p), 2)), x)),
    "times a traced vector": (p) => norm(matmul(mul(p, sum(p, 0)), x)),
    "by itself": (p) => norm(matmul(matmul(p, p), x)),
    concatenated: (p) => norm(matmul(concat([p, p], 0), x)),
    reshaped: (p) => norm(sum(reshape(p, [n / 2, 2 * n]), 1)),
    summed: (p) => add(dot(sum(p, 1), v), sum(sqrt(p))),
    "in a Kronecker product": (p) => sum(kron(p, dense([[1, 2]]))),
  };
  describe.each(Object.keys(params))("%s", (kind) => {
    test.each(Object.keys(losses))("%s", (name) => {
      const p = params[kind];
      const gradient = grad(losses[name])(p);
      expect(gradient.kind).toBe(kind);
      const slope = (losses[name](mul(p, 1.0001)) - losses[name](mul(p, 0.9999))) / 0.0002;
      expectEachClose(dot(gradient, p), slope, 1e-6);
    });
  });
  test("under an explicit diagonal", () => {
    expectEachClose(grad((d) => sum(matmul(diagonal(d), x)))(v), sum(x, 1));
    expect(grad((d) => norm(matmul(diagonal(d), x)))(v).kind).toBe("dense");
  });
  test("in solve, inv and det", () => {
    const d = diagonal(fill(1, [n]));
    expectEachClose(grad((p) => sum(solve(p, x)))(d).values, mul(sum(x, 1), -1));
    expectEachClose(grad((p) => sum(matmul(inv(p), x)))(d).values, mul(sum(x, 1), -1));
    expectEachClose(grad((p) => det(p))(d).values, ones([n]));
  });
});

test("many scalar reads of a huge array give their entries", () => {
  const f = (x: AnyArray) => sum(stack(Array.from({ length: 20_000 }, (_, i) => get(x, [i % 10_000, 3]))));
  const gradient = grad(f)(huge);
  expect([gradient.kind, gradient.values.length, new Set(gradient.values)]).toEqual([
    "sparse",
    10_000,
    new Set([2]),
  ]);
});

test("a tape of a million operations does not overflow the stack", () => {
  const f = (x: AnyArray) => {
    let total = x;
    for (let i = 0; i < 1_000_000; i++) total = add(total, x);
    return total;
  };
  expect(grad(f)(1)).toBe(1_000_001);
});

test("a sampled product is exact in a matrix of nearly 2^53 elements", () => {
  const n = 94_906_265;
  const at = (rows: number[], cols: number[]) => sparse({ shape: [n, n], rows, cols, values: [3] });
  for (const column of [n - 2, n - 1]) {
    const gradient = grad((x) => dot(matmul(x, at([n - 1], [column])), at([n - 1], [column])));
    expect(get(gradient(at([n - 1], [n - 1])), [n - 1, n - 1])).toBe(9);
  }
});

test.each([0, 1])(
  "each of thousands of pieces joined on axis %i gets its part of a sparse cotangent",
  (axis) => {
    const pieces = Array.from({ length: 3001 }, (_, i) => rand([2, 2].with(axis, i % 3), { seed: i }));
    const whole = concat(pieces, axis);
    const picks = Array.from({ length: 2000 }, (_, i) => (i * i) % whole.shape[axis]);
    const [along, across] = [picks, picks.map((_, i) => i % 2)];
    const [rows, cols] = axis ? [across, along] : [along, across];
    const weights = sparse({ shape: whole.shape, rows, cols, values: picks });
    for (const f of [(x: AnyArray) => dot(x, weights), (x: AnyArray) => sum(take(x, picks, axis))]) {
      const gradients = grad((xs: AnyArray[]) => f(concat(xs, axis)))(pieces);
      expect(toArray(concat(gradients, axis))).toEqual(toArray(grad(f)(whole)));
      expect(gradients.some((gradient) => gradient.kind === "sparse")).toBe(true);
    }
  },
);
