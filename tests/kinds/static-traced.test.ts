// @ts-nocheck: one table drives functions of many signatures.
// Static's functions under `grad`, `jvp`, `vmap` and `jit`, against their plain results and finite differences.
import * as core from "@structured-arrays/core";
import { projectTo } from "@structured-arrays/projection";
import { grad, jvp, vjp } from "@structured-arrays/projection/autodiff";
import * as S from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectEachClose } from "../support/values";

const COUNT = 3;
let seed = 0;
const describeKind = (x) =>
  typeof x === "number" ? "number" : `${x.asBatch ? "batch" : x.kind} ${x.dtype} [${x.shape}]`;
const errorOf = (code, text = "") =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

/** Random items. Matrices get a heavy diagonal, which makes them well conditioned and positive definite. */
function random(shape, isBatch = false) {
  const size = shape.reduce((a, b) => a * b, 1);
  const { data } = core.rand([isBatch ? COUNT * size : size], { seed: seed++ });
  if (shape.length === 2)
    for (let p = 0; p < data.length; p++)
      if ((p % size) % shape[1] === Math.floor((p % size) / shape[1])) data[p] += 3 + (p % size);
  return isBatch ? S.batch(data, shape) : S.sarray(data, shape);
}

const factor = (name, field) => [`${name}.${field}`, (a) => S[name](a)[field]];
const named = (name) => [name, (...operands) => S[name](...operands)];
const CASES = [
  ...["add", "sub", "mul", "div"].flatMap((name) => [
    [...named(name), [[3], [3]]],
    [...named(name), [[3], [2, 3]]],
    [...named(name), [[2], []]],
  ]),
  ["number", (a) => S.div(2, S.neg(a)), [[3]]],
  ...[
    [[3, 3], [3]],
    [[3], [3, 2]],
    [
      [2, 3],
      [3, 3],
    ],
    [[2, 2, 3], [3]],
  ].map((shapes) => [...named("matmul"), shapes]),
  ...[[3], [2, 3], [2, 3, 2]].flatMap((shape) => [
    [...named("transpose"), [shape]],
    [...named("norm"), [shape]],
    [...named("normalize"), [shape]],
    [...named("dot"), [shape, shape]],
  ]),
  [...named("matmul"), [[3], [3]]],
  [...named("cross"), [[3], [3]]],
  [...named("cross"), [[2], [2]]],
  [...named("outer"), [[3], [2]]],
  [...named("trace"), [[3, 2]]],
  ...["det", "inv", "cholesky"].flatMap((name) => [2, 5].map((n) => [...named(name), [[n, n]]])),
  ["expm", (a) => S.expm(S.mul(a, 0.1)), [[3, 3]]],
  ...[
    [[3, 3], [3]],
    [
      [3, 3],
      [3, 2],
    ],
    [[3, 2], [3]],
    [[2, 3], [2]],
  ].map((shapes) => [...named("solve"), shapes]),
  ...[
    factor("lu", "l"),
    factor("lu", "u"),
    factor("qr", "q"),
    factor("qr", "r"),
    factor("svd", "u"),
    factor("svd", "s"),
  ].map((one) => [...one, [[3, 2]]]),
  [...factor("eigh", "values"), [[3, 3]]],
  [...factor("eigh", "vectors"), [[3, 3]]],
].map(([name, f, shapes]) => ({ name, f, shapes, shown: JSON.stringify(shapes) }));

/** Both modes give the plain value and the slope along a direction, each in the kind of its primal. */
function expectDerivatives(f, operands): void {
  const directions = operands.map((x) => random(x.itemShape ?? x.shape, !!x.itemShape));
  const along = (h) => f(...operands.map((x, i) => S.add(x, S.mul(directions[i], h))));
  const plain = f(...operands);
  const { value, tangent } = jvp(f, operands, directions);
  const reverse = vjp(f, ...operands);
  const cotangents = reverse.pullback(plain);
  expectEachClose(value, plain);
  expectEachClose(tangent, core.div(core.sub(along(1e-6), along(-1e-6)), 2e-6), 5e-4);
  const pulled = cotangents.reduce((total, x, i) => total + core.dot(x, directions[i]), 0);
  expectEachClose(pulled / core.dot(plain, plain), core.dot(tangent, plain) / core.dot(plain, plain));
  expect([value, tangent, reverse.value].map(describeKind)).toEqual(Array(3).fill(describeKind(plain)));
  expect(cotangents.map(describeKind)).toEqual(operands.map(describeKind));
}

describe.each(CASES)("$name of $shown", ({ f, shapes }) => {
  const choices =
    shapes.length === 1
      ? [[true]]
      : [
          [true, true],
          [true, false],
          [false, true],
        ];

  test("has both derivatives, singly and on batches", () => {
    for (const isBatch of [[], ...choices])
      expectDerivatives(
        f,
        shapes.map((shape, i) => random(shape, isBatch[i])),
      );
  });

  test("compiles", () => {
    const compiled = core.jit(f);
    for (const isBatch of [[], [], choices[0], choices[0]]) {
      const operands = shapes.map((shape, i) => random(shape, isBatch[i]));
      expectEachClose(compiled(...operands), f(...operands));
      expect(describeKind(compiled(...operands))).toBe(describeKind(f(...operands)));
    }
  });

  test("gives under vmap what it gives for batches", () => {
    for (const isBatch of choices) {
      const operands = shapes.map((shape, i) => random(shape, isBatch[i]));
      const mapped = core.vmap(f, { axes: isBatch.map((is) => (is ? 0 : null)) });
      expectEachClose(mapped(...operands), f(...operands));
      expect(describeKind(mapped(...operands))).toBe(describeKind(f(...operands)));
    }
  });
});

test("constructors take traced numbers, rows and arrays", () => {
  const at = (x, i) => core.get(x, [i]);
  const makers = [
    (x) => S.svector([at(x, 2), 7, core.mul(at(x, 0), at(x, 1))]),
    (x) => S.svector(x),
    (x) => S.smatrix([x, [1, at(x, 0), 2], S.neg(x)]),
    (x) => S.smatrix(S.outer(x, x)),
    (x) => S.sarray(x, [1, 3, 1]),
    (x) => S.withElement(S.identity(2), [0, 1], at(x, 1)),
    (x) => S.withElement(x, [0], 5),
    (x) => S.itemAt(S.batch(S.outer(x, x), [3]), 1),
    (x) => S.fromColumnMajor(S.svector([at(x, 0), at(x, 1), 3, at(x, 2)]), [2, 2]),
    (x) => S.astype(x, "float64"),
  ];
  for (const f of makers) {
    expectDerivatives(f, [random([3])]);
    const compiled = core.jit(f);
    for (const x of [random([3]), random([3])]) expect(compiled(x)).toEqual(f(x));
    const items = random([3], true);
    expectEachClose(S.itemAt(core.vmap(f)(items), 2), f(S.itemAt(items, 2)));
  }
});

test("a batch made inside vmap is still a batch", () => {
  const stacks = core.rand([2, 3, 3], { seed: 1 });
  const m = random([3, 3]);
  const f = (x) => S.matmul(m, S.batch(x, [3]));
  expectEachClose(core.take(core.vmap(f)(stacks), 1), f(core.take(stacks, 1)));
});

test("transformations nest on batches, and give batches", () => {
  const energy = (r, v) => S.norm(S.cross(r, v));
  const [r, v] = [random([3], true), random([3], true)];
  const each = core.vmap(grad(energy))(r, v);
  expectEachClose(S.itemAt(each, 1), grad(energy)(S.itemAt(r, 1), S.itemAt(v, 1)));
  expectDerivatives((x, y) => S.normalize(core.vmap(grad(energy))(x, y)), [r, v]);
  expectDerivatives(
    grad((a) => core.sum(S.det(a))),
    [random([3, 3], true)],
  );
  expect(describeKind(projectTo(r)(core.rand([COUNT, 3])))).toBe(describeKind(r));
});

test("dtypes and extremes are as without tracing", () => {
  const single = S.svector([3e38, 3e38], { dtype: "float32" });
  expectEachClose(
    vjp(S.normalize, single).value,
    [Math.SQRT1_2, Math.SQRT1_2].reduce((a, b) => S.svector([a, b])),
    5e-7,
  );
  expect(vjp((x, k) => S.mul(x, k), single, 0.5).value.dtype).toBe("float32");
  expect(vjp((x) => S.svector([core.get(x, [0])]), single).value.dtype).toBe("float64");
  expect(grad(S.norm)(S.zeros([2])).data).toEqual([0, 0]);
  expect(
    grad(S.det)(
      S.smatrix([
        [1, 2],
        [2, 4],
      ]),
    ).data,
  ).toEqual([4, -2, -2, 1].map((x) => expect.closeTo(x, 12)));
});

test("errors are as without tracing, and what cannot be traced is refused", () => {
  const singular = S.smatrix([
    [1, 2],
    [2, 4],
  ]);
  const traced = (f, x) => () => vjp(f, x);
  expect(traced(S.inv, singular)).toThrow(errorOf("singular", "inv"));
  expect(traced(S.inv, S.batch(Float64Array.of(1, 0), [1, 1]))).toThrow(errorOf("singular", "item 1"));
  expect(traced((x) => S.cross(x, x), random([4]))).toThrow(errorOf("shape", "cross"));
  expect(traced(S.norm, core.dense([1, 2]))).toThrow(errorOf("dtype", "cannot take dense"));
  expect(traced((x) => S.smatrix([x, [1]]), random([2]))).toThrow(errorOf("shape", "ragged"));
  expect(traced((x) => S.svector(x, { dtype: "int32" }), random([2]))).toThrow(errorOf("dtype", "int32"));
  expect(traced((x) => S.neg(x, S.zeros([2])), random([2]))).toThrow(errorOf("autodiff", "out"));
  expect(traced((x) => S.map(x, Math.sin), random([2]))).toThrow(errorOf("autodiff", "map"));
  expect(() => core.vmap(S.tryInv)(random([2, 2], true))).toThrow(errorOf("autodiff", "use inv"));
  expect(grad((a) => S.trace(S.tryInv(a) ?? a))(singular).data).toEqual([1, 0, 0, 1]);
});
