import { expect, test } from "vitest";
import { broadcastShapes, indexAt, sizeOf } from "../../src/protocol";
import * as scalar from "../../src/scalar";
import { arrayOf, DTYPES, epsilonOf, expectValues, inEveryHeap, run, sample, tabulate } from "./support";

const LENGTHS = [0, 1, 65, 66, 67, 4099, 16391];
const COMPARISONS = ["equal", "notEqual", "less", "lessEqual", "greater", "greaterEqual"];
const OPS = {
  bool: ["mul", "maximum", "minimum", ...COMPARISONS],
  get int32() {
    return ["add", "sub", ...this.bool];
  },
  get float32() {
    return ["div", "pow", ...this.int32];
  },
  get float64() {
    return this.float32;
  },
};

function expectedOf(op, dtype, length, a, b) {
  const f = op === "mul" && dtype === "int32" ? Math.imul : (x, y) => scalar[op].value(x, y);
  return tabulate(COMPARISONS.includes(op) ? "bool" : dtype, length, (i) => f(a(i), b(i)));
}

test("binary functions at their corners", () => {
  for (const [op, a, b, answer] of [
    ["pow", 1, NaN, 1],
    ["pow", -1, Infinity, 1],
    ["pow", NaN, 0, 1],
    ["pow", -8, 1 / 3, NaN],
    ["pow", 2, 3, 8],
    ["maximum", NaN, 1, NaN],
    ["minimum", 1, NaN, NaN],
    ["notEqual", NaN, NaN, 1],
    ["lessEqual", NaN, 1, 0],
  ]) {
    expect(scalar[op].value(a, b), op).toBe(answer);
  }
});

test.each(DTYPES)("binary verbs on %s arrays and numbers", (dtype) => {
  for (const op of OPS[dtype]) {
    const tolerance = op === "pow" ? 2 * epsilonOf(dtype) : 0;
    for (const length of LENGTHS) {
      const [a, b] = [sample(dtype, length, true), sample(dtype, length, true)];
      const number = dtype === "bool" ? 1 : 2;
      const both = expectedOf(
        op,
        dtype,
        length,
        (i) => a[i],
        (i) => b[i],
      );
      const numberLast = expectedOf(
        op,
        dtype,
        length,
        (i) => a[i],
        () => number,
      );
      const numberFirst = expectedOf(
        op,
        dtype,
        length,
        () => number,
        (i) => b[i],
      );
      inEveryHeap((kernels, place) => {
        const [out, left, right] = [place(numberFirst), place(a), place(b)];
        run(kernels, op, out, left, number);
        expectValues(out, numberLast, op, tolerance);
        run(kernels, op, out, number, right);
        expectValues(out, numberFirst, op, tolerance);
        const target = COMPARISONS.includes(op) ? out : right;
        run(kernels, op, target, left, right);
        expectValues(target, both, op, tolerance);
      });
    }
  }
});

test.each(["float32", "float64", "int32"])("axpy on %s gives the same bits on every path", (dtype) => {
  const scale = dtype === "int32" ? 1234567891 : -0.1;
  const times = {
    float32: (x) => Math.fround(Math.fround(scale) * x),
    float64: (x) => scale * x,
    int32: (x) => Math.imul(scale, x),
  }[dtype];
  for (const length of LENGTHS) {
    const [start, x] = [sample(dtype, length, true), sample(dtype, length, true)];
    const expected = start.map((value, i) => value + times(x[i]));
    inEveryHeap((kernels, place) => {
      const dst = place(start);
      kernels.axpy(dst, place(x), scale);
      expectValues(dst, expected, "axpy");
    });
  }
});

test.each(DTYPES)("select on %s arrays and numbers", (dtype) => {
  for (const length of LENGTHS) {
    const [condition, x, y] = [
      sample("bool", length),
      sample(dtype, length, true),
      sample(dtype, length, true),
    ];
    for (const [a, b] of [
      [x, y],
      [x, 0],
      [1, y],
      [1, 0],
    ]) {
      const expected = tabulate(dtype, length, (i) => (condition[i] ? (a[i] ?? a) : (b[i] ?? b)));
      inEveryHeap((kernels, place) => {
        const [out, left, right] = [x, a, b].map((values) =>
          typeof values === "number" ? values : place(values),
        );
        run(kernels, "select", out, place(condition), left, right);
        expectValues(out, expected, "select");
      });
    }
  }
});

// biome-ignore format: a pair of shapes a line
const BROADCASTS = [
  [[2, 3], [3]], [[2, 0], [2, 1]], [[], [70]], [[1, 1], []], [[1024, 10], [10]], [[3000, 3], [3000, 1]],
  [[3, 5001], [5001]], [[3, 5001], [3, 1]], [[131, 1], [1, 67]], [[5, 7, 23, 29], [7, 1, 1]], [[900, 3, 2], [900, 1, 2]],
  [[3, 1, 41, 1], [1, 37, 1, 5]], [[2, 1, 4100], [3, 1]], [[2, 1500, 1, 3], [2, 1, 2, 3]],
  [[130, 67], [67]], [[3, 70, 33], [3, 70, 1]], [[3, 70, 33], [3, 1, 33]], [[2, 40, 50], [2, 1, 1]], [[9, 9], [9, 1]],
  [[2, 20_001], [20_001]], [[20, 1, 1, 64], [1, 17, 1, 1]],
];

function readerOf(x, xShape, shape) {
  return (i) =>
    x[
      indexAt(i, shape)
        .slice(shape.length - xShape.length)
        .reduce((at, k, axis) => at * xShape[axis] + (k % xShape[axis]), 0)
    ];
}

test.each(DTYPES)("broadcasting on %s", (dtype) => {
  for (const [aShape, bShape] of BROADCASTS) {
    const shape = broadcastShapes("test", aShape, bShape);
    const size = sizeOf(shape);
    const [a, b] = [sample(dtype, sizeOf(aShape), true), sample(dtype, sizeOf(bShape), true)];
    const [wideA, wideB] = [
      tabulate(dtype, size, readerOf(a, aShape, shape)),
      tabulate(dtype, size, readerOf(b, bShape, shape)),
    ];
    const op = dtype === "bool" ? "mul" : "sub";
    const values = expectedOf(
      op,
      dtype,
      size,
      (i) => wideA[i],
      (i) => wideB[i],
    );
    const truths = expectedOf(
      "greater",
      dtype,
      size,
      (i) => wideB[i],
      (i) => wideA[i],
    );
    inEveryHeap((kernels, place) => {
      const [left, right, out, flags] = [place(a), place(b), place(wideA), place(truths).fill(1)];
      kernels.broadcastCopy(arrayOf(out, shape), arrayOf(right, bShape));
      expectValues(out, wideB, `copy of [${bShape}]`);
      kernels.applyScalar(scalar.greater, dtype, arrayOf(flags, shape), [
        arrayOf(right, bShape),
        arrayOf(left, aShape),
      ]);
      expectValues(flags, truths, `[${bShape}] > [${aShape}]`);
      const target = a.length === size ? left : out;
      kernels.applyScalar(scalar[op], dtype, arrayOf(target, shape), [
        arrayOf(left, aShape),
        arrayOf(right, bShape),
      ]);
      expectValues(target, values, `[${aShape}] ${op} [${bShape}]`);
    });
  }
});

test.each([[[50, 67]], [[700, 5]]])("a kernel takes any number of operands, broadcast to %j", (shape) => {
  const shapes = Array.from({ length: 90 }, (_, i) => [shape, [shape[1]], [shape[0], 1]][i % 3]);
  const operands = shapes.map((own) => sample("int32", sizeOf(own)));
  const readers = operands.map((x, i) => readerOf(x, shapes[i], shape));
  const expected = tabulate("int32", sizeOf(shape), (i) =>
    readers.reduce((total, read) => total + read(i), 0),
  );
  const formulas = [scalar.inputs(shapes.length).reduce((a, b) => scalar.add(a, b))];
  inEveryHeap((kernels, place) => {
    const out = place(expected).fill(1);
    kernels.applyFormulas(
      formulas,
      "int32",
      [out],
      shape,
      operands.map((x, i) => arrayOf(place(x), shapes[i])),
    );
    expectValues(out, expected, "the sum");
  });
});
