import { inspect } from "node:util";
import * as core from "@structured-arrays/core";
import { expect, test } from "vitest";

test("shows kind, dtype and shape, and tells stored zeros from structural ones", () => {
  const x = core.upper(
    [
      [1.5, 0],
      [7, -20],
    ],
    { dtype: "float32" },
  );
  expect(core.format(x)).toBe("upper float32 [2, 2]\n 1.5    0\n   ⋅  -20");
  expect(inspect(x)).toBe(core.format(x));
  expect(core.format(structuredClone(x))).toBe(core.format(x));
});

test("prints every rank", () => {
  expect(core.format(core.dense(Float32Array.of(0.1), []))).toBe("dense float32 []\n 0.1");
  expect(core.format(core.dense([], [2, 0]))).toBe("dense float64 [2, 0]");
  expect(core.format(core.dense([1, 2, 3, 4], [2, 1, 2]))).toBe("dense float64 [2, 1, 2]\n 1  2\n\n 3  4");
});

test("shows only the ends of long axes", () => {
  const lines = core
    .format(core.sparse({ shape: [1e7, 1e8], rows: [1e7 - 1], cols: [1e8 - 1], values: [5] }))
    .split("\n");
  expect(lines).toHaveLength(10);
  expect(lines.at(-1)).toBe(" ⋅  ⋅  ⋅  ⋅  …  ⋅  ⋅  ⋅  5");
});
