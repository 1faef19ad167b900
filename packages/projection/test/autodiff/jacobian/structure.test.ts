// Jacobians far too large to be dense. Each is checked by its kind, its number of entries and a product with `jvp`.
import {
  type AnyArray,
  add,
  concat,
  cumsum,
  dense,
  diagonal,
  diff,
  equal,
  exp,
  get,
  jit,
  matmul,
  mean,
  mul,
  pad,
  reshape,
  roll,
  type Sparse,
  sin,
  slice,
  softmax,
  solve,
  sparse,
  sqrt,
  square,
  sub,
  sum,
  take,
  tridiagonal,
  where,
} from "@structured-arrays/core";
import { eye, fill } from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { expectEachClose } from "../../../../../tests/support/values";
import { grad, hessian, jacobian, jvp } from "../../../src/autodiff";
import { positive, values } from "../../helpers";

const n = 50_000;
const places = Int32Array.from({ length: n }, (_, i) => i);
const laplacian = tridiagonal(-1, fill(2, [n]), -1);

function stencil(u: AnyArray): AnyArray {
  const [rows, columns] = u.shape;
  const padded = pad(u, [
    [1, 1],
    [1, 1],
  ]);
  const shifted = (i: number, j: number) => slice(slice(padded, 0, i, i + rows), 1, j, j + columns);
  return sub(add(add(shifted(0, 1), shifted(2, 1)), mul(shifted(1, 0), shifted(1, 2))), exp(u));
}

function expectSparse(found: AnyArray, entries: number, f: (x: AnyArray) => AnyArray, x: AnyArray): void {
  expect([found.kind, (found as Sparse).values.length]).toEqual(["sparse", entries]);
  const direction = positive([...x.shape], 2);
  const flat = reshape(direction, [-1]);
  const expected = reshape(jvp(f, [x], [direction]).tangent, [-1]);
  const error = sub(matmul(reshape(found, [-1, flat.shape[0]]), flat), expected);
  expect(sum(square(error))).toBeLessThan(1e-20 * sum(square(expected)));
}

const cases: [name: string, f: (x: AnyArray) => AnyArray, shape: number[], entries: number][] = [
  ["a stencil on a grid", stencil, [200, 250], 5 * n - 900],
  [
    "a stencil applied many times",
    (x) =>
      Array(12)
        .fill(0)
        .reduce((y) => add(y, sin(roll(y, 1))), x),
    [5000],
    13 * 5000,
  ],
  ["a gather", (x) => exp(take(x, [5, 5, 9], 0)), [n], 3],
  ["a sparse product", (x) => matmul(laplacian, sin(x)), [n], 3 * n - 2],
  ["a shared parameter", (x) => mul(x, exp(get(x, [0]))), [n], 2 * n - 1],
  [
    "a constraint on the variance",
    (x) => concat([diff(x), reshape(sum(square(sub(x, mean(x)))), [1])]),
    [n],
    3 * n - 2,
  ],
  ["a total in one place", (x) => where(equal(dense(places), 0), sum(x), square(x)), [n], 2 * n - 1],
  ["a function of each row", (x) => softmax(x), [n / 4, 4], 4 * n],
  ["running sums along rows", (x) => cumsum(x, 1), [n / 4, 4], 2.5 * n],
  ["running sums down columns", (x) => cumsum(x, 0), [4, n / 4], 2.5 * n],
  ["a stack of solves", (x) => solve(add(positive([n / 2, 2, 2]), mul(eye(2), 4)), x), [n / 2, 2, 1], 2 * n],
  [
    "a full function of a few inputs",
    (x) => concat([x, matmul(positive([40, 40]), slice(x, 0, 0, 40))]),
    [n],
    n + 1600,
  ],
  [
    "an assembled matrix",
    (x) => matmul(sparse({ shape: [n, n], rows: places, cols: places.toReversed(), values: exp(x) }), x),
    [n],
    2 * n,
  ],
  ["a sparse matrix with scaled columns", (x) => sum(mul(laplacian, x), 1), [n], 3 * n - 2],
];

test.each(cases)("%s is sparse", (_, f, shape, entries) => {
  const x = positive(shape);
  expectSparse(jacobian(f, { mode: "forward" })(x), entries, f, x);
});

test.each(cases.slice(0, 9))("%s is sparse in reverse", (_, f, shape, entries) => {
  const x = positive(shape);
  expectSparse(jacobian(f, { mode: "reverse" })(x), entries, f, x);
});

test("an elementwise function is diagonal at any size, and sparse at a higher rank", () => {
  const f = (x: AnyArray) => mul(sin(x), x);
  for (const size of [2, n]) {
    const x = positive([size]);
    expect(
      [jacobian(f)(x), jit(jacobian(f))(x), hessian((y) => sum(f(y)))(x)].map(({ kind }) => kind),
    ).toEqual(Array(3).fill("diagonal"));
  }
  const x = positive([200, 250]);
  expectSparse(jacobian(f)(x), n, f, x);
});

test("the Hessian of a sum of local terms is sparse", () => {
  const energy = (u: AnyArray) => sum(sqrt(add(square(diff(u)), 1)));
  const x = positive([n]);
  expectSparse(hessian(energy)(x), 3 * n - 2, (y) => grad(energy)(y), x);
});

test("columns go in chunks where a matrix on the way has 2^53 positions", () => {
  const f = (x: AnyArray) => matmul(diagonal(exp(x)), roll(x, 1));
  const x = positive([220_000]);
  expectSparse(jacobian(f)(x), 440_000, f, x);
});

test("a sparse input costs its entries", () => {
  const u = positive([n]);
  const found = jacobian((a) => matmul(a, u))(laplacian);
  expect([found.shape, (found as Sparse).values.length]).toEqual([[n, n, n], 3 * n - 2]);
  expect(get(found, [7, 7, 8])).toBe(get(u, [8]));
});

test("a function that mixes everything is dense", () => {
  expect(jacobian((x) => softmax(x))(positive([100])).kind).toBe("dense");
});

test("zeros that were stored on the way do not turn to NaN", () => {
  const x = positive([4, 40]);
  const scales = dense([[NaN], [1], [1], [1]]);
  const found = jacobian((y) => mul(sum(y, 1, { keepDims: true }), scales), { mode: "forward" })(x);
  expect(values(found).filter(Number.isNaN)).toHaveLength(40);
  expectEachClose(sum(slice(found, 0, 1)), 120);
});
