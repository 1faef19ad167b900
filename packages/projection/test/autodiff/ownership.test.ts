// What a function could do to get a wrong gradient without noticing.
import {
  accumulate,
  add,
  dense,
  dot,
  mul,
  reshape,
  slice,
  sqrt,
  sum,
  toArray,
  vmap,
} from "@structured-arrays/core";
import { add as staticAdd, svector } from "@structured-arrays/static";
import { describe, expect, test, vi } from "vitest";
import { customVjp, grad, jvp, sgd, vjp } from "../../src/autodiff";

const refused = expect.objectContaining({ code: "autodiff" });

describe("a function in a field that has its own this", () => {
  class Layer {
    w = dense([1, 2]);
    name = "layer";
    activation = sqrt;
    forward = () => dot(this.w, this.w);
    describe = () => this.name;
    bound = this.method.bind(this);
    method() {
      return dot(this.w, this.w);
    }
  }
  class Model {
    layer = new Layer();
    forward = () => add(this.layer.forward(), this.layer.bound());
  }

  test("sees the traced arrays", () => {
    const model = new Model();
    const { w } = model.layer;
    const f = (m) => (m.layer.describe() === "layer" && m.layer.activation === sqrt ? m.forward() : 0);
    expect(toArray(grad(f)(model).layer.w)).toEqual([4, 8]);
    expect(toArray(vjp(f, model).pullback(1)[0].layer.w)).toEqual([4, 8]);
    expect(jvp(f, [model], [grad(f)(model)]).tangent).toBe(80);
    expect(toArray(vmap((layer) => layer.forward())(new Layer()))).toEqual([1, 4]);
    expect(Object.getOwnPropertyDescriptor(model.layer, "w")).toMatchObject({ value: w, writable: true });
  });

  test("is refused if that is another object, or a frozen one", () => {
    const stale = Object.assign(Object.create(Layer.prototype), new Layer());
    for (const layer of [stale, Object.freeze(new Layer())])
      expect(() => grad((m) => m.forward())(layer)).toThrow(refused);
  });
});

test.each<[string, (w) => unknown]>([
  ["out", (w) => mul(w, 2, w)],
  ["accumulate", (w) => accumulate(w, w)],
  ["a view", (w) => mul(reshape(w, [2, 1]), 2, reshape(w, [2, 1]))],
  ["a step", (w) => sgd({ learningRate: 1 }).step(w, w)],
])("writing to a parameter inside f through %s is refused", (_, write) => {
  const w = dense([1, 2]);
  expect(() => grad((p) => write(w) && dot(p, p))(w)).toThrow(refused);
  expect(toArray(w)).toEqual([1, 2]);
});

test("a static parameter that f overwrites keeps the gradient of the values that it had", () => {
  const w = svector([1, 2]);
  const f = (p) => {
    const y = dot(p, p);
    staticAdd(w, w, w);
    return y;
  };
  expect(grad(f)(w).data).toEqual([2, 4]);
});

test("the backward pass runs once, even where a filled zero meets a pole", () => {
  const pullback = vi.fn((dy) => [dy]);
  const same = customVjp(
    (a) => a,
    (a) => ({ value: a, pullback }),
  );
  const x = dense(new Float64Array(1600).fill(4).fill(0, 1599), [40, 40]);
  const gradient = grad((a) => sum(slice(sqrt(same(a)), 1, 0, -1)))(x);
  expect([gradient.data[0], gradient.data[1599]]).toEqual([0.25, 0]);
  expect(pullback).toHaveBeenCalledTimes(1);
});

test("grad inside a custom rule needs no more memory from step to step", () => {
  const x = dense(new Float32Array(200_000).fill(1));
  const loss = (a) => sum(mul(mul(a, a), a));
  const f = customVjp(loss, (a) => ({ value: loss(a), pullback: (dy) => [mul(grad(loss)(a), dy)] }));
  const step = grad((a) => f(mul(a, 2)));
  for (let i = 0; i < 5; i++) step(x);
  const made = vi.spyOn(WebAssembly, "Memory");
  for (let i = 0; i < 20; i++) expect(step(x).data[0]).toBe(24);
  expect(made).not.toHaveBeenCalled();
  made.mockRestore();
});

test("grad works without WeakRef and FinalizationRegistry", () => {
  vi.stubGlobal("WeakRef", undefined);
  vi.stubGlobal("FinalizationRegistry", undefined);
  try {
    for (const length of [1e3, 1e5, 1e6])
      expect(grad((a) => sum(mul(a, a)))(dense(new Float64Array(length).fill(1))).data[0]).toBe(2);
  } finally {
    vi.unstubAllGlobals();
  }
});
