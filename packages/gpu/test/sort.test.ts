import * as core from "@structured-arrays/core";
import { grad } from "@structured-arrays/projection/autodiff";
import { expect, test } from "vitest";
import { describeOnGpu, device } from "./adapter";
import { bools, expectTwin, failure, floats, integers } from "./twins";

type AnyArray = core.AnyArray;
const { argsort, cumprod, dense, isin, searchsorted, sort, topK } = core;

const UNUSUAL = dense(Float32Array.of(2, NaN, -0, Infinity, 0, -Infinity, NaN, -2, 2, -0));

describeOnGpu("sorting and searching", () => {
  test.each([
    [1, 0, 1],
    [1, 33, 1],
    [3, 700, 2],
    [1, 9000, 1],
  ])("the middle of [%i, %i, %i], with many ties", async (...shape) => {
    for (const x of [
      integers(shape, -99, 99),
      core.astype(integers(shape, -99, 99), "float32"),
      bools(shape),
    ]) {
      for (const descending of [false, true])
        await expectTwin((y) => argsort(y, 1, { descending }), [x], x.dtype, 0);
      await expectTwin((y) => sort(y, 1), [x], x.dtype, 0);
    }
  });

  test("NaN is the largest, and the two zeros are equal", async () => {
    for (const descending of [false, true]) await expectTwin((x) => argsort(x, 0, { descending }), [UNUSUAL]);
    await expectTwin((x) => topK(x, 4).values, [UNUSUAL]);
    for (const side of ["left", "right"] as const)
      await expectTwin((x) => searchsorted(sort(x), x, { side }), [UNUSUAL]);
    await expectTwin((x) => isin(x, [NaN, 0, 2]), [UNUSUAL]);
    await expectTwin(isin, [integers([40]), floats([0])]);
    await expectTwin(isin, [integers([40]), integers([2, 3])]);
  });
});

describeOnGpu("running products", () => {
  test("have the CPU's values and gradient, also at a zero", async () => {
    const x = floats([2, 300, 3], 0.9, 1.1);
    x.data[900 + 3 * 290] = 0;
    await expectTwin((y) => cumprod(y, 1), [x]);
    await expectTwin((y) => grad((z: AnyArray) => core.sum(cumprod(z, 1)))(y) as AnyArray, [x]);
  });

  test("of integers are refused where they overflow", async () => {
    const x = device.upload(dense(Int32Array.of(1e5, 1e5)));
    await expect(device.download(cumprod(x))).rejects.toThrow(failure("dtype", "in cumprod"));
  });
});
