// Seeded ragged shapes of any rank, against the CPU.
import * as core from "@structured-arrays/core";
import { oneHot } from "@structured-arrays/onehot";
import fc from "fast-check";
import { test } from "vitest";
import { describeOnGpu } from "./adapter";
import { expectTwin, floats, indices, integers } from "./twins";

type AnyArray = core.AnyArray;

function sparseOf(shape: number[]): AnyArray {
  const count = shape.includes(0) ? 0 : 9;
  const columns = shape.map((length) => indices(count, length));
  const positions = Array.from({ length: count }, (_, entry) => columns.map((column) => column[entry]));
  return core.sparse({ shape, indices: positions, values: floats([count]).data });
}

function rowsOf(shape: number[]): AnyArray {
  return core.scatterAdd(floats(shape.with(0, shape[0] && 2)), indices(shape[0] && 2, shape[0]), 0, shape[0]);
}

function hotOf(shape: number[]): AnyArray {
  const axis = shape.length >> 1;
  return shape[axis]
    ? oneHot(integers(shape.toSpliced(axis, 1), 0, shape[axis]), shape[axis], { axis })
    : floats(shape);
}

const cases = fc
  .array(fc.constantFrom(0, 1, 1, 2, 3, 3, 4, 4, 5, 8, 13), { minLength: 1, maxLength: 4 })
  .chain((shape) => {
    const axes = [...shape.keys()];
    return fc.record({
      shape: fc.constant(shape),
      make: fc.constantFrom(floats, floats, integers, sparseOf, rowsOf, hotOf),
      axis: fc.constantFrom(...axes),
      order: fc.shuffledSubarray(axes, { minLength: axes.length }),
      narrowed: fc.tuple(...shape.map((length) => fc.constantFrom(1, length))),
    });
  });

describeOnGpu("ragged shapes", () => {
  test("layouts, broadcasts, reductions and products agree with the CPU", async () => {
    const agrees = fc.asyncProperty(cases, async ({ shape, make, axis, order, narrowed }) => {
      const x = make(shape);
      const length = shape[axis];
      const picks = integers([2, length && 3], 0, length);
      const targets = indices(length, 4);
      const alone = [
        (y: AnyArray) => core.transpose(y, order),
        (y: AnyArray) => core.slice(y, axis, 1, -1),
        (y: AnyArray) => core.take(y, picks, axis),
        (y: AnyArray) => core.scatterAdd(y, targets, axis, 4),
        (y: AnyArray) => core.sum(y, axis),
        (y: AnyArray) => core.sumTo(y, narrowed),
        (y: AnyArray) => core.cumsum(y, axis),
        (y: AnyArray) => core.logSoftmax(y),
      ];
      for (const f of alone) await expectTwin(f, [x]);
      for (const other of [floats(narrowed), sparseOf(narrowed), rowsOf(shape)]) {
        for (const f of [core.mul, core.sub, core.maximum]) await expectTwin(f, [other, x]);
      }
      await expectTwin((a, b) => core.concat([a, b], axis), [x, make(shape.with(axis, 2))]);
      await expectTwin(core.matmul, [x, floats([shape[shape.length - 1], 3])]);
      await expectTwin(core.matmul, [floats([2, shape.at(-2) ?? shape[0]]), x]);
    });
    await fc.assert(agrees, { seed: 1, numRuns: 60 });
  });
});
