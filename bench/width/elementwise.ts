import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { type Case, loopOf, type Setting } from "./setting";

const ofMath = (names: string) =>
  Object.fromEntries(names.split(" ").map((name) => [name, `Math.${name}(x)`]));

const UNARY = {
  neg: "-x",
  abs: "Math.abs(x)",
  sign: "Math.sign(x)",
  exp: "Math.exp(x)",
  log: "Math.log(x)",
  sqrt: "Math.sqrt(x)",
  tanh: "Math.tanh(x)",
  sigmoid: "1 / (1 + Math.exp(-x))",
  relu: "x > 0 ? x : 0",
  ...ofMath("sin cos tan asin acos atan sinh cosh asinh atanh expm1 log1p log2 log10 floor ceil round trunc"),
  reciprocal: "1 / x",
  softplus: "Math.log1p(Math.exp(x))",
  logSigmoid: "-Math.log1p(Math.exp(-x))",
  silu: "x / (1 + Math.exp(-x))",
  geluTanh: "0.5 * x * (1 + Math.tanh(0.7978845608 * (x + 0.044715 * x * x * x)))",
};
const BINARY = {
  add: "x + y",
  sub: "x - y",
  mul: "x * y",
  div: "x / y",
  pow: "x ** y",
  maximum: "Math.max(x, y)",
  minimum: "Math.min(x, y)",
  atan2: "Math.atan2(x, y)",
  hypot: "Math.sqrt(x * x + y * y)",
  logaddexp: "Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y)))",
  copysign: "y < 0 ? -Math.abs(x) : Math.abs(x)",
  remainder: "x % y",
  floorDivide: "Math.floor(x / y)",
};

export function* elementwise({ m, n, floats, random, indices, dtype }: Setting): Generator<Case> {
  const size = m * n;
  const [A, B, O, row, column] = [random(m, n), random(m, n), random(m, n), random(n), random(m, 1)];
  const [RA, RB] = [core.resident(A), core.resident(B)];
  const [a, b, o] = [A.data, B.data, O.data];
  for (const [name, expression] of Object.entries(UNARY)) {
    const [verb, loop] = [core[name as keyof typeof UNARY] as core.UnaryFunction, loopOf(expression)];
    yield [name, () => verb(A), () => loop(floats(size), a, a)];
    yield [`${name} into out`, () => verb(A, O), () => loop(o, a, a)];
  }
  for (const [name, expression] of Object.entries(BINARY)) {
    const [verb, loop] = [core[name as keyof typeof BINARY] as core.BinaryFunction, loopOf(expression)];
    yield [name, () => verb(A, B), () => loop(floats(size), a, b)];
    yield [`${name} into out`, () => verb(A, B, O), () => loop(o, a, b)];
  }
  const [add, scale, square, axpy, choose] = [
    "x + y",
    "x * 1.5",
    "x * x",
    "x + 1e-9 * y",
    "x > 0.5 ? y : 0",
  ].map(loopOf);
  yield ["add, resident", () => core.add(RA, RB, RA), () => add(o, o, b)];
  yield ["mul by a number", () => core.mul(A, 1.5, O), () => scale(o, a, a)];
  yield ["pow 2", () => core.pow(A, 2, O), () => square(o, a, a)];
  for (const exponent of [3, 0.75]) {
    const loop = loopOf(`x ** ${exponent}`);
    yield [`pow ${exponent}`, () => core.pow(A, exponent, O), () => loop(o, a, a)];
  }
  yield ["accumulate", () => core.accumulate(O, B, 1e-9), () => axpy(o, o, b)];
  const mask = core.greater(A, 0.5);
  yield ["where", () => core.where(mask, B, 0), () => choose(floats(size), a, b)];
  const clip = loopOf("x < 0.25 ? 0.25 : x > 0.75 ? 0.75 : x");
  yield ["clip", () => core.clip(A, 0.25, 0.75), () => clip(floats(size), a, a)];
  for (const [name, expression, input] of [
    ["isnan", "x !== x", A],
    ["isfinite", "Number.isFinite(x)", A],
    ["signbit", "1 / x < 0", A],
    ["logicalNot", "x ^ 1", mask],
  ] as const) {
    const loop = loopOf(expression);
    yield [name, () => core[name](input), () => loop(new Uint8Array(size), input.data, input.data)];
  }
  const and = loopOf("x & y");
  yield [
    "logicalAnd",
    () => core.logicalAnd(mask, mask),
    () => and(new Uint8Array(size), mask.data, mask.data),
  ];
  yield ["map", () => core.map(A, (x) => x * 1.5), () => scale(floats(size), a, a)];
  const other = dtype === "float32" ? Float64Array : Float32Array;
  yield ["astype", () => core.astype(A, dtype === "float32" ? "float64" : "float32"), () => new other(a)];
  yield [
    "less",
    () => core.less(A, B),
    () => {
      const out = new Uint8Array(size);
      for (let i = 0; i < size; i++) out[i] = a[i] < b[i] ? 1 : 0;
      return out;
    },
  ];
  yield [
    "add a row",
    () => core.add(A, row, O),
    () => {
      for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++, p++) o[p] = a[p] + row.data[j];
    },
  ];
  yield [
    "mul by a column",
    () => core.mul(A, column, O),
    () => {
      for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++, p++) o[p] = a[p] * column.data[i];
    },
  ];
  const T = core.transpose(random(n, m));
  yield [
    "add a transpose",
    () => core.add(A, T, O),
    () => {
      for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++, p++) o[p] = a[p] + b[j * m + i];
    },
  ];
  const I = core.astype(core.mul(A, 100), "int32");
  const ints = I.data as Int32Array;
  yield [
    "add int32 to floats",
    () => core.add(A, I, O),
    () => {
      for (let i = 0; i < size; i++) o[i] = a[i] + ints[i];
    },
  ];
  yield [
    "mul by a mask",
    () => core.mul(A, mask, O),
    () => {
      for (let i = 0; i < size; i++) o[i] = a[i] * mask.data[i];
    },
  ];
  yield [
    "softmax",
    () => core.softmax(A, O),
    () => {
      for (let start = 0; start < size; start += n) {
        let [max, total] = [Number.NEGATIVE_INFINITY, 0];
        for (let p = start; p < start + n; p++) max = Math.max(max, a[p]);
        for (let p = start; p < start + n; p++) total += o[p] = Math.exp(a[p] - max);
        for (let p = start; p < start + n; p++) o[p] /= total;
      }
    },
  ];
  const logSumExp = (start: number) => {
    let [max, total] = [Number.NEGATIVE_INFINITY, 0];
    for (let p = start; p < start + n; p++) max = Math.max(max, a[p]);
    for (let p = start; p < start + n; p++) total += Math.exp(a[p] - max);
    return max + Math.log(total);
  };
  yield [
    "logSoftmax",
    () => core.logSoftmax(A, O),
    () => {
      for (let start = 0; start < size; start += n)
        for (let p = start, shift = logSumExp(start); p < start + n; p++) o[p] = a[p] - shift;
    },
  ];
  const ids = indices(m, n);
  const target = oneHot(ids, n);
  yield [
    "loss",
    () => core.softmaxCrossEntropy(A, target),
    () => {
      let total = 0;
      for (let i = 0; i < m; i++) total += logSumExp(i * n) - a[i * n + ids[i]];
      return total / m;
    },
  ];
  yield [
    "loss of soft targets",
    () => core.softmaxCrossEntropy(A, B),
    () => {
      let total = 0;
      for (let start = 0; start < size; start += n)
        for (let p = start, shift = logSumExp(start); p < start + n; p++) total += b[p] * (shift - a[p]);
      return total / m;
    },
  ];
  const twin = core.astype(A, dtype);
  yield [
    "equals",
    () => core.equals(A, twin),
    () => {
      for (let i = 0; i < size; i++) if (a[i] !== twin.data[i]) return false;
      return true;
    },
  ];
  yield [
    "allClose",
    () => core.allClose(A, twin),
    () => {
      for (let i = 0; i < size; i++)
        if (!(Math.abs(a[i] - twin.data[i]) <= 1e-8 + 1e-5 * Math.abs(twin.data[i]))) return false;
      return true;
    },
  ];
}

export function* integers({ m, n, indices }: Setting): Generator<Case> {
  const size = m * n;
  const [a, b, o, v] = [indices(size, 100), indices(size, 100), indices(size, 100), indices(3 * n, 100)];
  const [A, B, O] = [a, b, o].map((data) => core.dense(data, [m, n]));
  for (const [name, expression] of Object.entries({
    add: "x + y",
    mul: "Math.imul(x, y)",
    maximum: "x > y ? x : y",
  })) {
    const [verb, loop] = [core[name as "add"], loopOf(expression)];
    yield [`int32 ${name}`, () => verb(A, B, O), () => loop(o, a, b)];
  }
  const [abs, equal, div] = ["Math.abs(x)", "x === y ? 1 : 0", "x / y"].map(loopOf);
  yield ["int32 abs", () => core.abs(A, O), () => abs(o, a, a)];
  yield ["int32 equal", () => core.equal(A, B), () => equal(new Uint8Array(size), a, b)];
  yield ["int32 div", () => core.div(A, B), () => div(new Float64Array(size), a, b)];
  const sums = (rows: number, length: number) => {
    const out = new Int32Array(rows);
    for (let i = 0, p = 0; i < rows; i++) {
      let sum = 0;
      for (let j = 0; j < length; j++) sum = (sum + a[p++]) | 0;
      out[i] = sum;
    }
    return out;
  };
  yield ["int32 sum", () => core.sum(A), () => sums(1, size)];
  yield ["int32 sum along", () => core.sum(A, 1), () => sums(m, n)];
  const V = core.dense(v, [n, 3]);
  yield [
    "int32 × 3 columns",
    () => core.matmul(A, V),
    () => {
      const out = new Int32Array(3 * m);
      for (let i = 0; i < m; i++)
        for (let j = 0; j < 3; j++) {
          let sum = 0;
          for (let k = 0; k < n; k++) sum = (sum + Math.imul(a[i * n + k], v[3 * k + j])) | 0;
          out[3 * i + j] = sum;
        }
      return out;
    },
  ];
}
