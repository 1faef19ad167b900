import { expect, test } from "vitest";
import { epsilonOf, expectValues, FLOATS, inEveryHeap, plain, sample, simd, tabulate } from "./support";

// biome-ignore format: [rows, width]
const SIZES = [[0, 3], [2, 0], [2, 3], [1500, 1], [1100, 3], [1024, 10], [33, 16], [5, 37], [9, 131], [8, 5001], [1, 270001]];

test.each(FLOATS)("softmax of %s rows agrees with the plain loop", (dtype) => {
  for (const [rows, width] of SIZES) {
    const x = sample(dtype, rows * width).map((value, i) => (i % 29 === 5 && width > 1 ? -Infinity : value));
    const scales = tabulate("float64", rows, (row) => 1 - (row % 3));
    const [scaled, logs, stats] = [x.slice(), x.slice(), new Float64Array(2 * rows)];
    plain.softmaxRows(scaled, x, rows, width, scales, stats);
    plain.logSoftmaxRows(logs, x, rows, width);
    const tolerance = Math.max(16 * epsilonOf(dtype), 1e-12);
    inEveryHeap((kernels, place) => {
      const [out, input, found] = [place(x), place(x), new Float64Array(2 * rows)];
      kernels.softmaxRows(undefined, input, rows, width, undefined, found);
      expectValues(found, stats, "stats", 0, tolerance);
      kernels.logSoftmaxRows(out, input, rows, width);
      expectValues(out, logs, "logSoftmax", tolerance, tolerance);
      kernels.softmaxRows(out, input, rows, width, scales);
      expectValues(out, scaled, "softmax", tolerance);
      kernels.softmaxRows(input, input, rows, width, scales);
      expectValues(input, out, "softmax in place");
    });
  }
});

test.each(FLOATS)("a non-finite %s row keeps to itself", (dtype) => {
  const rows = [
    [-Infinity, 0, 0],
    [NaN, 0, 0],
    [1e30, -1e30, 1e30],
    [Infinity, 0, 0],
    [-Infinity, -Infinity, -Infinity],
    [NaN, 1, 2],
    [7, 7, -2000],
  ];
  for (const kernels of [simd, plain]) {
    const x = tabulate(dtype, 21, (i) => rows.flat()[i]);
    const stats = new Float64Array(14);
    kernels.softmaxRows(x, x, 7, 3, Float64Array.of(1, 1, 1, 1, 1, 0, 4), stats);
    expect([...x]).toEqual([
      0,
      0.5,
      0.5,
      NaN,
      NaN,
      NaN,
      0.5,
      0,
      0.5,
      NaN,
      NaN,
      NaN,
      NaN,
      NaN,
      NaN,
      0,
      0,
      0,
      2,
      2,
      0,
    ]);
    expect([stats[0], stats[1], stats[3]]).toEqual([0, Math.LN2, NaN]);
  }
});
