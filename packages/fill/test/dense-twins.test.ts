import * as core from "@structured-arrays/core";
import { eye, fill, oneElement } from "@structured-arrays/fill";
import { describe, test } from "vitest";
import { DTYPES, expectDenseTwin, lazyArrays, standardArrays } from "./twin";

const verbs = { ...core };
const SHAPES = [[], [0], [1], [4], [1, 1], [3, 3], [2, 4], [4, 2], [1, 3], [0, 3], [2, 0], [0, 0], [2, 1, 3]];
const DTYPE_PAIRS = [
  ["float64", "float64"],
  ["bool", "bool"],
  ["int32", "bool"],
  ["int32", "float32"],
];
const REDUCTIONS = ["sum", "mean", "prod", "max", "min", "argmax", "argmin"];

function* singles() {
  for (const shape of SHAPES) for (const dtype of DTYPES) yield* lazyArrays(shape, dtype);
}

/** A lazy array beside every kind, in both orders. */
function* pairs(shapePairs) {
  for (const [left, right] of shapePairs) {
    for (const [first, second] of DTYPE_PAIRS) {
      for (const a of lazyArrays(left, first)) {
        for (const b of [...lazyArrays(right, second), ...standardArrays(right, second)]) yield [a, b];
      }
      for (const a of standardArrays(left, first)) for (const b of lazyArrays(right, second)) yield [a, b];
    }
  }
}

describe("one operand", () => {
  test.each([
    "neg",
    "abs",
    "sign",
    "exp",
    "log",
    "sqrt",
    "tanh",
    "sigmoid",
    "relu",
    "softmax",
    "logSoftmax",
    "transpose",
    "diag",
    "norm",
    "trace",
    "det",
    "inv",
    ...REDUCTIONS,
  ])("%s", (verb) => {
    for (const x of singles()) expectDenseTwin(verbs[verb], x);
  });

  test.each([...REDUCTIONS, "cumsum"])("%s along each axis", (verb) => {
    for (const x of singles())
      for (const axis of x.shape.keys()) expectDenseTwin((y) => verbs[verb](y, axis), x);
  });

  test("rearrangements", () => {
    for (const x of singles()) {
      for (const dtype of DTYPES) expectDenseTwin((y) => core.astype(y, dtype), x);
      for (const shape of [[-1], x.shape, x.shape.toReversed()])
        expectDenseTwin((y) => core.reshape(y, shape), x);
      expectDenseTwin((y) => core.broadcastTo(y, [2, ...x.shape]), x);
      expectDenseTwin(
        (y) =>
          core.transpose(
            y,
            [...x.shape.keys()].map((axis) => (axis + 1) % x.shape.length),
          ),
        x,
      );
      for (const [axis, length] of x.shape.entries()) {
        for (let start = 0; start <= length; start++) {
          for (let end = start; end <= length; end++)
            expectDenseTwin((y) => core.slice(y, axis, start, end), x);
        }
        for (const picks of [
          [],
          [length - 1, 0, length - 1],
          core.dense([
            [0, length - 1],
            [length >> 1, 0],
          ]),
        ]) {
          expectDenseTwin((y) => core.take(y, picks, axis), x);
        }
        expectDenseTwin((y) => core.scatterAdd(y, new Array(length).fill(1), axis, 3), x);
      }
    }
  });

  test.each([Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY])("a stored %d", (value) => {
    for (const x of [
      fill(value, [2, 3]),
      fill(value, [0, 2]),
      oneElement(value, [0, 0], [2, 3]),
      oneElement(value, [1, 2], [2, 3]),
    ]) {
      for (const verb of ["neg", "relu", "exp", "softmax", "logSoftmax", "norm", ...REDUCTIONS])
        expectDenseTwin(verbs[verb], x);
      for (const verb of REDUCTIONS)
        for (const axis of [0, 1]) expectDenseTwin((y) => verbs[verb](y, axis), x);
    }
  });
});

describe("two operands", () => {
  const BROADCASTS = [
    [
      [3, 3],
      [3, 3],
    ],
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
    [
      [2, 0],
      [2, 1],
    ],
    [[2], [3]],
  ];

  test.each(["add", "sub", "mul", "div", "pow", "maximum", "less", "notEqual"])("%s", (verb) => {
    for (const [a, b] of pairs(BROADCASTS)) expectDenseTwin(verbs[verb], a, b);
    for (const x of singles()) {
      for (const number of [0, 2, -0.5]) {
        expectDenseTwin(verbs[verb], x, number);
        expectDenseTwin(verbs[verb], number, x);
      }
    }
  });

  test("where", () => {
    for (const [a, b] of pairs(BROADCASTS)) {
      const condition = core.astype(a, "bool");
      expectDenseTwin(core.where, condition, b, 0);
      expectDenseTwin(core.where, condition, a, b);
    }
  });

  test("matmul", () => {
    const shapes = [
      [
        [3, 3],
        [3, 3],
      ],
      [
        [2, 3],
        [3, 4],
      ],
      [
        [4, 2],
        [2, 3],
      ],
      [
        [3, 4],
        [4, 2],
      ],
      [[3], [3, 2]],
      [[2], [2, 3]],
      [[4, 3], [3]],
      [[3], [3]],
      [
        [2, 0],
        [0, 3],
      ],
      [
        [0, 2],
        [2, 3],
      ],
      [
        [2, 2, 3],
        [3, 2],
      ],
      [
        [2, 3],
        [2, 3, 2],
      ],
      [[3], [2, 3, 2]],
      [
        [2, 1, 2, 3],
        [2, 3, 1],
      ],
      [
        [2, 3],
        [2, 3],
      ],
    ];
    for (const [a, b] of pairs(shapes)) expectDenseTwin(core.matmul, a, b);
  });

  test.each(["dot", "kron"])("%s", (verb) => {
    const shapes = [
      [
        [3, 3],
        [3, 3],
      ],
      [
        [2, 3],
        [2, 3],
      ],
      [
        [3, 2],
        [2, 2],
      ],
      [[3], [3]],
      [[2], [2, 3]],
      [[0], [0]],
    ];
    for (const [a, b] of pairs(shapes)) expectDenseTwin(verbs[verb], a, b);
  });

  test("concat and stack", () => {
    for (const [a, b] of pairs([
      [
        [2, 3],
        [2, 3],
      ],
      [
        [0, 2],
        [2, 2],
      ],
      [[2], [3]],
    ])) {
      for (const join of [core.concat, core.stack])
        for (const axis of [0, -1]) expectDenseTwin((p, q) => join([p, q], axis), a, b);
    }
  });

  test("solve", () => {
    for (const a of [
      ...lazyArrays([3, 3]),
      ...lazyArrays([1, 1]),
      ...lazyArrays([3, 1]),
      ...lazyArrays([3, 2]),
    ]) {
      for (const b of [...lazyArrays([a.shape[0], 2], "int32"), ...standardArrays([a.shape[0]])])
        expectDenseTwin(core.solve, a, b);
    }
  });

  test("integers wrap and floats round as they do in dense arrays", () => {
    const large = fill(2 ** 31 - 5, [3, 3], { dtype: "int32" });
    const element = oneElement(2 ** 31 - 5, [1, 1], [3, 3], { dtype: "int32" });
    const tenth = fill(0.1, [3, 3], { dtype: "float32" });
    for (const [a, b] of [
      [large, large],
      [large, element],
      [element, element],
      [tenth, tenth],
      [tenth, eye(3, { dtype: "bool" })],
    ]) {
      for (const verb of ["add", "mul"]) expectDenseTwin(verbs[verb], a, b);
      for (const verb of ["sum", "trace"]) expectDenseTwin(verbs[verb], a);
      if (a.dtype === "int32") continue;
      for (const verb of ["matmul", "kron"]) expectDenseTwin(verbs[verb], a, b);
      for (const verb of ["sum", "prod"]) expectDenseTwin((x) => verbs[verb](x, 0), a);
    }
  });
});
