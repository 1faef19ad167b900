// Cotangents with enough entries to be made dense, and whole rows that are not.
import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import { checkGradient, grad, vjp } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { values } from "../helpers";

type AnyArray = core.AnyArray;
const { add, dot, get, matmul, mul, rand, reshape, slice, sqrt, sum, take, tanh, transpose } = core;

const N = 40;
const x = add(rand([N, N], { seed: 1 }), 0.5);
const most = Array.from({ length: 36 }, (_, i) => (7 * i) % 33);
const mask = core.sparse({
  shape: [N, N],
  indices: most.flatMap((row) => most.map((column) => [row, column])),
  values: new Float64Array(most.length ** 2).fill(0.5),
});

/** None of these reads the last element. */
const READS: Record<string, (z: AnyArray) => AnyArray> = {
  "a block": (z) => slice(slice(z, 0, 0, -1), 1, 0, -1),
  "a range of columns": (z) => slice(z, 1, 0, -2),
  "rows and then columns": (z) => take(take(z, most, 0), most, 1),
  "rows and also columns": (z) => add(take(z, most, 0), transpose(take(z, most, 1))),
  "rows and one element": (z) => add(take(z, most, 0), get(z, [N - 1, 0])),
  "columns by a product": (z) => matmul(z, transpose(oneHot(most, N))),
  "a sparse mask": (z) => mul(z, mask),
  "rows of a softmax": (z) => take(core.softmax(z), most, 0),
  "rows of a normalised matrix": (z) => take(core.div(z, reshape(core.mean(z, 1), [N, 1])), most, 0),
  "rows of a choice": (z) => take(core.where(core.greater(x, 1), z, 0), most, 0),
  "items of a product": (z) => take(matmul(reshape(z, [N, 5, 8]), reshape(z, [N, 8, 5])), most, 0),
};
const lossOf = (name: string) => (z: AnyArray) => sum(tanh(READS[name](z)));

test.each(Object.keys(READS))("the gradient of %s", (name) => {
  const loss = lossOf(name);
  expect(checkGradient(loss, x)).toBeLessThan(1e-6);
  expect(checkGradient((t) => loss(sqrt(t)), x)).toBeLessThan(1e-6);
});

test.each(Object.keys(READS))("what %s leaves unread stays 0 beside a pole", (name) => {
  const f = (t: AnyArray) => lossOf(name)(sqrt(t));
  const atPole = core.dense(x.data.with(-1, 0), x.shape);
  const expected = grad(f)(x);
  expect(get(expected, [N - 1, N - 1])).toBe(0);
  expect(core.allClose(grad(f)(atPole), expected)).toBe(true);
  expect(core.allClose(vjp(f, atPole).pullback(1)[0], expected)).toBe(true);
});

test("a pole in one parameter leaves the gradient of another as it is", () => {
  const target = oneHot(most.concat(1, 2, 3, 4), N);
  const f = ([pole, logits]: AnyArray[]) =>
    add(
      lossOf("a range of columns")(sqrt(pole)),
      add(dot(logits, x), core.softmaxCrossEntropy(logits, target)),
    );
  expect(values(grad(f)([core.dense(x.data.with(-1, 0), x.shape), x])[1])).toEqual(
    values(grad(f)([x, x])[1]),
  );
});

test("a table's gradient keeps its rows or columns, however many are read", () => {
  const twice = (axis: number) => (t: AnyArray) =>
    add(sum(tanh(take(t, most, axis))), sum(take(t, most, axis)));
  expect(grad((t) => twice(0)(tanh(t)))(x).kind).toBe("rowSparse");
  expect(grad(twice(1))(x)).toMatchObject({ kind: "transposed", parent: { kind: "rowSparse" } });
  expect(grad((t) => twice(1)(transpose(t)))(x).kind).toBe("rowSparse");
});

test.each(["softmax", "logSoftmax"] as const)("a few rows of %s have a gradient in those rows", (verb) => {
  // One row has a class that is nearly certain.
  const logits = core.dense(x.data.with(3 * N, 40), x.shape);
  const loss = (z: AnyArray) => sum(tanh(take(core[verb](z), [3, 7], 0)));
  const twin = grad((z) => sum(tanh(core[verb](take(z, [3, 7], 0)))))(logits);
  for (const gradient of [grad(loss)(logits), core.jit(grad(loss))(logits)]) {
    expect(gradient.kind).toBe("rowSparse");
    expect(core.allClose(gradient, twin, { rtol: 1e-10, atol: 0 })).toBe(true);
  }
});
