import { expect, test } from "vitest";
import {
  epsilonOf,
  expectValues,
  FLOATS,
  indicesBelow,
  inEveryHeap,
  plain,
  sample,
  simd,
  tabulate,
} from "./support";

// biome-ignore format: [rows, width]
const SIZES = [[0, 3], [3, 0], [4, 3], [35, 1], [16, 4], [701, 13], [600, 64], [2, 33001]];
const ADAM = {
  learningRate: 0.1,
  beta1: 0.9,
  beta2: 0.999,
  epsilon: 1e-8,
  weightDecay: 0,
  step: 1,
  storedRowsOnly: false,
};

function gradientOf(dtype, length, width) {
  const rows = Int32Array.from(new Set(indicesBelow(length, Math.ceil(length / 2))));
  const values = sample(dtype, rows.length * width);
  const dense = tabulate(dtype, length * width, () => 0);
  for (const [i, row] of rows.entries()) dense.set(values.subarray(i * width, (i + 1) * width), row * width);
  return { rows, values, dense };
}

/** `step` must give the bits of the plain dense step in every heap, however the gradient is stored. */
function expectOneAnswer(dtype, stateCount, step, formula) {
  for (const [length, width] of SIZES) {
    const { rows, values, dense } = gradientOf(dtype, length, width);
    // Some moments are still at rest.
    const start = Array.from({ length: 1 + stateCount }, (_, k) =>
      sample(dtype, dense.length).map((x, i) => (k && i % 100 < 30 ? 0 : Math.abs(x))),
    );
    const expected = start.map((x) => x.slice());
    step(plain, expected, dense, undefined, width);
    const exact = dense.map((g, i) => formula(g, ...start.map((x) => x[i])));
    expectValues(expected[0], exact, "the formula", 16 * epsilonOf(dtype), 16 * epsilonOf(dtype));
    inEveryHeap((kernels, place) => {
      for (const stored of [rows, undefined]) {
        const arrays = start.map(place);
        step(kernels, arrays, place(stored ? values : dense), stored, width);
        for (const [i, x] of arrays.entries())
          expectValues(x, expected[i], `array ${i} of [${length}, ${width}]`);
      }
    });
  }
}

test.each(FLOATS)("SGD on %s", (dtype) => {
  for (const [momentum, weightDecay] of [
    [0, 0],
    [0.9, 0],
    [0, 0.01],
    [0.9, 0.01],
  ]) {
    expectOneAnswer(
      dtype,
      momentum ? 1 : 0,
      (kernels, [p, v], g, rows, width) =>
        kernels.sgdUpdate(p, g, rows, width, v, { learningRate: 0.1, momentum, weightDecay }),
      (g, p, v = 0) => p - 0.1 * (momentum * v + g + weightDecay * p),
    );
  }
});

test.each(FLOATS)("Adam on %s", (dtype) => {
  for (const weightDecay of [0, 0.01]) {
    expectOneAnswer(
      dtype,
      2,
      (kernels, [p, m, v], g, rows, width) =>
        kernels.adamUpdate(p, g, rows, width, m, v, { ...ADAM, weightDecay, step: 3 }),
      (g, p, m, v) => {
        const mean = (0.9 * m + 0.1 * g) / (1 - 0.9 ** 3);
        const variance = (0.999 * v + 0.001 * g * g) / (1 - 0.999 ** 3);
        return p - 0.1 * (mean / (Math.sqrt(variance) + 1e-8) + weightDecay * p);
      },
    );
  }
});

test.each([
  [false, -0.167006],
  [true, -0.1],
])("with storedRowsOnly %s, a row that the second gradient lacks ends at %d", (storedRowsOnly, second) => {
  for (const width of [1, 100]) {
    const [p, m, v] = [0, 1, 2].map(() => new Float64Array(2 * width));
    const ones = new Float64Array(2 * width).fill(1);
    simd.adamUpdate(p, ones, undefined, width, m, v, { ...ADAM, storedRowsOnly });
    simd.adamUpdate(p, ones.subarray(width), Int32Array.of(0), width, m, v, {
      ...ADAM,
      storedRowsOnly,
      step: 2,
    });
    expectValues([p[0], p.at(-1)], [-0.2, second], "parameters", 1e-5);
  }
});

test.each(FLOATS)("Adam on the stored rows alone of %s is the dense step there", (dtype) => {
  for (const [length, width] of SIZES) {
    const { rows, values, dense } = gradientOf(dtype, length, width);
    const start = [0, 1, 2].map(() => sample(dtype, dense.length).map(Math.abs));
    const [p, m, v] = start.map((x) => x.slice());
    plain.adamUpdate(p, dense, undefined, width, m, v, ADAM);
    const stored = new Set(rows);
    const expected = [p, m, v].map((x, k) =>
      x.map((y, i) => (stored.has(Math.floor(i / width)) ? y : start[k][i])),
    );
    inEveryHeap((kernels, place) => {
      const arrays = start.map(place);
      const settings = { ...ADAM, storedRowsOnly: true };
      kernels.adamUpdate(arrays[0], place(values), place(rows), width, arrays[1], arrays[2], settings);
      for (const [k, x] of arrays.entries()) expectValues(x, expected[k], `${length} rows of ${width}`);
    });
  }
});

test("moments decay to zero, and do not stick at subnormal numbers", () => {
  for (const kernels of [simd, plain]) {
    const [p, m, v, velocity] = [0, 1, 2, 3].map(() => new Float32Array(64).fill(1));
    for (let step = 1; step <= 1200; step++) {
      kernels.adamUpdate(p, new Float32Array(0), new Int32Array(0), 8, m, v, { ...ADAM, beta2: 0.9, step });
      kernels.sgdUpdate(p, new Float32Array(64), undefined, 8, velocity, {
        learningRate: 1,
        momentum: 0.9,
        weightDecay: 0,
      });
    }
    expect([m[0], v[0], velocity[0]]).toEqual([0, 0, 0]);
  }
});
