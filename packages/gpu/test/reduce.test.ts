import * as core from "@structured-arrays/core";
import { expect, test } from "vitest";
import { describeEachTuning, device } from "./adapter";
import { bools, expectTwin, floats, integers } from "./twins";

const { argmax, dense, norm, sum } = core;
const verbs = { ...core };

describeEachTuning("reductions", () => {
  test.each(["sum", "mean", "prod", "max", "min", "argmax", "argmin"] as const)("%s", async (verb) => {
    const x = floats([3, 37, 5], 0.9, 1.1);
    for (const axis of [undefined, 0, 1, 2])
      await expectTwin((y) => verbs[verb](y, axis), [x], `axis ${axis}`, 1e-4);
    for (const y of [integers([4, 3]), bools([4, 3])])
      await expectTwin((z) => verbs[verb](z, 1), [y], y.dtype);
  });

  test.each([
    [1, 70001, 1],
    [3, 17000, 1],
    [2, 5000, 3],
    [1, 1100, 33],
    [700, 2, 1],
  ])("the middle of [%i, %i, %i]", async (...shape) => {
    // Few distinct values make many ties, of which the first must win.
    const x = core.astype(integers(shape, -300, 300), "float32");
    for (const verb of ["mean", "argmax"] as const) await expectTwin((y) => verbs[verb](y, 1), [x], verb);
    await expectTwin((y) => core.cumsum(y, 1), [x]);
  });

  test("a long float32 sum stays accurate", async () => {
    const x = core.broadcastTo(device.upload(0.1), [3e6]);
    expect((await device.read(sum(x))) / 3e5).toBeCloseTo(1, 5);
  });

  test("a mean neither overflows nor loses tiny values", async () => {
    for (const value of [3e38, 1e-34]) {
      for (const length of [2, 70_001]) {
        const x = core.broadcastTo(device.upload(value), [length]);
        expect((await device.read(core.mean(x))) / value).toBeCloseTo(1, 5);
      }
    }
    const few = core.sparse({ shape: [1, 4], rows: [0, 0], cols: [1, 2], values: [3e38, 3e38] });
    for (const axis of [undefined, 1]) await expectTwin((x) => core.mean(x, axis), [few]);
  });

  test("logSoftmax keeps the digits of a class that is nearly certain", async () => {
    const logs = core.logSoftmax(device.upload(dense([20, 0])));
    expect((await device.read(core.get(logs, [0]))) / -Math.exp(-20)).toBeCloseTo(1, 4);
  });

  test("the first NaN is the maximum, and −Infinity can be", async () => {
    await expectTwin(
      (x) => argmax(x, 1),
      [
        dense([
          [1, NaN, 9, NaN],
          [-Infinity, -Infinity, -Infinity, -Infinity],
        ]),
      ],
    );
  });

  test.each([1e-30, 1e30, 3e37, 0])("the norm does not overflow or vanish at %d", async (scale) => {
    const length = await device.read(norm(device.upload(dense([3 * scale, 0, -4 * scale]))));
    expect(Math.abs(length - 5 * scale)).toBeLessThanOrEqual(5e-6 * scale);
  });

  test.each([
    [3, 1],
    [70, 10],
    [5, 100],
    [2, 5001],
  ])("softmax of [%i, %i]", async (...shape) => {
    for (const f of [core.softmax, core.logSoftmax]) await expectTwin(f, [floats(shape, 990, 1010)]);
  });
});
