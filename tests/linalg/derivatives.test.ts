// The derivatives of the factorisations, against finite differences, in both modes and to second order.
import {
  add,
  cholesky,
  dense,
  det,
  diag,
  diagonal,
  dot,
  eigh,
  exp,
  expm,
  inv,
  log,
  lu,
  matmul,
  matrixPower,
  mul,
  pinv,
  qr,
  randn,
  slogdet,
  solve,
  stack,
  sum,
  svd,
  take,
  tanh,
  toArray,
  toDense,
  transpose,
  vmap,
} from "@structured-arrays/core";
import { eye } from "@structured-arrays/fill";
import { checkGradient, grad, jvp } from "@structured-arrays/projection/autodiff";
import { describe, expect, test } from "vitest";
import { expectEachClose } from "../support/values";

const SQUARE = [
  [3, 3],
  [2, 3, 3],
];
const ANY = [...SQUARE, [4, 2], [2, 4], [2, 4, 3], [2, 2, 3]];
const sides = (a) => randn([a.shape.at(-2), 2], { seed: 7 });

const FUNCTIONS = {
  cholesky: [(a) => [cholesky(add(a, mul(eye(3), 5)))], SQUARE],
  lu: [(a) => Object.values(lu(a)).slice(0, 2), ANY],
  qr: [(a) => Object.values(qr(a)), ANY],
  eigh: [(a) => Object.values(eigh(a)), SQUARE],
  svd: [(a) => Object.values(svd(a)), ANY],
  pinv: [(a) => [pinv(a)], ANY],
  solve: [(a) => [solve(a, mul(sides(a), sum(a))), solve(a, take(sides(a), 0, 1))], ANY],
  inv: [(a) => [inv(a), matrixPower(a, -2)], SQUARE],
  expm: [(a) => [expm(a)], SQUARE],
  det: [(a) => [det(a), slogdet(a).logAbsDet], SQUARE],
};

describe.each(Object.entries(FUNCTIONS))("%s", (_, [f, shapes]) => {
  const loss = (a) =>
    f(a)
      .map((y, seed) => sum(tanh(mul(y, mul(randn(y.shape ?? [], { seed }), 0.2)))))
      .reduce((total, term) => add(total, term));

  test.each(shapes.map((shape) => [shape]))("at the shape %j", (shape) => {
    const [a, b, direction] = [11, 12, 13].map((seed) => randn(shape, { seed }));
    const along = (x) => jvp(loss, [x], [direction]).tangent;
    for (const g of [loss, grad(loss), along]) checkGradient(g, a);
    expectEachClose(along(a), dot(grad(loss)(a), direction));
    expectEachClose(jvp(grad(loss), [a], [direction]).tangent, grad(along)(a));
    expectEachClose(vmap(grad(loss))(stack([a, b])), stack([a, b].map((x) => grad(loss)(x))));
    const tangentAt = (t) => jvp(grad(loss), [a], [t]).tangent;
    expectEachClose(vmap(tangentAt)(stack([b, direction])), stack([b, direction].map((t) => tangentAt(t))));
  });
});

test("det has derivatives of every order at singular matrices", () => {
  const [u, v] = [1, 2].map((seed) => randn([4, 4], { seed }));
  const second = (a) => grad((x) => dot(grad(det)(x), u))(a);
  const third = (a) => grad((x) => dot(second(x), v))(a);
  for (const rank of [3, 2, 1, 0]) {
    const a = matmul(randn([4, rank], { seed: 3 }), randn([rank, 4], { seed: 4 }));
    for (const f of [det, grad(det), second, third]) checkGradient((x) => f(x), a);
  }
});

test("repeated eigenvalues and singular values have finite derivatives", () => {
  const { q } = qr(randn([4, 4], { seed: 1 }));
  const a = matmul(mul(q, dense([2, 2, 2, 0])), transpose(q));
  checkGradient((x) => sum(exp(eigh(x).values)), a);
  expectEachClose(grad((x) => dot(svd(x).s, svd(x).s))(a), mul(a, 2));
  for (const f of [(x) => sum(eigh(x).vectors), (x) => sum(svd(x).u)]) {
    expect(Math.max(...toArray(grad(f)(a)).flat().map(Math.abs))).toBeLessThan(100);
  }
  // The nearest orthogonal matrix is smooth where singular values repeat.
  checkGradient((x) => matmul(svd(x).u, svd(x).vt), toDense(q));
});

test("pinv has the derivative of a matrix whose rank stays", () => {
  const right = randn([2, 4], { seed: 1 });
  checkGradient(([left, other]) => pinv(matmul(left, other)), [randn([5, 2], { seed: 2 }), right]);
});

test("the gradient through a long diagonal costs what it stores", () => {
  const values = dense(new Float64Array(5e4).map((_, i) => 1 + 1 / (i + 1)));
  const losses = [
    (a) => mul(sum(log(diag(cholesky(a)))), 2),
    (a) => sum(log(eigh(a).values)),
    (a) => sum(log(svd(a).s)),
    (a) => sum(log(log(diag(expm(a))))),
    (a) => sum(log(diag(qr(a).r))),
    (a) => slogdet(a).logAbsDet,
  ];
  for (const loss of losses)
    expect(toDense(grad((v) => loss(diagonal(v)))(values)).data[0]).toBeCloseTo(0.5, 12);
});
