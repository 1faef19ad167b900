import * as core from "@structured-arrays/core";
import { eliminate, multiply } from "./loops";
import type { Case, Floats, Setting } from "./setting";

export function* products({ m, n, floats, random }: Setting): Generator<Case> {
  const product = (a: Floats, b: Floats, rows: number, inner: number, cols: number) =>
    multiply(floats(rows * cols), a, b, rows, inner, cols);
  const [A, v, u, B] = [random(m, n), random(n), random(m), random(n, 3)];
  const a = A.data;
  const vectorTimesMatrix = () => {
    const out = floats(n);
    for (let i = 0, p = 0; i < m; i++) for (let j = 0, x = u.data[i]; j < n; j++) out[j] += x * a[p++];
    return out;
  };
  yield ["matrix × vector", () => core.matmul(A, v), () => product(a, v.data, m, n, 1)];
  yield ["vector × matrix", () => core.matmul(u, A), vectorTimesMatrix];
  yield ["transpose × vector", () => core.matmul(core.transpose(A), u), vectorTimesMatrix];
  yield ["matrix × 3 columns", () => core.matmul(A, B), () => product(a, B.data, m, n, 3)];
  const [column, row] = [core.reshape(u, [m, 1]), core.reshape(v, [1, n])];
  yield ["outer product", () => core.matmul(column, row), () => product(u.data, v.data, m, 1, n)];
  yield ["kron", () => core.kron(column, row), () => product(u.data, v.data, m, 1, n)];
  const count = Math.ceil((m * n) / 25);
  const stack = random(count, 5, 5);
  yield [
    "stack of 5 × 5",
    () => core.matmul(stack, stack),
    () => {
      const out = floats(count * 25);
      for (let item = 0; item < count; item++) multiply(out, stack.data, stack.data, 5, 5, 5, item);
      return out;
    },
  ];
}

export function* squares({ m, n, floats, random }: Setting): Generator<Case> {
  const [A, u] = [random(m, n), random(m)];
  const a = A.data;
  const D = core.diagonal(u);
  yield [
    "diagonal × matrix",
    () => core.matmul(D, A),
    () => {
      const out = floats(m * n);
      for (let i = 0, p = 0; i < m; i++) for (let j = 0; j < n; j++, p++) out[p] = u.data[i] * a[p];
      return out;
    },
  ];

  const side = Math.ceil(Math.sqrt(m * n));
  const [square, w] = [random(side, side), random(side)];
  const U = core.upper(core.add(square, core.mul(core.diagonal(floats(side).fill(1)), side)));
  const upper = U.values;
  yield [
    "upper",
    () => core.upper(square),
    () => {
      const out = square.data.slice();
      for (let i = 0; i < side; i++) out.fill(0, i * side, i * side + i);
      return out;
    },
  ];
  const Y = core.symmetric(square);
  yield [
    "neg of symmetric",
    () => core.neg(Y),
    () => {
      const out = floats(side * side);
      for (let p = 0; p < out.length; p++) out[p] = -Y.values[p];
      return out;
    },
  ];
  yield [
    "upper × vector",
    () => core.matmul(U, w),
    () => {
      const out = floats(side);
      for (let i = 0; i < side; i++) {
        let sum = 0;
        for (let j = i; j < side; j++) sum += upper[i * side + j] * w.data[j];
        out[i] = sum;
      }
      return out;
    },
  ];
  yield [
    "dot with upper",
    () => core.dot(U, square),
    () => {
      let sum = 0;
      for (let i = 0; i < side; i++)
        for (let p = i * side + i; p < (i + 1) * side; p++) sum += upper[p] * square.data[p];
      return sum;
    },
  ];
  yield [
    "solve upper",
    () => core.solve(U, w),
    () => {
      const x = w.data.slice();
      for (let i = side - 1; i >= 0; i--) {
        let sum = x[i];
        for (let j = i + 1; j < side; j++) sum -= upper[i * side + j] * x[j];
        x[i] = sum / upper[i * side + i];
      }
      return x;
    },
  ];
}

/** The matrices are as large as makes the work follow `m × n`. */
export function* linalg({ m, n, floats, random }: Setting): Generator<Case> {
  const side = Math.ceil(Math.sqrt(m * n));
  const square = random(side, side);
  yield [
    "trace",
    () => core.trace(square),
    () => {
      let sum = 0;
      for (let p = 0; p < side * side; p += side + 1) sum += square.data[p];
      return sum;
    },
  ];
  const order = Math.ceil(Math.cbrt(m * n));
  const [M, v] = [random(order, order), random(order)];
  const identity = core.toDense(core.diagonal(floats(order).fill(1))).data as Floats;
  const solve = (b: Floats, width: number) => {
    const x = b.slice();
    return [eliminate(M.data.slice(), x, order, width), x];
  };
  const none = floats(0);
  yield ["det", () => core.det(M), () => eliminate(M.data.slice(), none, order, 0)];
  yield ["solve", () => core.solve(M, v), () => solve(v.data, 1)];
  yield ["inv", () => core.inv(M), () => solve(identity, order)];
}
