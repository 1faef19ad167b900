import {
  type AnyArray,
  accumulate,
  add,
  astype,
  dense,
  div,
  dot,
  exp,
  get,
  map,
  matmul,
  mul,
  type Operand,
  reshape,
  rowSparse,
  softmaxCrossEntropy,
  sparse,
  sum,
  tanh,
  toArray,
  toDense,
  transpose,
} from "@structured-arrays/core";
import { zeros } from "@structured-arrays/fill";
import { oneHot, oneHotBatch } from "@structured-arrays/onehot";
import { noTangent, zeroTangent } from "@structured-arrays/projection";
import { grad, stopGradient, valueAndGrad, vjp } from "@structured-arrays/projection/autodiff";
import * as fixed from "@structured-arrays/static";
import { describe, expect, test } from "vitest";
import { expectError } from "../../../../tests/support/errors";
import { expectEachClose } from "../../../../tests/support/values";
import { positive, values } from "../helpers";

describe("trees", () => {
  test("the gradient has the outline of the parameters", () => {
    class Layer {
      w = dense([1, 2]);
      apply(x: AnyArray) {
        return dot(this.w, x);
      }
    }
    const params = {
      layers: [new Layer()],
      gain: 3,
      unused: fixed.svector([1]),
      name: "net",
      mask: oneHot(1, 2),
    };
    const { value, grad } = valueAndGrad((p: typeof params) => mul(p.layers[0].apply(p.mask), p.gain))(
      params,
    );
    expect(value).toBe(6);
    expect(values(grad.layers[0].w)).toEqual([0, 3]);
    expect(grad).toMatchObject({ gain: 2, unused: fixed.svector([0]), name: noTangent, mask: noTangent });
  });
  test("further arguments are passed on and not differentiated", () => {
    expect(
      values(grad((w, x: AnyArray, k: number) => mul(dot(w, x), k))(dense([0, 0]), dense([1, 2]), 10)),
    ).toEqual([10, 20]);
  });
  test("a constant function has a zero gradient", () => {
    expect(valueAndGrad(() => 4)([1, dense([1])])).toEqual({ value: 4, grad: [0, zeros([1])] });
  });
  test("a number keeps float32 arrays float32, as in a plain call", () => {
    const { value } = vjp((k) => mul(dense(Float32Array.of(1)), k), 2);
    expect(value.dtype).toBe("float32");
  });
  test("f may rearrange its tree", () => {
    expect(grad((p: AnyArray[]) => mul(p.pop(), 2))([1, 1])).toEqual([0, 2]);
  });
  test("f must return a scalar", () => {
    expectError(() => grad((x) => x)(dense([1, 2])), "shape", /use vjp/);
    expectError(() => grad(() => undefined as never)(1), "dtype");
  });
  test("vjp takes a tree of results, with markers among the cotangents", () => {
    const { value, pullback } = vjp((a, b) => ({ total: add(a, b), parts: [mul(a, b), a] }), 2, 5);
    expect(value).toEqual({ total: 7, parts: [10, 2] });
    expect(pullback({ total: 1, parts: [10, zeroTangent] })).toEqual([51, 21]);
    expectError(() => pullback({ total: dense([1, 2]), parts: noTangent }), "shape");
  });
});

describe("misuse", () => {
  const x = dense([1, 2]);
  let leaked: AnyArray;
  grad((t) => {
    leaked = exp(t);
    return 0;
  })(x);
  const inside = (f: (t: AnyArray) => unknown) => () => grad((t) => f(t) as number)(x);
  test.each([
    ["arithmetic on a traced value", inside((t) => sum(t) / 3)],
    ["a comparison", inside((t) => (sum(t) > 0 ? 1 : 2))],
    ["a Math function", inside((t) => Math.exp(sum(t)))],
    ["a conversion through text", inside((t) => Number.parseFloat(`${sum(t)}`))],
    ["reading data", inside((t) => t.data[0])],
    ["toArray", inside((t) => toArray(t))],
    ["map", inside((t) => sum(map(t, Math.sin)))],
    ["a label with a default", inside((t) => sum(oneHotBatch([sum(t)], [0, 3], { default: 0 })))],
    ["a traced out", inside((t) => sum(add(x, x, t)))],
    ["a plain out for a traced result", inside((t) => sum(add(t, t, dense([0, 0]))))],
    ["accumulate", inside((t) => sum(accumulate(dense([0, 0]), t)))],
    ["an async f", inside(async (t) => sum(await t))],
    ["use after the call", () => sum(leaked)],
    ["use in another call", inside((t) => dot(t, leaked))],
    ["a result from another call", inside(() => leaked)],
    ["stopGradient after the call", () => stopGradient(leaked)],
    ["a parameter from another call", () => grad((t) => sum(t))(leaked)],
  ])("%s throws, and a later call works", (_, misuse) => {
    expectError(misuse, "autodiff");
    expect(values(grad((t) => div(dot(t, t), 2))(x))).toEqual([1, 2]);
  });
});

describe("ownership", () => {
  test("a shared cotangent is not written to", () => {
    const gradient = grad(([x, y]: AnyArray[]) => add(get(x, [0]), dot(add(x, y), dense([1, 2]))))([
      dense([0, 0]),
      dense([0, 0]),
    ]);
    expect(gradient.map(values)).toEqual([
      [2, 2],
      [1, 2],
    ]);
  });
  test.each([
    ["add", (a, b) => add(a, b)],
    ["a dropped axis", (a, b) => add(add(a, b), zeros([1, 4, 4]))],
    ["views", (a, b) => add(transpose(a), reshape(b, [4, 4]))],
    ["the identity", (a) => a],
    ["a loss", (a) => softmaxCrossEntropy(a, oneHot([0, 1, 2, 3], 4))],
  ])("results of %s share no memory, over two pullbacks", (_, f) => {
    const args = [positive([4, 4], 1), positive([4, 4], 2)];
    const { value, pullback } = vjp(f, ...args);
    const cotangent = typeof value === "number" ? 1 : positive([...value.shape]);
    const arrays = [...args, value, cotangent, ...pullback(cotangent), ...pullback(cotangent)];
    const buffers = arrays.map((x) => (x.data ?? x.parent?.data)?.buffer).filter(Boolean);
    expect(new Set(buffers).size).toBe(buffers.length);
  });
  test("a gradient has its own copy of a pattern", () => {
    const entries = sparse({ shape: [2, 2], rows: [1], cols: [0], values: [1] });
    const row = rowSparse({ shape: [2, 2], rows: [1], values: [1, 2] });
    expect(grad(sum)(entries).positions).not.toBe(entries.positions);
    expect(grad(sum)(row).rows).not.toBe(row.rows);
    expect(vjp(exp, positive([2, 2])).pullback(row)[0].rows).not.toBe(row.rows);
  });
  test("copies of an operand that is used again and again do not pile up", () => {
    const w = positive([128, 128]);
    const before = process.memoryUsage().arrayBuffers;
    const { pullback } = vjp((h) => Array.from({ length: 1200 }, () => matmul(h, w)), positive([128]));
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(400 * w.data.byteLength);
    expect(pullback(zeroTangent)[0].kind).toBe("zeros");
  });
  test("nothing that leaves a call lies in memory that the next call reuses", () => {
    const run = (seed: number) => {
      const kept: AnyArray[] = [];
      const f = (p: AnyArray[]) => {
        const hidden = tanh(add(matmul(oneHot([1, 2, 1], 32), p[0]), reshape(p[1], [3, 32])));
        kept.push(stopGradient(hidden), exp(positive([32, 32], seed)));
        return add(dot(add(hidden, p[2]), hidden), softmaxCrossEntropy(p[3], oneHot([0, 1, 2], 32)));
      };
      return [...grad(f)([[32, 32], [96], [3, 32], [3, 32]].map((shape) => positive(shape, seed))), ...kept];
    };
    run(1);
    const results = run(2);
    const before = results.map(values);
    run(3);
    expect(results.map(values)).toEqual(before);
  });
  test.each([4, 20_000])(
    "a pullback outlives changes to %i-element arguments, constants and the value",
    (n) => {
      const [x, c] = [positive([n], 1), positive([n], 2)];
      const { value, pullback } = vjp((t) => exp(mul(mul(reshape(t, [n]), t), c)), x);
      const before = pullback(positive([n]))[0];
      for (const array of [x, c, value]) toDense(array).data.fill(0);
      expectEachClose(pullback(positive([n]))[0], before);
    },
  );
  const refilling = (n: number) => (w: AnyArray) => {
    const buffer = dense(new Float64Array(n));
    return [1, 10].reduce((total, value) => add(total, dot(w, dense(buffer.data.fill(value)))), 0);
  };
  test("a small buffer may be refilled inside f", () => {
    expect(values(grad(refilling(2))(zeros([2])))).toEqual([11, 11]);
  });
  test("a small buffer may also be refilled late in a long call", () => {
    const buffer = dense(new Float64Array(16_000));
    const f = (w: AnyArray) => {
      let total: Operand = 0;
      for (let i = 0; i < 300; i++) {
        buffer.data[7] = +(i >= 290);
        total = add(total, dot(w, buffer));
      }
      return total;
    };
    expect(get(grad(f)(zeros([16_000])), [7])).toBe(10);
  });
  test("vjp follows a buffer of any size that is refilled inside f", () => {
    expect(get(vjp(refilling(20_000), zeros([20_000])).pullback(1)[0], [5])).toBe(11);
  });
  test.each(["float64", "float32", "bool"] as const)(
    "one element of a large %s buffer may change inside f",
    (dtype) => {
      const buffer = astype(dense(new Float64Array(20_001)), dtype);
      const f = (w: AnyArray) => {
        let total: Operand = 0;
        for (const hot of [7, 7, 20_000]) {
          buffer.data[hot] = 1;
          total = add(total, dot(w, buffer));
          buffer.data[hot] = 0;
        }
        return total;
      };
      const gradient = grad(f)(zeros([20_001]));
      expect([get(gradient, [7]), get(gradient, [20_000]), sum(gradient)]).toEqual([2, 1, 3]);
    },
  );
  test("views of one large constant keep their own shapes, and follow its changes", () => {
    const data = new Float64Array(20_000).fill(1);
    const f = (w: AnyArray) => {
      const tall = sum(matmul(dense(data, [10_000, 2]), w));
      const wide = () => sum(matmul(transpose(dense(data, [2, 10_000])), w));
      const before = add(tall, wide());
      data[1] = 5;
      return add(before, wide());
    };
    expect(values(grad(f)(dense([0, 0])))).toEqual([30_004, 30_000]);
  });
});
