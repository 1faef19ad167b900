import { test } from "vitest";
import { add, inputs, mul, sub } from "../../src/scalar";
import { expectValues, FLOATS, indicesBelow, inEveryHeap, sample, tabulate } from "./support";

// biome-ignore format: [rows, width]
const SIZES = [[0, 3], [3, 0], [1, 1], [4, 3], [35, 1], [16, 4], [701, 13], [1500, 64], [2, 33001]];

const [gradient, param, moment, rate] = inputs(4);
const halved = add(mul(moment, 0.5), gradient);
const MOMENTUM = { formulas: [sub(param, mul(rate, halved)), halved], settings: [0.25] };
const DESCENT = { formulas: [sub(param, mul(rate, gradient)), moment], settings: [0.25], scale: -0.25 };

test.each(FLOATS)(
  "a step on %s gives the same bits in every heap, however the gradient is stored",
  (dtype) => {
    const round = dtype === "float32" ? Math.fround : Number;
    for (const [length, width] of SIZES) {
      const rows = Int32Array.from(new Set(indicesBelow(length, Math.ceil(length / 2))));
      const values = sample(dtype, rows.length * width);
      const dense = tabulate(dtype, length * width, () => 0);
      for (const [i, row] of rows.entries())
        dense.set(values.subarray(i * width, (i + 1) * width), row * width);
      const [p, m] = [sample(dtype, dense.length), sample(dtype, dense.length)];
      const moved = dense.map((g, i) => 0.5 * m[i] + g);
      const stepped = [p.map((x, i) => x - round(0.25 * moved[i])), moved];
      const stored = new Set(rows);
      const lazily = stepped.map((x, k) =>
        x.map((y, i) => (stored.has(Math.floor(i / width)) ? y : [p, m][k][i])),
      );
      const descended = [p.map((x, i) => x - 0.25 * dense[i]), m];
      const cases = [
        [MOMENTUM, undefined, stepped],
        [MOMENTUM, rows, stepped],
        [{ ...MOMENTUM, storedRowsOnly: true }, rows, lazily],
        [DESCENT, undefined, descended],
        [DESCENT, rows, descended],
      ];
      inEveryHeap((kernels, place) => {
        for (const [rule, rows, expected] of cases) {
          const arrays = [p, m].map(place);
          kernels.optimiserStep(rule, arrays, { values: place(rows ? values : dense), rows, width });
          for (const [k, x] of arrays.entries())
            expectValues(x, expected[k], `array ${k} of [${length}, ${width}]`);
        }
      });
    }
  },
);
