// Derivatives of sparse and banded systems: against differences, and against those of their dense twins.
import {
  add,
  banded,
  cholesky,
  conjugateGradient,
  dense,
  det,
  diag,
  dot,
  exp,
  factorize,
  kron,
  matmul,
  mul,
  norm,
  randn,
  slogdet,
  solve,
  stack,
  sub,
  sum,
  take,
  tanh,
  toDense,
  tridiagonal,
  vmap,
} from "@structured-arrays/core";
import { eye, zeros } from "@structured-arrays/fill";
import { afterEach, describe, expect, test, vi } from "vitest";
import * as sparseFactors from "../../../core/src/linalg/sparse/factor";
import { projectTo } from "../../src";
import { grad, jvp } from "../../src/autodiff";

const vector = (n: number, seed: number, scale = 1) => mul(randn([n], { seed, dtype: "float64" }), scale);

function grid(side: number, wind = 0, n = side * side) {
  const line = (length: number) => banded([-1 - wind, 2.1, -1 + wind], [-1, 0, 1], [length, length]);
  return add(kron(eye(n / side), line(side)), kron(line(n / side), eye(side)));
}

function expectNear(found, wanted, tolerance = 1e-8): void {
  expect(norm(sub(found, wanted))).toBeLessThanOrEqual(tolerance * norm(wanted));
}

afterEach(() => vi.restoreAllMocks());

/** Functions of a vector with an element for each of the `n` points of a grid. */
const PROGRAMS = {
  "solve with traced bands": (side, n) => (p) =>
    sum(tanh(solve(banded([-1, add(exp(p), 3), take(p, 0)], [-side, 0, 1], [n, n]), p))),
  "a tridiagonal solve": () => (p) => sum(tanh(solve(tridiagonal(-1, add(exp(p), 2), -0.5), p))),
  "solves with one factorisation": (side, n) => (p) => {
    const f = factorize(add(grid(side, 0.3, n), banded([exp(p)], [0], [n, n])));
    return add(dot(solve(f, p), solve(f, tanh(p))), slogdet(f).logAbsDet);
  },
  slogdet: (side, n) => (p) =>
    slogdet(banded([take(p, 1), add(exp(p), 3), -1], [-1, 0, side], [n, n])).logAbsDet,
  det: () => (p) => det(tridiagonal(0.001, add(mul(p, 0.01), 1), take(p, 0))),
  cholesky: (_, n) => (p) => {
    const l = cholesky(banded([take(p, 0), -1, add(exp(p), 4), 9], [-6, -2, 0, 1], [n, n]));
    return sum(tanh(add(solve(l, p), diag(l))));
  },
  "conjugateGradient with a matrix": () => (p) =>
    sum(tanh(conjugateGradient(tridiagonal(-1, add(exp(p), 2), -1), p, { tolerance: 1e-13 }))),
  "conjugateGradient with a function": (side, n) => {
    const a = grid(side, 0, n);
    return (p) =>
      sum(tanh(conjugateGradient((v) => add(matmul(a, v), mul(exp(p), v)), p, { tolerance: 1e-13 })));
  },
};

describe.each(Object.entries(PROGRAMS))("%s", (_, program) => {
  const along = (f, p, t, h = 1e-5) => mul(sub(f(add(p, mul(t, h))), f(sub(p, mul(t, h)))), 0.5 / h);

  test("both modes agree with differences, at a size that cannot be dense", () => {
    const f = program(16, 48_000);
    const [p, t] = [1, 2].map((seed) => vector(48_000, seed, 0.3));
    const { tangent } = jvp(f, [p], [t]);
    expect(tangent / along(f, p, t, 1e-4)).toBeCloseTo(1, 5);
    expect(dot(grad(f)(p), t) / tangent).toBeCloseTo(1, 8);
  });

  test("second derivatives and batches agree with differences and loops", () => {
    const f = program(10, 100);
    const [p, t] = [1, 2].map((seed) => vector(100, seed, 0.3));
    const curvature = along(grad(f), p, t);
    expectNear(jvp(grad(f), [p], [t]).tangent, curvature, 1e-6);
    expectNear(grad((x) => dot(grad(f)(x), t))(p), curvature, 1e-6);
    expectNear(grad((x) => jvp(f, [x], [t]).tangent)(p), curvature, 1e-6);
    const both = stack([p, t]);
    const gradients = stack([p, t].map((x) => grad(f)(x)));
    expectNear(vmap(f)(both), dense([f(p), f(t)]));
    expectNear(vmap(grad(f))(both), gradients);
    expectNear(grad((xs) => sum(vmap(f)(xs)))(both), gradients);
  });
});

test("the gradient in a sparse or banded matrix has its kind, and reuses its factors", () => {
  const factorisations = vi.spyOn(sparseFactors, "factorSparse");
  const b = vector(144, 1);
  const f = (a) => add(norm(solve(a, solve(a, b))), slogdet(a).logAbsDet);
  for (const a of [grid(12, 0.3), banded([1, vector(144, 2), 2, 1], [-3, 0, 1, 2], [144, 144])]) {
    factorisations.mockClear();
    const gradient = grad(f)(a);
    expect([gradient.kind, factorisations.mock.calls.length]).toEqual([a.kind, 1]);
    expectNear(gradient, projectTo(a)(grad(f)(toDense(a))));
  }
  const constant = factorize(grid(12, 0.3));
  factorisations.mockClear();
  grad((x) => norm(solve(constant, x)))(b);
  expect(factorisations).not.toHaveBeenCalled();
});

test("the gradient through a banded Cholesky factor is full if its parameter is", () => {
  const a = tridiagonal(-1, add(exp(vector(6, 1)), 2), -1);
  const f = (x) => (p) => sum(tanh(cholesky(add(x, p))));
  expectNear(grad(f(a))(zeros([6, 6])), grad(f(toDense(a)))(zeros([6, 6])));
  expectNear(grad(f(a))(a), grad(f(toDense(a)))(a));
});

test("slogdet has a derivative where the matrix stores nothing", () => {
  const f = (a) => (p) => slogdet(add(a, mul(p, banded([1], [50], [144, 144])))).logAbsDet;
  const wanted = grad(f(toDense(grid(12))))(0);
  expect(grad(f(grid(12)))(0)).toBeCloseTo(wanted, 10);
  expect(jvp(f(grid(12)), [0], [1]).tangent).toBeCloseTo(wanted, 10);
});

test("conjugateGradient differentiates its right-hand side through a function that reads its vector", () => {
  const double = (v) => dense(v.data.map((x: number) => 2 * x));
  expect([...grad((b) => sum(conjugateGradient(double, b)))(dense([1, 2])).data]).toEqual([0.5, 0.5]);
});
