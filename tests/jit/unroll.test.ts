// Functions of small arrays become straight-line code, which gives what the verbs give, errors included.
import * as core from "@structured-arrays/core";
import { grad, hessian, jacobian } from "@structured-arrays/projection/autodiff";
import * as S from "@structured-arrays/static";
import { describe, expect, test, vi } from "vitest";
import { interpret } from "../../packages/core/src/jit/graph";
import { schedule } from "../../packages/core/src/jit/schedule";

vi.mock("../../packages/core/src/jit/graph", { spy: true });
vi.mock("../../packages/core/src/jit/schedule", { spy: true });

const { add, cos, dense, get, jit, matmul, mul, neg, randn, sin, sum, tanh, toDense, vmap } = core;

/** The verbs that the function which was compiled last still calls. */
const verbsLeft = () => schedule.mock.lastCall[0].nodes.flatMap(({ primitive }) => primitive?.name ?? []);

function expectClose(actual, expected, tolerance = 1e-11): void {
  core.leaves(expected).forEach((wanted, i) => {
    const got = core.leaves(actual)[i];
    const describe = (x) => [typeof x, x.kind, x.dtype, x.shape, x.itemShape];
    expect(describe(got)).toEqual(describe(wanted));
    const [xs, ys] = [got, wanted].map((x) => toDense(x).data);
    const isWrong = (y, k) =>
      !(Object.is(xs[k], y) || Math.abs(xs[k] - y) <= tolerance * Math.max(1, Math.abs(y)));
    expect([...ys].filter(isWrong)).toEqual([]);
  });
}

/** Compares `f` with its compiled form, which must be one kernel that never gives way to the verbs. */
function expectUnrolled(f, argumentsFor, tolerance?: number): void {
  const compiled = jit(f);
  for (let seed = 0; seed < 3; seed++) {
    const args = argumentsFor(seed);
    interpret.mockClear();
    const result = compiled(...args);
    expect(verbsLeft()).toEqual([]);
    expect(interpret).not.toHaveBeenCalled();
    expectClose(result, f(...args), tolerance);
  }
}

/** Each takes a matrix and a vector of its order. */
const FUNCTIONS = {
  product: (a, v) => S.matmul(S.matmul(a, S.transpose(a)), v),
  outer: (a, v) => S.add(a, S.outer(v, v)),
  unit: (a, v) => S.normalize(S.matmul(a, v)),
  norms: (a, v) => S.mul(v, add(S.norm(a), S.dot(v, v))),
  inverse: (a) => S.inv(a),
  solution: (a, v) => S.solve(a, v),
  determinant: (a, v) => S.mul(v, add(S.det(a), S.trace(a))),
  factor: (a) => S.cholesky(S.matmul(a, S.transpose(a))),
  elements: (a, v) => S.svector([mul(get(a, [0, 1]), sin(get(v, [1]))), 1, neg(get(v, [0]))]),
  softmax: (a, v) => add(core.softmax(core.cumsum(matmul(a, v), 0)), core.logSoftmax(a)),
  spread: (a, v) => mul(v, add(core.std(a), core.logsumexp(v))),
  gathered: (a, v) => core.concat([core.take(v, [1, 1, 0]), core.diag(a), core.max(a, 0)]),
};

/** The rows are out of order, so that elimination has to swap them. */
const matrices = (lead, n, seed, dtype) =>
  add(
    mul(randn([...lead, n, n], { seed, dtype }), 0.2),
    core.roll(core.diag(dense(Array(n).fill(2), [n], dtype)), 1, 0),
  );
const asStatic = (x) => S.sarray(toDense(x).data, x.shape, { dtype: x.dtype });

describe.each(Object.keys(FUNCTIONS))("%s", (name) => {
  const f = FUNCTIONS[name];
  const loss = (a, v) => sum(tanh(mul(f(a, v), 0.1)));
  const withGradient = (a, v) => [f(a, v), grad(([b, w]) => loss(b, w))([a, v])];

  test.each([
    [2, "float64"],
    [3, "float32"],
    [4, "float64"],
  ])("of order %i in %s, with its derivatives, alone and for many items", (n, dtype) => {
    const tolerance = dtype === "float32" ? 1e-4 : 1e-11;
    const given = (lead) => (seed) => [
      matrices(lead, n, seed, dtype),
      randn([...lead, n], { seed: seed + 9, dtype }),
    ];
    const one = (seed) => given([])(seed).map(asStatic);
    expectUnrolled(withGradient, one, tolerance);
    expectUnrolled((a, v) => jacobian((w) => f(S.add(a, S.outer(w, S.mul(w, 0.01))), w))(v), one, tolerance);
    expectUnrolled(
      vmap(withGradient),
      (seed) => given([307])(seed).map((x) => S.batch(x.data, x.shape.slice(1))),
      tolerance,
    );
  });
});

test("a shared matrix applies to many vectors, on threads", () => {
  const f = vmap((m, x) => sum(tanh(matmul(m, core.cross(x, matmul(m, x))))), { axes: [null, 0] });
  expectUnrolled(f, (seed) => [randn([3, 3], { seed }), randn([20011, 3], { seed })]);
});

test.each(["float32", "float64"])("each item reads its own rows of a %s table", (dtype) => {
  const skin = (bones, points, weights, ids) =>
    vmap((p, w, i) => matmul(sum(mul(core.take(tanh(bones), i), core.reshape(w, [2, 1, 1])), 0), p))(
      points,
      weights,
      ids,
    );
  const compiled = jit(skin);
  const given = (seed, bones = 23) => [
    ...[
      [23, 3, 4],
      [1001, 4],
      [1001, 2],
    ].map((shape) => randn(shape, { seed, dtype })),
    core.randint(0, bones, [1001, 2], { seed }),
  ];
  for (const seed of [1, 2]) expectClose(compiled(...given(seed)), skin(...given(seed)), 1e-5);
  expect(verbsLeft()).not.toContain("take");
  expect(() => compiled(...given(3, 24))).toThrow(expect.objectContaining({ code: "bounds" }));
});

test("a result that is a view or has a structure keeps its kind", () => {
  const turned = vmap((m, x) => tanh(matmul(m, x)), { axes: [null, 0] });
  const structured = (m, x) => [core.cholesky(matmul(m, core.transpose(m))), core.diagonal(sin(sum(x, 0)))];
  for (const [f, count] of [
    [turned, 301],
    [turned, 2],
    [structured, 2],
  ]) {
    const compiled = jit(f);
    for (const seed of [1, 2]) {
      const args = [randn([3, 3], { seed }), randn([count, 3], { seed })];
      expectClose(compiled(...args), f(...args));
    }
  }
});

test("a long loop is unrolled in pieces", () => {
  const step = ([x, v]) => [add(x, mul(v, 0.01)), add(v, mul(sin(x), -0.01))];
  const swing = (x) => Array.from({ length: 400 }).reduce(step, [x, mul(x, 0)])[0];
  expectUnrolled(
    grad((x) => sum(swing(x))),
    (seed) => [randn([2], { seed })],
  );
});

test("a Hessian of numbers is unrolled", () => {
  const f = (x) => mul(cos(get(x, [0])), core.exp(get(x, [1])));
  expectUnrolled(hessian(f), (seed) => [S.svector([seed, 0.5])]);
});

describe("what is folded away is checked", () => {
  const swap = S.smatrix([
    [0, 1],
    [1, 0],
  ]);

  test("a stored zero beside an infinity gives NaN, and a structural one 0", () => {
    for (const f of [(v) => S.matmul(swap, core.exp(v)), grad((v) => get(core.sqrt(v), [1]))]) {
      const compiled = jit(f);
      for (const v of [
        [1, 2],
        [1000, 2],
        [0, 4],
        [NaN, 4],
        [3, 4],
      ])
        expectClose(compiled(S.svector(v)), f(S.svector(v)));
    }
  });

  test("a captured array that changes is read from then on", () => {
    const m = S.identity(2);
    const f = (v) => S.matmul(m, v);
    const compiled = jit(f);
    for (let step = 0; step < 4; step++) {
      interpret.mockClear();
      expectClose(compiled(S.svector([1, 2])), f(S.svector([1, 2])));
      expect(interpret).not.toHaveBeenCalled();
      if (step > 0) S.add(m, swap, m);
    }
  });

  test.each([
    ["inv", "singular"],
    ["cholesky", "notPositiveDefinite"],
  ])("%s throws, even if its result is not used", (verb, code) => {
    const compiled = jit((a) => S[verb](a) && S.add(a, a));
    compiled(S.identity(2));
    expect(() =>
      compiled(
        S.smatrix([
          [0.1, 0.3],
          [0.3, 0.9],
        ]),
      ),
    ).toThrow(expect.objectContaining({ code }));
    const all = jit(vmap((a) => S.neg(S[verb](a))));
    const items = S.batch(
      new Float64Array(400).map((_, p) => +(p % 4 === 0 || p % 4 === 3)),
      [2, 2],
    );
    all(items);
    items.data[399] = 0;
    expect(() => all(items)).toThrow(expect.objectContaining({ code }));
  });

  test("very large and very small entries give what the verbs give", () => {
    const f = (a) => [mul(S.inv(a), S.norm(a)), S.normalize(a)];
    const compiled = jit(f);
    for (const scale of [1, 1e-200, 1e200, 1e-160, 1e100]) {
      const a = S.mul(
        S.smatrix([
          [1, 2],
          [3, 5],
        ]),
        scale,
      );
      expectClose(compiled(a), f(a));
    }
  });

  test("float32 values round as they are stored", () => {
    const f = (x) => [core.equal(mul(x, 1), 0.1), core.sub(core.astype(mul(x, 1 / 3), "float64"), 1 / 30)];
    const x = dense(Float32Array.of(0.1, 0.2));
    const compiled = jit(f);
    compiled(x);
    expectClose(compiled(x), f(x), 0);
  });
});
