import { test } from "vitest";
import { indexAt, sizeOf } from "../../src/protocol";
import { DTYPES, expectValues, sample, simd, tabulate } from "./support";

const orders = (axes) =>
  axes.length < 2
    ? [axes]
    : axes.flatMap((first) => orders(axes.filter((axis) => axis !== first)).map((rest) => [first, ...rest]));

test.each(DTYPES)("permute on %s, in every order of axes", (dtype) => {
  for (const shape of [
    [],
    [5],
    [1, 1],
    [37, 70],
    [0, 3],
    [3, 1, 50],
    [2, 35, 6],
    [2, 3, 4, 5],
    [1, 3, 1, 2],
    [2, 2, 3, 2, 3],
  ]) {
    const x = sample(dtype, sizeOf(shape), true);
    for (const axes of orders(shape.map((_, axis) => axis))) {
      const outShape = axes.map((axis) => shape[axis]);
      const out = sample(dtype, x.length);
      simd.permute(out, x, shape, axes);
      const source = (i) =>
        indexAt(i, outShape).reduce((at, k, axis) => at + k * sizeOf(shape, axes[axis] + 1), 0);
      expectValues(
        out,
        tabulate(dtype, x.length, (i) => x[source(i)]),
        `[${shape}] by [${axes}]`,
      );
    }
  }
});

test.each(DTYPES)("copyBlocks on %s touches only its runs", (dtype) => {
  for (const [length, gap] of [
    [0, 2],
    [1, 2],
    [5, 0],
    [5, 3],
    [100, 1],
  ]) {
    const [x, out] = [sample(dtype, 1000), sample(dtype, 1000)];
    const expected = out.slice();
    for (let i = 0; i < 7; i++)
      expected.set(x.slice(3 + i * (length + 2 * gap)).subarray(0, length), 2 + i * (length + gap));
    simd.copyBlocks(out, 2, length + gap, x, 3, length + 2 * gap, 7, length);
    expectValues(out, expected, `runs of ${length}`);
  }
});
