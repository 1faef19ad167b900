import * as core from "@structured-arrays/core";
import { fill, oneElement, zeros } from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { bools, expectClose, expectTwin, floats, integers } from "./twins";

const { add, dense, mul, toArray, transpose } = core;
const verbs = { ...core };
const UNARY = ["neg", "abs", "sign", "exp", "log", "sqrt", "tanh", "sigmoid", "relu"] as const;
const EXACT = [
  "add",
  "sub",
  "mul",
  "maximum",
  "minimum",
  "equal",
  "notEqual",
  "less",
  "lessEqual",
  "greater",
  "greaterEqual",
] as const;
const BINARY = [...EXACT, "div", "pow"] as const;

const vector = (...values: number[]) => dense(Float32Array.from(values));

describeOnGpu("elementwise verbs", () => {
  test.each(UNARY)("%s on every dtype", async (verb) => {
    for (const x of [floats([3, 23], -4, 4), integers([9]), bools([6])])
      await expectTwin(verbs[verb], [x], x.dtype);
  });

  test.each(BINARY)("%s with broadcasting", async (verb) => {
    await expectTwin(verbs[verb], [floats([2, 3, 5], 0.5, 2), floats([3, 1], -2, 2)]);
    await expectTwin(verbs[verb], [integers([37], 1, 4), integers([37], 1, 4)]);
  });

  test("mixed dtypes and numbers", async () => {
    for (const verb of ["add", "mul", "less"] as const) {
      await expectTwin(verbs[verb], [bools([9]), bools([9])], verb);
      await expectTwin(verbs[verb], [integers([9]), floats([9], -9, 9)], verb);
      await expectTwin((x) => verbs[verb](0.5, x), [integers([9])], verb);
    }
    await expectTwin(core.where, [floats([9]), integers([9]), integers([1])]);
    await expectTwin((x) => core.astype(x, "int32"), [floats([9], -9, 9)]);
  });

  test.each([
    [[6, 8], [8]],
    [
      [6, 8],
      [6, 1],
    ],
    [
      [3, 1, 8],
      [5, 1],
    ],
    [
      [2, 1, 3, 1, 2],
      [4, 1, 5, 1],
    ],
    [[], []],
    [[1, 1], [1]],
    [
      [2, 0],
      [2, 1],
    ],
  ])("%j + %j", async (a, b) => {
    await expectTwin(add, [floats(a), floats(b)]);
  });

  test("indices stay exact past 2^24", async () => {
    const x = device.upload(dense(Int32Array.of(16777217, 16777216)));
    expect(toArray(await device.download(core.equal(x, 16777217)))).toEqual([1, 0]);
    expect(toArray(await device.download(core.sum(x)))).toBe(33554433);
  });

  test("a destination may be an operand, and its views see the result", async () => {
    const host = floats([3, 3]);
    const x = device.upload(host);
    const view = core.reshape(x, [9]);
    expect(add(x, transpose(x), x)).toBe(x);
    core.matmul(x, x, x);
    core.accumulate(x, x);
    const symmetric = add(host, transpose(host));
    expectClose(await device.download(view), core.reshape(mul(core.matmul(symmetric, symmetric), 2), [9]));
  });

  test("lazy host operands follow the device, and fill a destination there", async () => {
    const x = device.upload(vector(1, 1));
    expect(toArray(await device.download(core.sub(x, zeros([2]))))).toEqual([1, 1]);
    expect(toArray(await device.download(add(oneElement(5, [1], [2]), x)))).toEqual([1, 6]);
    expect(toArray(await device.download(add(fill(2, [2]), 1, x)))).toEqual([3, 3]);
    expect(await device.read(core.sum(device.upload(fill(Number.NaN, [0]))))).toBe(0);
  });
});
