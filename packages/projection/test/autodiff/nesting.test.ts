import {
  add,
  dense,
  dot,
  get,
  jit,
  map,
  mul,
  offset,
  sum,
  tanh,
  toArray,
  vmap,
} from "@structured-arrays/core";
import { describe, expect, test, vi } from "vitest";
import { checkGradient, customVjp, grad, jvp, stopGradient, valueAndGrad, vjp } from "../../src/autodiff";

const x = dense([0.5, -1, 2]);
const cube = (a) => mul(mul(a, a), a);
const slope = (f) => (a) => jvp(f, [a], [1]).tangent;

test("both modes nest in any order, to any depth", () => {
  for (const first of [grad, slope]) {
    for (const second of [grad, slope]) {
      expect(second(first(cube))(2)).toBe(12);
      for (const third of [grad, slope]) expect(third(second(first(cube)))(2)).toBe(6);
    }
  }
});

test("an inner derivative never picks up an outer one's perturbation", () => {
  for (const outer of [grad, slope]) {
    for (const inner of [grad, slope]) expect(outer((a) => mul(a, inner((b) => add(a, b))(1)))(1)).toBe(1);
  }
});

test("an offset array nests too", () => {
  const shifted = offset(x, [5]);
  const gradient = grad((a) => get(cube(a), [7]));
  const compiled = jit(gradient);
  for (const g of [gradient, compiled, compiled])
    expect([g(shifted).origin, get(g(shifted), [7])]).toEqual([[5], 12]);
  expect(get(grad((a) => get(gradient(a), [7]))(shifted), [7])).toBe(12);
});

test("stopGradient stops every level", () => {
  const f = (a) => mul(a, stopGradient(mul(a, a)));
  expect([slope(f)(3), grad(grad(f))(3), slope(grad(f))(3)]).toEqual([9, 0, 0]);
});

test("aux comes back plain, and outlives the call", () => {
  const step = valueAndGrad((a) => [dot(a, a), { twice: mul(a, 2), label: "a" }], { aux: true });
  const large = dense(new Float64Array(5000).fill(1));
  const [first] = [1, 2, 3].map((k) => step(mul(large, k)));
  expect([first.value, first.aux.label, first.aux.twice.data[4999], first.grad.data[0]]).toEqual([
    5000,
    "a",
    2,
    2,
  ]);
  expect(() => valueAndGrad((a) => a, { aux: true })(1)).toThrow("f must return [loss, aux]");
});

describe("a custom rule", () => {
  const sine = () => {
    const rule = vi.fn((a) => ({ value: map(a, Math.sin), pullback: (dy) => [mul(dy, map(a, Math.cos))] }));
    return [customVjp((a) => map(a, Math.sin), rule), rule];
  };
  const cosines = (a) => [...a.data].map(Math.cos);

  test("runs in every call under jit", () => {
    const [f, rule] = sine();
    const gradient = jit(grad((a) => sum(f(mul(a, 1)))));
    const values = jit(f);
    for (const a of [x, mul(x, 2), mul(x, 3)]) {
      expect(toArray(gradient(a))).toEqual(cosines(a));
      expect(toArray(values(a))).toEqual([...a.data].map(Math.sin));
    }
    expect(rule).toHaveBeenCalledTimes(3);
  });

  test("runs for each item under vmap, inside or outside grad", () => {
    const rows = dense([
      [1, 2],
      [3, 4],
      [5, 6],
    ]);
    for (const gradientOf of [(f) => vmap(grad((a) => sum(f(a)))), (f) => grad((a) => sum(vmap(f)(a)))]) {
      const [f, rule] = sine();
      expect(toArray(gradientOf(f)(rows)).flat()).toEqual(cosines(rows));
      expect(rule).toHaveBeenCalledTimes(3);
      const compiled = jit(gradientOf(f));
      for (const a of [rows, mul(rows, 2)]) expect(toArray(compiled(a)).flat()).toEqual(cosines(a));
    }
  });

  test("takes a batch of cotangents with one forward pass", () => {
    const [f, rule] = sine();
    const { pullback } = vjp(f, x);
    expect(
      toArray(
        vmap((dy) => pullback(dy)[0])(
          dense([
            [1, 0, 0],
            [0, 0, 2],
          ]),
        ),
      ),
    ).toEqual([
      [Math.cos(0.5), 0, -0],
      [0, 0, 2 * Math.cos(2)],
    ]);
    expect(rule).toHaveBeenCalledTimes(1);
  });

  test("is refused by forward mode", () => {
    expect(() => jvp(sine()[0], [x], [x])).toThrow("customVjp: has a rule for reverse mode alone");
  });

  test("may return a tree", () => {
    const both = (a) => ({ double: mul(a, 2), total: sum(a) });
    const f = customVjp(both, (a) => ({
      value: both(a),
      pullback: (dy) => [add(mul(dy.double, 2), dy.total)],
    }));
    expect(toArray(grad((a) => add(sum(f(a).double), mul(f(a).total, 10)))(x))).toEqual([12, 12, 12]);
  });

  test("that is written with verbs can be differentiated again", () => {
    const f = customVjp(cube, (a) => ({ value: cube(a), pullback: (dy) => [mul(mul(dy, 3), mul(a, a))] }));
    expect(grad(grad(f))(2)).toBe(12);
  });

  test("keeps a constant as it was when the rule saw it", () => {
    const factor = dense([1, 2, 3]);
    const scaled = customVjp(mul, (a, k) => ({ value: mul(a, k), pullback: (dy) => [mul(dy, k)] }));
    const f = (a) => {
      const y = sum(scaled(a, factor));
      factor.data.fill(0);
      return y;
    };
    expect(toArray(grad(f)(x))).toEqual([1, 2, 3]);
  });
});

describe("checkGradient", () => {
  test("rejects a rule that is wrong only in its second derivative", () => {
    const f = customVjp(cube, (a) => ({
      value: cube(a),
      pullback: (dy) => [mul(mul(dy, 3), mul(a, stopGradient(a)))],
    }));
    expect(checkGradient(f, x)).toBeLessThan(1e-7);
    expect(() => checkGradient(f, x, { order: 2 })).toThrow("the second derivative of params");
  });

  test("rejects a primitive whose forward rule alone is wrong", async () => {
    const { traceCall } = await import("@structured-arrays/core/protocol");
    const double = (a) => traceCall(primitive, [a], []) ?? mul(a, 2);
    const derivative = { forward: ([t]) => mul(t, 3), backward: (dy) => mul(dy, 2) };
    const primitive = { name: "double", run: double, infer: ([a]) => a, derivative };
    expect(() => checkGradient(double, x)).toThrow("in forward mode");
    expect(checkGradient((a) => tanh(a), x, { order: 2 })).toBeLessThan(1e-7);
  });
});
