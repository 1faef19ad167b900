import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { projectTo } from "@structured-arrays/projection";
import { grad, pullbacks, vjp } from "@structured-arrays/projection/autodiff";
import { describe, expect, test } from "vitest";
import { expectEachClose } from "../../../../tests/support/values";
import { everyKind, finiteDifferences, positive, retyped, values, varying } from "../helpers";

const { add, dense, dot, mul, sub, toDense } = core;
type F = (...xs: core.AnyArray[]) => core.Operand;

/** Checks the tangent of each argument against central differences of the dense twin, projected. */
function expectPullback(f: F, args: core.HostArray[], cotangent?: core.HostArray): void {
  const { value, pullback } = vjp(f, ...args);
  expectEachClose(value, f(...args));
  const weights = cotangent ?? core.randn(value.shape ?? [], { seed: 5 });
  const tangents = pullback(weights);
  const gradients = grad((xs: core.AnyArray[]) => dot(f(...xs), weights))(args);
  args.forEach((x, i) => {
    if (x.dtype === "bool") return;
    const expected = projectTo(x)(finiteDifferences((moved) => dot(f(...args.with(i, moved)), weights), x));
    expectEachClose(tangents[i], expected, 1e-6);
    expectEachClose(gradients[i], expected, 1e-6);
  });
}

const verbs: Record<string, F> = { ...core };
const centred =
  (f: F): F =>
  (...xs) =>
    f(...xs.map((x) => sub(x, 1)));
const dominant = (x: core.AnyArray) => add(x, mul(everyKind.eye(x.shape[x.shape.length - 1], 0), 5));
const broadcasts = [
  [
    [2, 3],
    [2, 3],
  ],
  [[2, 3], [3]],
  [
    [2, 1],
    [1, 3],
  ],
  [[], [2, 2]],
  [[1, 3], [3]],
  [
    [2, 1, 3],
    [4, 1],
  ],
  [[], []],
  [
    [2, 0],
    [2, 1],
  ],
];
const singles = [[[2, 3]], [[]], [[0, 2]]];
const withAxes = (reduce: core.Reduction): [F, number[][][]][] => [
  [(x) => reduce(x), [[[2, 3]], [[]]]],
  [(x) => reduce(x, 0), [[[3]], [[2, 3]], [[1, 3]]]],
  [(x) => reduce(x, -2), [[[2, 3, 2]]]],
];
const indices = dense(Int32Array.of(2, 0, 2, 1), [2, 2]);

/** For each verb, some calls and the shapes of their arguments. */
const cases: Record<string, [F, number[][][]][]> = {
  ...Object.fromEntries(
    ["exp", "log", "sqrt", "neg"].map((verb) => [verb, [[(x) => verbs[verb](x), singles]]]),
  ),
  ...Object.fromEntries(
    ["abs", "tanh", "sigmoid", "relu"].map((verb) => [verb, [[centred((x) => verbs[verb](x)), singles]]]),
  ),
  ...Object.fromEntries(
    ["add", "sub", "mul", "div", "pow", "maximum", "minimum"].map((verb) => [
      verb,
      [
        [(a, b) => verbs[verb](a, mul(b, 1.01)), broadcasts],
        [(x) => verbs[verb](x, 1.1), singles],
        [(x) => verbs[verb](0.9, x), singles],
      ],
    ]),
  ),
  ...Object.fromEntries(["sum", "mean", "prod", "max", "min"].map((verb) => [verb, withAxes(verbs[verb])])),
  where: [
    [(a, b) => core.where(core.greater(a, 1), a, b), broadcasts],
    [(c, a) => core.where(c, a, 2), broadcasts],
  ],
  softmax: [[(x) => core.softmax(x), [[[4]], [[2, 2, 3]]]]],
  logSoftmax: [[(x) => core.logSoftmax(x), [[[4]], [[2, 2, 3]]]]],
  softmaxCrossEntropy: [
    {},
    { labelSmoothing: 0.2 },
    { classWeights: [1, 2, 0.5] },
    { classWeights: [1, 2, 0.5], labelSmoothing: 0.1 },
  ].flatMap((options) => [
    [
      (x, t) => core.softmaxCrossEntropy(x, t, options),
      [
        [[3], [3]],
        [
          [2, 2, 3],
          [2, 2, 3],
        ],
      ],
    ],
    [(x) => core.softmaxCrossEntropy(x, oneHot([2, -1, 0], 3, { ignore: -1 }), options), [[[3, 3]]]],
  ]),
  astype: [[(x) => core.astype(x, "float64"), singles]],
  cumsum: [
    [(x) => core.cumsum(x), [[[2, 3]]]],
    [(x) => core.cumsum(x, 1), [[[2, 3, 2]]]],
  ],
  transpose: [
    [(x) => core.transpose(x), [...singles, [[3]]]],
    [(x) => core.transpose(x, [1, 2, 0]), [[[2, 3, 4]]]],
  ],
  reshape: [[(x) => core.reshape(x, [-1, 1]), [[[2, 3]], [[]]]]],
  broadcastTo: [[(x) => core.broadcastTo(x, [2, 2, 3]), [[[3]], [[2, 1]], [[]], [[2, 2, 3]]]]],
  concat: [
    [
      (a, b) => core.concat([a, dense([[1], [2]]), b, a], 1),
      [
        [
          [2, 3],
          [2, 2],
        ],
        [
          [2, 0],
          [2, 1],
        ],
      ],
    ],
    [
      (a, b) => core.stack([a, b]),
      [
        [[], []],
        [[2], [2]],
      ],
    ],
  ],
  slice: [0, 1, -1].map((axis) => [(x) => core.slice(x, axis, 1, 3), [[[4, 3]], [[3, 4, 2]], [[1, 1]]]]),
  take: [0, 1, -1].flatMap((axis) =>
    [2, [2, 2, 0], [], indices].map((at) => [(x) => core.take(x, at, axis), [[[3, 4]], [[3, 3, 3]]]]),
  ),
  scatterAdd: [
    [(x) => core.scatterAdd(x, [1, 1, 3], 0, 4), [[[3]], [[3, 2]]]],
    [(x) => core.scatterAdd(x, indices, 1, 3), [[[3, 2, 2]]]],
  ],
  get: [
    [(x) => core.get(x, [1, 2]), [[[2, 3]]]],
    [(x) => core.get(x, []), [[[]]]],
  ],
  diagonal: [[(x) => core.diagonal(x), [[[3]], [[0]]]]],
  diag: [[(x) => core.diag(x), [[[3, 3]], [[2, 4]], [[4, 2]]]]],
  trace: [[(x) => core.trace(x), [[[3, 3]], [[2, 4]], [[4, 2]]]]],
  ...Object.fromEntries(
    ["upper", "lower", "symmetric"].map((verb) => [verb, [[(x) => verbs[verb](x), [[[3, 3]], [[1, 1]]]]]]),
  ),
  matmul: [
    [
      (a, b) => core.matmul(a, b),
      [
        [
          [2, 3],
          [3, 4],
        ],
        [[3], [3, 4]],
        [[2, 3], [3]],
        [[3], [3]],
        [
          [2, 2, 3],
          [3, 4],
        ],
        [
          [2, 3],
          [4, 3, 2],
        ],
        [[3], [2, 3, 2]],
        [[2, 2, 3], [3]],
        [
          [2, 1, 2, 3],
          [3, 3, 2],
        ],
        [
          [1, 2, 3],
          [2, 3, 2],
        ],
        [
          [2, 0],
          [0, 3],
        ],
        [
          [0, 2],
          [2, 3],
        ],
      ],
    ],
  ],
  kron: [
    [
      (a, b) => core.kron(a, b),
      [
        [
          [2, 3],
          [3, 2],
        ],
        [[2], [3]],
        [[2], [2, 3]],
        [[2, 1, 2], [2]],
        [[], [2]],
      ],
    ],
  ],
  dot: [
    [
      (a, b) => dot(a, b),
      [
        [
          [2, 3],
          [2, 3],
        ],
        [[], []],
      ],
    ],
  ],
  norm: [[(x) => core.norm(x), singles]],
  det: [[(x) => core.det(x), [[[3, 3]], [[1, 1]], [[5, 5]], [[3, 3, 3]]]]],
  inv: [[(x) => core.inv(dominant(x)), [[[3, 3]], [[1, 1]], [[2, 3, 3]]]]],
  solve: [
    [
      (a, b) => core.solve(dominant(a), b),
      [
        [[3, 3], [3]],
        [
          [3, 3],
          [3, 2],
        ],
        [[3, 3, 3], [3]],
        [
          [3, 3],
          [2, 3, 1],
        ],
        [
          [2, 1, 2, 2],
          [3, 2, 2],
        ],
      ],
    ],
    [
      (a, b) => core.solve(a, b),
      [
        [[5, 2], [5]],
        [
          [2, 5, 2],
          [5, 3],
        ],
      ],
    ],
  ],
};

test("the table has every verb that has cases", () => {
  for (const verb of Object.keys(cases)) expect(pullbacks[verb], verb).toBeTypeOf("function");
});

test.each(Object.keys(cases))("%s agrees with finite differences", (verb) => {
  for (const [f, shapeLists] of cases[verb]) {
    for (const shapes of shapeLists)
      expectPullback(
        f,
        shapes.map((shape, i) => positive(shape, i + 1)),
      );
  }
});

const smooth: Record<string, F> = {
  add,
  sub,
  mul,
  dot,
  matmul: core.matmul,
  kron: core.kron,
  div: (a, b) => core.div(a, add(b, 1)),
  tanh: (a, b) => core.tanh(add(a, b)),
  solve: (a, b) => core.solve(dominant(a), b),
  inv: (a, b) => mul(core.inv(dominant(a)), core.det(b)),
  concat: (a, b) => core.matmul(core.concat([a, core.transpose(b)], 0), b),
  sums: (a, b) => mul(core.sum(a, 0), core.mean(b, 1)),
  selections: (a, b) => core.matmul(core.take(a, [2, 2, 0], 1), core.slice(b, 1, 1, 3)),
};

describe.each(Object.keys(smooth))("%s", (name) => {
  test("has the dense gradient, projected, on every pair of kinds", () => {
    for (const a of Object.values(everyKind)) {
      for (const b of Object.values(everyKind)) expectPullback(smooth[name], [a(3, 1), b(3, 2)]);
    }
  });
});

test("a cotangent of any kind gives what its dense twin gives", () => {
  const args = [positive([3, 3], 1), positive([3, 3], 2)];
  for (const [f, [shapes]] of Object.values(cases).flat()) {
    let traced: ReturnType<typeof vjp>;
    try {
      traced = vjp(f, ...args.slice(0, shapes.length));
    } catch (error) {
      // This case does not take square matrices.
      if (core.isArrayError(error, "shape") || core.isArrayError(error, "bounds")) continue;
      throw error;
    }
    if (String(traced.value.shape) !== "3,3") continue;
    for (const make of Object.values(everyKind)) {
      const expected = traced.pullback(toDense(make(3, 4)));
      traced.pullback(make(3, 4)).forEach((tangent, i) => {
        expectEachClose(tangent, expected[i]);
      });
    }
  }
});

test("a patterned cotangent broadcasts as its dense twin does", () => {
  for (const shape of [[], [3], [3, 1], [1, 3], [1, 1]]) {
    const { pullback } = vjp(core.pow, positive([3, 3]), positive(shape, 2));
    for (const make of Object.values(everyKind)) {
      const expected = pullback(toDense(make(3, 4)));
      for (const i of [0, 1]) expectEachClose(pullback(make(3, 4))[i], expected[i]);
    }
  }
});

test.each(["float32", "int32"])("a %s parameter of any kind has a float gradient", (dtype) => {
  const f = (x: core.AnyArray) =>
    add(core.sum(mul(core.matmul(x, x), positive([3, 3]))), core.norm(core.exp(x)));
  for (const make of Object.values(varying)) {
    const x = retyped(mul(make(3, 1), 2), dtype);
    const gradient = grad(f)(x);
    expect(gradient.dtype).toBe(dtype === "int32" ? "float64" : dtype);
    expectEachClose(gradient, grad(f)(retyped(x, "float64")), 1e-5);
  }
});

describe("kinks, ties and poles", () => {
  const slope = (f: F, x: number[]) =>
    values(grad((t) => core.sum(f(t)))(dense(x))).map((value) => value + 0);
  test.each([
    ["abs", core.abs, [0], [0]],
    ["relu", core.relu, [0], [0]],
    ["norm", core.norm, [0], [0]],
    ["norm of a tiny vector", core.norm, [0, 1e-180], [0, 1]],
    ["sqrt", core.sqrt, [0], [Number.POSITIVE_INFINITY]],
    ["max", core.max, [3, 1, 3], [0.5, 0, 0.5]],
    ["min", core.min, [1, 1, 3], [0.5, 0.5, 0]],
    ["maximum", (x) => core.maximum(x, 1), [0, 1, 2, Number.POSITIVE_INFINITY], [0, 0.5, 1, 1]],
    ["minimum", (x) => core.minimum(x, x), [1], [1]],
    ["x to the 0", (x) => core.pow(x, 0), [0, 2], [0, 0]],
    ["x to the 1", (x) => core.pow(x, 1), [0], [1]],
    ["x squared", (x) => core.pow(x, 2), [0, -3], [0, -6]],
    ["0 to the x", (x) => core.pow(0, x), [2], [0]],
    ["prod with one zero", core.prod, [2, 0, 3], [0, 6, 0]],
    ["prod with two zeros", core.prod, [0, 0, 3], [0, 0, 0]],
    ["prod with an infinite factor", core.prod, [2, Infinity, 3], [Infinity, 6, Infinity]],
    ["prod that underflows", (x) => core.mul(core.prod(x), 1e200), [1e-200, 2e-200], [2, 1]],
    ["prod that overflows", (x) => core.mul(core.prod(x), 1e-200), [1e200, 2e200], [2, 1]],
    ["saturated tanh", core.tanh, [1000, -1000], [0, 0]],
    ["det of a singular matrix", (x) => core.det(core.reshape(x, [2, 2])), [1, 2, 2, 4], [4, -2, -2, 1]],
    ["an unread pole of sqrt", (x) => core.get(core.sqrt(x), [1]), [0, 4], [0, 0.25]],
    ["an unread pole of log", (x) => core.take(core.log(x), [1]), [0, 4], [0, 0.25]],
    [
      "a pole below upper",
      (x) => core.upper(core.div(1, core.reshape(x, [2, 2]))),
      [1, 1, 0, 1],
      [-1, -1, 0, -1],
    ],
    [
      "a masked logit",
      (x) => core.softmaxCrossEntropy(x, oneHot(1, 3)),
      [Number.NEGATIVE_INFINITY, 0, 0],
      [0, -0.5, 0.5],
    ],
    ["sign and argmax", (x) => mul(mul(x, core.sign(x)), core.argmax(x)), [-2, 3], [-1, 1]],
    ["rounding", (x) => mul(x, core.astype(x, "int32")), [2.5], [2]],
  ])("%s", (_, f, x, expected) => {
    expectEachClose(dense(slope(f as F, x)), expected);
  });
});

test("arithmetic on elements agrees with finite differences", () => {
  const f = (x: core.AnyArray) => {
    const [a, b] = [core.get(x, [0, 0]), core.get(x, [1, 1])];
    return sub(mul(add(a, 2), sub(3, b)), core.div(mul(a, b), add(mul(2, b), sub(a, -1))));
  };
  for (const make of Object.values(varying)) expectPullback(f, [make(2, 1)]);
});

test("the table works without a tape", () => {
  const [logits, target] = [positive([2, 3]), oneHot([0, 2], 3)];
  const forward = {
    args: [logits, target, { classWeights: undefined, labelSmoothing: 0 }, undefined],
    value: core.softmaxCrossEntropy(logits, target),
    run: core.softmaxCrossEntropy,
  };
  const expected = finiteDifferences((x) => 2 * core.softmaxCrossEntropy(x, target), logits);
  expectEachClose(pullbacks.softmaxCrossEntropy(2, forward, 0), expected, 1e-6);
});
