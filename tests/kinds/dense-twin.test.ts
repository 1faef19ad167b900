// Every verb, on every kind and pair of kinds, gives what it gives on dense arrays.
import * as core from "@structured-arrays/core";
import { describe, expect, test } from "vitest";
import { chooser, DTYPES, KIND_NAMES, makeKind } from "../support/kinds";
import { expectDenseTwin, expectSameArray, storedMask, storesOf } from "../support/twin";

const SEED = Number(process.env.SEED ?? 1);
const SHAPES = [
  [],
  [1],
  [4],
  [0],
  [3, 3],
  [4, 4],
  [1, 1],
  [0, 0],
  [2, 5],
  [5, 2],
  [1, 3],
  [0, 3],
  [2, 3, 2],
  [3, 1, 2],
  [2, 0, 2],
];
const BROADCASTS = [
  [
    [3, 3],
    [3, 3],
  ],
  [
    [4, 4],
    [4, 4],
  ],
  [
    [2, 4],
    [2, 4],
  ],
  [[5], [5]],
  [
    [2, 2, 3],
    [2, 2, 3],
  ],
  [[3, 3], [3]],
  [
    [3, 1],
    [3, 3],
  ],
  [
    [1, 3],
    [4, 1],
  ],
  [
    [2, 3, 3],
    [3, 3],
  ],
  [
    [1, 1],
    [3, 3],
  ],
  [
    [3, 3],
    [1, 1],
  ],
  [[2, 2], []],
  [[], []],
  [
    [0, 0],
    [0, 0],
  ],
  [
    [2, 0],
    [2, 1],
  ],
  [
    [2, 2],
    [3, 3],
  ],
];
const PRODUCTS = [
  [
    [3, 3],
    [3, 3],
  ],
  [
    [4, 4],
    [4, 4],
  ],
  [
    [2, 4],
    [4, 3],
  ],
  [
    [3, 3],
    [3, 5],
  ],
  [
    [5, 3],
    [3, 3],
  ],
  [[3], [3, 3]],
  [[3, 3], [3]],
  [[4], [4]],
  [
    [2, 2, 3],
    [3, 3],
  ],
  [
    [3, 3],
    [2, 3, 2],
  ],
  [
    [2, 2, 3],
    [2, 3, 4],
  ],
  [
    [2, 1, 2, 3],
    [3, 3, 2],
  ],
  [[3], [2, 3, 2]],
  [[2, 3, 3], [3]],
  [
    [2, 0],
    [0, 3],
  ],
  [
    [0, 0],
    [0, 0],
  ],
  [
    [0, 2],
    [2, 2],
  ],
  [
    [1, 1],
    [1, 1],
  ],
  [
    [0, 2, 2],
    [1, 2, 2],
  ],
  [
    [2, 2],
    [3, 3],
  ],
];

const axisOf = (r, x) => r.below(x.shape.length);
const onAxis = (verb) => (r, x) => {
  const axis = r.unit() < 0.25 ? undefined : axisOf(r, x);
  return (y) => verb(y, axis);
};
const always = (op) => () => op;
const named = (names, plan) => Object.fromEntries(names.split(" ").map((name) => [name, plan(core[name])]));
const ELEMENTWISE = "add sub div pow maximum minimum equal notEqual less lessEqual greater greaterEqual";

/** Each entry draws the other arguments, and gives the operation on one array. */
const ONE_OPERAND = {
  ...named("neg abs sign exp log sqrt tanh sigmoid relu softmax logSoftmax norm trace diag", always),
  ...named("diagonal upper lower symmetric resident", always),
  ...named("sum mean prod max min argmax argmin cumsum", onAxis),
  ...Object.fromEntries(
    Object.entries(
      named(ELEMENTWISE, (verb) => (r) => {
        const [scalar, first] = [r.pick([0, 1, -2, 2.5, Number.NaN, 1 / 0]), r.unit() < 0.5];
        return (x) => (first ? verb(scalar, x) : verb(x, scalar));
      }),
    ).map(([name, plan]) => [`${name} with a number`, plan]),
  ),
  "mul with a number": always((x) => core.mul(-1.5, x)),
  map: always((x) => core.map(x, (value, position) => value + position)),
  astype: (r) =>
    (
      (dtype) => (x) =>
        core.astype(x, dtype)
    )(r.pick(DTYPES)),
  get: (r, x) =>
    (
      (index) => (y) =>
        core.get(y, index)
    )(x.shape.map(r.below)),
  slice(r, x) {
    const args = [axisOf(r, x), r.below(7) - 3, r.below(9) - 3];
    return (y) => core.slice(y, ...args);
  },
  take(r, x) {
    const axis = axisOf(r, x);
    const shape = r.pick([[], [0], [3], [2, 2]]);
    const indices = core.dense(
      r.list(
        shape.reduce((a, b) => a * b, 1),
        () => r.below(x.shape[axis] ?? 0),
      ),
      shape,
    );
    return (y) => core.take(y, indices, axis);
  },
  scatterAdd(r, x) {
    const [axis, length] = [axisOf(r, x), r.pick([3, 400])];
    const indices = r.list(x.shape[axis] ?? 0, () => r.below(3));
    return (y) => core.scatterAdd(y, indices, axis, length);
  },
  broadcastTo: always((x) =>
    core.broadcastTo(x, [2, ...x.shape.map((length) => (length === 1 ? 3 : length))]),
  ),
};

/** These may share memory with their operand. */
const VIEWS = {
  transpose(r, x) {
    const axes = x.shape
      .map((_, axis) => [r.unit(), axis])
      .sort()
      .map(([, axis]) => axis);
    return (y) => core.transpose(y, axes);
  },
  reshape(r, x) {
    const shape = r.pick([[-1], [-1, 1], [2, -1], [1, -1, 2], x.shape.toReversed(), [...x.shape, 1]]);
    return (y) => core.reshape(y, shape);
  },
  sumTo(r, x) {
    const shape = x.shape.slice(r.below(2)).map((length) => (r.unit() < 0.5 ? 1 : length));
    return (y) => core.sumTo(y, shape);
  },
};

const asFloat = (x) => core.astype(core.toDense(x), "float64");
const TWO_OPERANDS = {
  ...named(ELEMENTWISE, (verb) => [BROADCASTS, verb]),
  ...named("equals allClose", (verb) => [BROADCASTS, verb]),
  "where, on the first": [BROADCASTS, (a, b) => core.where(a, b, 0)],
  "where, between them": [BROADCASTS, (a, b) => core.where(b, a, b)],
  "concat on the first axis": [BROADCASTS, (a, b) => core.concat([a, b], 0)],
  "concat on the last axis": [BROADCASTS, (a, b) => core.concat([a, b, a], -1)],
  stack: [BROADCASTS, (a, b) => core.stack([a, b], 1)],
  accumulate: [BROADCASTS, (a, b) => core.accumulate(asFloat(a), b, -2)],
  "add into an operand": [BROADCASTS, (a, b) => ((x) => core.add(x, b, x))(asFloat(a))],
  "sub into an operand": [BROADCASTS, (a, b) => ((y) => core.sub(a, y, y))(asFloat(b))],
};

/** Beside NaN and Infinity these differ from the dense answer by design, so twins get finite values. */
const FINITE_ONLY = {
  ...named("mul dot kron", (verb) => [BROADCASTS, verb]),
  matmul: [PRODUCTS, core.matmul],
  "matmul into an operand": [PRODUCTS, (a, b) => ((x) => core.matmul(x, b, x))(asFloat(a))],
  softmaxCrossEntropy: [BROADCASTS, (a, b) => core.softmaxCrossEntropy(a, b, { labelSmoothing: 0.1 })],
};

const describeArray = (x) => `${x.kind} ${x.dtype} [${x.shape}] ${[...core.toDense(x).data]}`;
function check(xs, assertion) {
  try {
    assertion();
  } catch (error) {
    error.message += `\n  on ${xs.map(describeArray).join("\n  and ")}`;
    throw error;
  }
}

function expectOwnMemory(result, xs) {
  const memory = (x) => storesOf(x).map((store) => store.buffer ?? store);
  if (xs.flatMap(memory).some((store) => memory(result).includes(store))) {
    throw new Error("the result shares memory with an operand");
  }
}

function forEachPair(shapePairs, nonFinite, assertion) {
  const r = chooser(SEED, nonFinite);
  let count = 0;
  for (const first of KIND_NAMES) {
    for (const second of KIND_NAMES) {
      for (const shapes of shapePairs) {
        const xs = [makeKind(first, r, shapes[0]), makeKind(second, r, shapes[1])];
        if (xs.includes(undefined)) continue;
        check(xs, () => assertion(...xs));
        count++;
      }
    }
  }
  expect(count).toBeGreaterThan(KIND_NAMES.length ** 2);
}

describe("one operand", () => {
  test.each(Object.entries({ ...ONE_OPERAND, ...VIEWS }))("%s", (name, plan) => {
    const r = chooser(SEED, 0.1);
    for (const kind of KIND_NAMES) {
      for (const shape of SHAPES) {
        for (const dtype of DTYPES) {
          const x = makeKind(kind, r, shape, dtype);
          if (!x) continue;
          check([x], () => {
            const result = expectDenseTwin(plan(r, x), x);
            if (!(name in VIEWS)) expectOwnMemory(result, [x]);
          });
        }
      }
    }
  });
});

describe("two operands", () => {
  test.each(Object.entries({ ...TWO_OPERANDS, ...FINITE_ONLY }))("%s", (name, [shapePairs, op]) => {
    forEachPair(shapePairs, name in FINITE_ONLY ? 0 : 0.1, (a, b) =>
      expectOwnMemory(expectDenseTwin(op, a, b), [a, b]),
    );
  });
});

describe("linear algebra", () => {
  // Both sides may round differently near a singular matrix, so only clear cases are compared.
  const isRegular = (x) => x.shape[0] === x.shape[1] && Math.abs(core.det(asFloat(x))) > 0.2;
  const SYSTEMS = [
    [
      [3, 3],
      [3, 3],
    ],
    [[3, 3], [3]],
    [
      [2, 2],
      [2, 4],
    ],
    [
      [1, 1],
      [1, 1],
    ],
    [
      [0, 0],
      [0, 0],
    ],
  ];

  test("det, inv and solve", () => {
    forEachPair(SYSTEMS, 0, (a, b) => {
      expectDenseTwin(core.det, a);
      if (!isRegular(a)) return;
      expectOwnMemory(expectDenseTwin(core.inv, a), [a]);
      expectOwnMemory(expectDenseTwin(core.solve, a, b), [a, b]);
    });
  });
});

describe("a structural zero is exact beside NaN and Infinity", () => {
  /** Counts the terms of each kind in a product, over stored positions only, and adds them as IEEE 754 would. */
  function expected(op, a, b) {
    const classes = (x) => {
      const stored = storedMask(x);
      const where = (test) =>
        core.mul(
          core.map(asFloat(x), (value) => +test(value)),
          stored,
        );
      return {
        stored,
        finite: core.map(asFloat(x), (value) => (Number.isFinite(value) ? value : 0)),
        nan: where(Number.isNaN),
        zero: where((value) => value === 0),
        signs: [where((value) => value > 0), where((value) => value < 0)],
        infinities: [where((value) => value === 1 / 0), where((value) => value === -1 / 0)],
      };
    };
    const [x, y] = [classes(a), classes(b)];
    const count = (...pairs) =>
      core.toDense(pairs.map(([p, q]) => op(p, q)).reduce((p, q) => core.add(p, q))).data;
    const infinite = (flip) =>
      count(
        ...[0, 1].flatMap((i) => [
          [x.infinities[i], y.signs[i ^ flip]],
          [x.signs[i], y.infinities[i ^ flip]],
        ]),
      );
    const nan = count(
      [x.nan, y.stored],
      [x.stored, y.nan],
      [x.zero, core.add(...y.infinities)],
      [core.add(...x.infinities), y.zero],
    );
    const [up, down] = [infinite(0), infinite(1)];
    return core.map(core.toDense(op(x.finite, y.finite)), (value, i) =>
      nan[i] ? Number.NaN : value + (up[i] ? 1 / 0 : 0) + (down[i] ? -1 / 0 : 0),
    );
  }

  const same = BROADCASTS.slice(0, 5);
  test.each([
    ["mul", BROADCASTS.slice(0, 13)],
    ["dot", same],
    ["kron", BROADCASTS.slice(2, 12)],
    ["matmul", PRODUCTS.slice(0, 15)],
  ])("%s", (name, shapePairs) => {
    forEachPair(shapePairs, 0.2, (a, b) =>
      expectSameArray(asFloat(core[name](a, b)), expected(core[name], a, b)),
    );
  });
});

test("the check rejects a wrong shortcut", () => {
  const wrong = (x) => (x.kind === "diagonal" ? x : core.neg(x));
  expect(() => expectDenseTwin(wrong, core.diagonal([1, 2]))).toThrow("expected the values");
  expect(() =>
    expectDenseTwin((x) => core.astype(x, x.kind === "dense" ? "int32" : "float32"), core.diagonal([1])),
  ).toThrow("expected int32");
});
