import * as core from "@structured-arrays/core";
import { accumulate, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";
import { lazyArrays } from "./arrays";

test.each(["int32", "float32", "float64"])("adds each kind into %s as core adds its dense form", (dtype) => {
  const start = () =>
    core.astype(
      core.dense([
        [1, 2, 3],
        [4, 5, 6],
      ]),
      dtype,
    );
  for (const x of [...lazyArrays([2, 3], dtype), ...lazyArrays([2, 3], "bool")]) {
    const { data: expected } = core.accumulate(start(), x.toDense(), -2);
    const plain = { shape: [2, 3], data: start().data };
    expect(accumulate(plain, x, -2)).toBe(plain);
    expect(plain.data).toEqual(expected);
    expect(accumulate(start(), structuredClone(x), -2).data).toEqual(expected);
    expect(core.accumulate(start(), x, -2).data).toEqual(expected);
  }
});

test("the scale reaches stored entries only", () => {
  const dst = { shape: [2], data: Float64Array.of(1, 2) };
  accumulate(dst, zeros([2]), Number.NaN);
  accumulate(dst, oneElement(1, [0], [2]), Number.POSITIVE_INFINITY);
  expect([...dst.data]).toEqual([Number.POSITIVE_INFINITY, 2]);
});

test("refuses before it writes", () => {
  const dst = { shape: [2], data: Int32Array.of(1, 2) };
  const x = ones([2], { dtype: "int32" });
  expectError(() => accumulate(dst, ones([3], x)), "shape", "cannot add [3] into [2]");
  expectError(() => accumulate(dst, fill(0.5, [2])), "dtype");
  expectError(() => accumulate(dst, x, 0.5), "dtype");
  expectError(() => accumulate(dst, x, "2"), "dtype");
  expectError(() => accumulate(dst, 1), "dtype");
  expectError(() => accumulate(dst, core.dense(Int32Array.of(1, 1))), "dtype", "use core's accumulate");
  expectError(() => accumulate(dst, { ...oneElement(1, [0], [2], x), index: [2] }), "bounds");
  expectError(() => accumulate(dst, { ...x, device: {} }), "device");
  expectError(() => accumulate(dst, { ...x, tracer: {} }), "autodiff");
  expectError(() => accumulate({ ...dst, stride: [-1] }, x), "dtype");
  expectError(() => accumulate({ shape: [2], data: [1, 2] }, x), "dtype");
  expectError(() => accumulate({ shape: [2], data: new Int32Array(3) }, x), "shape");
  expect([...dst.data]).toEqual([1, 2]);
});
