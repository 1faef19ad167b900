import {
  add,
  dense,
  diagonal,
  exp,
  map,
  matmul,
  mul,
  offset,
  sparse,
  sum,
  tanh,
} from "@structured-arrays/core";
import { noTangent } from "@structured-arrays/projection";
import { checkGradient, customVjp, grad, stopGradient, vjp } from "@structured-arrays/projection/autodiff";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectEachClose } from "../../../../tests/support/values";
import { positive, values, varying } from "../helpers";

const sine = (x) => map(x, Math.sin);
const sin = customVjp(sine, (x) => ({ value: sine(x), pullback: (dy) => [mul(dy, map(x, Math.cos))] }));

describe("customVjp", () => {
  test("is f on plain arrays, and the rule on traced ones", () => {
    expectEachClose(sin(dense([1])), [Math.sin(1)]);
    expectEachClose(grad((x) => sum(sin(mul(x, 2))))(dense([1])), [2 * Math.cos(2)]);
  });
  test("takes untraced arguments and markers", () => {
    const f = customVjp(
      (a, _, k) => mul(a, k),
      (a, _, k) => ({ value: mul(a, k), pullback: (dy) => [mul(dy, k), noTangent] }),
    );
    expect(grad((p: number[]) => f(p[0], p[1], 3))([1, 1])).toEqual([3, 0]);
  });
  test("a rule may differentiate, to recompute and not store", () => {
    const block = (x) => tanh(matmul(x, x));
    const checkpointed = customVjp(block, (x) => ({
      value: block(x),
      pullback: (dy) => [grad((t) => sum(mul(block(t), dy)))(x)],
    }));
    const x = mul(positive([8, 8]), 0.1);
    for (let i = 0; i < 3; i++) {
      expectEachClose(
        grad((t) => sum(exp(checkpointed(exp(t)))))(x),
        grad((t) => sum(exp(block(exp(t)))))(x),
      );
    }
  });
  test("a rule may keep what it is given", () => {
    const kept = [];
    const spy = customVjp(
      (x) => x,
      (x) => ({ value: x, pullback: (dy) => [kept[kept.push(x, dy) - 1]] }),
    );
    const run = (seed: number) => grad((t) => sum(exp(spy(exp(t)))))(positive([64], seed));
    run(1);
    run(2);
    const before = kept.map(values);
    run(3);
    expect(kept.slice(0, 4).map(values)).toEqual(before);
  });
  test("a traced array inside a tree is refused, as it would pass the rule by", () => {
    const total = customVjp(
      ({ a }) => sum(a),
      ({ a }) => ({ value: sum(a), pullback: () => [noTangent] }),
    );
    expectError(() => grad((a) => total({ a }))(dense([1, 2])), "autodiff", /argument of its own/);
  });
  test("a bad rule is refused", () => {
    const using = (rule) => () =>
      grad((x) =>
        sum(
          customVjp(
            (t) => t,
            (t) => rule(t, x),
          )(x),
        ),
      )(dense([1, 2]));
    expectError(
      using((t) => t),
      "autodiff",
      /value, pullback/,
    );
    expectError(
      using((t) => ({ value: t, pullback: (dy) => dy })),
      "autodiff",
      /list/,
    );
    expectError(
      using((t) => ({ value: t, pullback: () => [] })),
      "autodiff",
      /argument 0/,
    );
    expectError(
      using((t) => ({ value: t, pullback: () => [dense([1])] })),
      "shape",
    );
    expectError(
      using((t, captured) => ({ value: add(t, captured), pullback: (dy) => [dy] })),
      "autodiff",
    );
  });
});

test("stopGradient gives a readable constant, for any tree", () => {
  let seen: unknown;
  const f = (x) => {
    seen = stopGradient({ loss: sum(x), other: "text" });
    return sum(mul(x, stopGradient(x)));
  };
  expect(values(grad(f)(dense([1, 2])))).toEqual([1, 2]);
  expect(seen).toEqual({ loss: 3, other: "text" });
  expect(vjp((x) => stopGradient(x), 1).pullback(1)).toEqual([0]);
});

describe("checkGradient", () => {
  const scaledBy = (error: number) =>
    customVjp(exp, (x) => ({ value: exp(x), pullback: (dy) => [mul(mul(dy, exp(x)), error)] }));
  test.each(Object.keys(varying))("accepts a right rule and rejects a wrong one at a %s point", (kind) => {
    const params = { gain: 2, x: varying[kind](3, 1) };
    expect(checkGradient((p) => mul(scaledBy(1)(p.x), p.gain), params)).toBeLessThan(1e-7);
    for (const error of [1.001, 0, Number.NaN]) {
      expectError(
        () => checkGradient((p) => mul(scaledBy(error)(p.x), p.gain), params),
        "autodiff",
        /params\.x/,
      );
    }
  });
  test("works in float64, with origins, and at the cost of a pattern", () => {
    expect(checkGradient(sin, dense(Float32Array.of(1, 2)))).toBeLessThan(1e-7);
    expect(checkGradient(exp, offset(diagonal([1, 2]), [1, 1]))).toBeLessThan(1e-7);
    const wide = sparse({ shape: [1e7, 1e7], rows: [3], cols: [4], values: [0.5] });
    expect(checkGradient((x) => sum(tanh(x)), wide)).toBeLessThan(1e-7);
  });
});
