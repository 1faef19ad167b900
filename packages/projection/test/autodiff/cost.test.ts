// If the forward pass is sparse, so are its derivatives. These operands are far too large to be dense, so a lost
// structure is a limit error.
import * as core from "@structured-arrays/core";
import { eye, zeros } from "@structured-arrays/fill";
import { describe, expect, test } from "vitest";
import { grad, jvp } from "../../src/autodiff";

const { add, dense, dot, jit, matmul, mul, norm, randint, randn, reshape, sparse, sum, tanh, transpose } =
  core;
const N = 100_000;
const ENTRIES = 60;

function randomSparse(seed: number, values = add(core.rand([ENTRIES], { seed }), 0.5)) {
  // Few distinct indices make the entries meet in products.
  const [rows, cols] = [0, 1].map((axis) => mul(randint(0, 12, [ENTRIES], { seed: [seed, axis] }), 8999));
  return sparse({ shape: [N, N], rows, cols, values });
}

const [A, B] = [randomSparse(1), randomSparse(2)];
const u = randn([N], { seed: 3 });
const unary =
  "neg abs sqrt tanh relu sin tan sinh atan asinh expm1 log1p square erf silu gelu geluTanh".split(" ");

/** Each gives an array with few entries from a sparse matrix. */
const VERBS = {
  ...Object.fromEntries(unary.map((name) => [name, (x) => core[name](mul(x, 0.3))])),
  ...Object.fromEntries(
    "add sub mul maximum minimum hypot".split(" ").map((name) => [name, (x) => core[name](x, B)]),
  ),
  div: (x) => core.div(x, add(core.square(u), 1)),
  pow: (x) => core.pow(core.abs(x), 2.5),
  where: (x) => core.where(core.greater(B, 1), x, 0),
  astype: (x) => core.astype(x, "float64"),
  transpose: (x) => transpose(x),
  reshape: (x) => reshape(x, [N / 10, 10, N]),
  broadcastTo: (x) => core.broadcastTo(x, [2, N, N]),
  concat: (x) => core.concat([x, B, x], 1),
  stack: (x) => core.stack([x, B]),
  slice: (x) => core.slice(x, 1, 5, N - 5),
  take: (x) => core.take(x, [0, 8999, 0], 0),
  scatterAdd: (x) => core.scatterAdd(core.take(x, [0, 8999], 1), [7, 7], 1, N),
  flip: (x) => core.flip(x, 0),
  roll: (x) => core.roll(x, 3, 1),
  pad: (x) =>
    core.pad(x, [
      [1, 1],
      [2, 0],
    ]),
  triu: (x) => core.triu(x),
  diff: (x) => core.diff(x),
  diag: (x) => core.diag(x),
  trace: (x) => core.trace(x),
  sum: (x) => sum(x, 0),
  mean: (x) => mul(core.mean(x, 1), N),
  total: (x) => sum(x),
  max: (x) => core.max(x),
  norm: (x) => norm(x),
  rowNorms: (x) => norm(x, { axis: 1 }),
  dot: (x) => dot(x, B),
  timesVector: (x) => matmul(x, u),
  vectorTimes: (x) => matmul(u, x),
  timesSparse: (x) => matmul(x, B),
  squared: (x) => matmul(x, x),
  kron: (x) => core.kron(x, eye(2)),
  scaledColumns: (x) => mul(x, u),
  diagonalTimes: (x) => matmul(core.diagonal(u), x),
};

/** Ways for a sparse matrix to depend on a parameter: the parameter, a direction for it, and the matrix. */
const SOURCES = {
  "a sparse parameter": [A, mul(A, A), (p) => p],
  k·A: [0.7, 1, (k) => mul(k, A)],
  "I + k·A": [0.7, 1, (k) => add(eye(N), mul(k, A))],
  "A scaled by a vector": [add(core.square(u), 0.5), u, (w) => mul(A, w)],
  "assembled entries": [
    add(core.rand([ENTRIES], { seed: 4 }), 0.5),
    randn([ENTRIES], { seed: 5 }),
    (values) => randomSparse(1, values),
  ],
  "scattered entries": [
    dense([1, 2, 3]),
    dense([1, -1, 2]),
    (values) => reshape(core.scatterAdd(values, [0, 8999, 8999 * N], 0, N * N), [N, N]),
  ],
};

describe.each(Object.keys(SOURCES))("from %s", (source) => {
  const [point, direction, matrixOf] = SOURCES[source];
  // The identity has an entry in every row, which makes each verb too slow to try them all.
  const verbs = Object.keys(VERBS).filter((_, i) => source !== "I + k·A" || i % 6 === 0);

  test.each(verbs)("%s has both derivatives", (verb) => {
    const f = (p) => sum(tanh(mul(VERBS[verb](matrixOf(p)), 0.1)));
    const along = (t: number) => f(add(point, mul(direction, t)));
    const expected = (along(1e-5) - along(-1e-5)) / 2e-5;
    const slopes = [dot(grad(f)(point), direction), jvp(f, [point], [direction]).tangent];
    for (const slope of slopes)
      expect(Math.abs(slope - expected)).toBeLessThan(1e-5 * Math.max(1, Math.abs(expected)));
  });

  test("the gradient stays sparse when compiled, batched and differentiated again", () => {
    const f = (p) => norm(matmul(matrixOf(p), u));
    const slopeAt = (p) => dot(grad(f)(p), direction);
    const moved = (t: number) => add(point, mul(direction, t));
    const compiled = jit((t) => slopeAt(add(point, mul(direction, t))));
    for (const t of [0, 0.1]) expect(compiled(dense(t, []))).toBeCloseTo(slopeAt(moved(t)), 8);
    const batched = core.vmap((t) => slopeAt(add(point, mul(direction, t))))(dense([0, 0.1]));
    expect(batched.data[1]).toBeCloseTo(slopeAt(moved(0.1)), 8);
    const curvature = (slopeAt(moved(1e-5)) - slopeAt(moved(-1e-5))) / 2e-5;
    expect(jvp(slopeAt, [point], [direction]).tangent).toBeCloseTo(curvature, 4);
    expect(dot(grad(slopeAt)(point), direction)).toBeCloseTo(curvature, 4);
  });
});

test("a value that happens to store nothing may still vary everywhere, to second order", () => {
  const f = (x) => sum(mul(x, x));
  const v = dense(new Float64Array(100).fill(1));
  expect(core.toDense(jvp(grad(f), [zeros([100])], [v]).tangent).data[7]).toBe(2);
  expect(core.toDense(grad((x) => dot(grad(f)(x), v))(zeros([100]))).data[7]).toBe(2);
});
