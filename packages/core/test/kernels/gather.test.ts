import { expect, test } from "vitest";
import { newStorage } from "../../src/protocol";
import { DTYPES, expectValues, indicesBelow, inEveryHeap, plain, sample, simd, tabulate } from "./support";

// biome-ignore format: [outer, length, inner, indices]
const SIZES = [[1, 5, 3, 0], [1, 5, 0, 4], [4, 50, 1, 30], [3, 4, 7, 20], [1, 90, 4, 2000], [1, 3, 21, 300], [1, 200, 64, 130], [1, 4, 4100, 5], [2, 9000, 61, 70]];

test.each(DTYPES)("gather on %s", (dtype) => {
  for (const [outer, length, inner, count] of SIZES) {
    const x = sample(dtype, outer * length * inner, true);
    const indices = indicesBelow(length, count, true);
    const expected = tabulate(dtype, outer * count * inner, (i) => {
      const row = Math.floor(i / inner);
      const index = indices[row % count];
      return index < 0 ? 0 : x[(Math.floor(row / count) * length + index) * inner + (i % inner)];
    });
    inEveryHeap((kernels, place) => {
      const [table, out] = [place(x), place(expected).fill(1)];
      kernels.gather(out, table, place(indices), outer, length, inner);
      expectValues(out, expected, `rows of ${inner}`);
    });
  }
});

test.each(["float32", "float64", "int32"])("scatterAdd on %s is an axpy for each index", (dtype) => {
  const scale = dtype === "int32" ? 123456789 : -0.3;
  for (const [outer, length, inner, count] of SIZES) {
    const [start, x] = [sample(dtype, outer * length * inner), sample(dtype, outer * count * inner)];
    const indices = indicesBelow(length, count, true);
    const expected = start.slice();
    const slice = (of, row) => of.subarray(row * inner, (row + 1) * inner);
    for (let row = 0; row < outer * count; row++) {
      const index = indices[row % count];
      if (index >= 0)
        plain.axpy(slice(expected, Math.floor(row / count) * length + index), slice(x, row), scale);
    }
    inEveryHeap((kernels, place) => {
      const dst = place(start);
      kernels.scatterAdd(dst, place(x), place(indices), outer, length, inner, scale);
      expectValues(dst, expected, `rows of ${inner}`);
    });
  }
});

test.each(["float32", "float64", "int32"])("sumRows on %s adds repeats in order", (dtype) => {
  for (const [limit, width, count] of [
    [5, 3, 0],
    [5, 3, 1],
    [5, 0, 9],
    [7, 1, 64],
    [300, 20, 255],
    [2 ** 31, 5, 500],
  ]) {
    const x = sample(dtype, count * width);
    const indices = indicesBelow(limit, count, true);
    const distinct = [...new Set(indices)].filter((index) => index >= 0);
    const expected = newStorage("test", dtype, distinct.length * width);
    plain.scatterAdd(
      expected,
      x,
      indices.map((index) => distinct.indexOf(index)),
      1,
      distinct.length,
      width,
      1,
    );
    inEveryHeap((kernels, place) => {
      const { rows, values } = kernels.sumRows(place(x), indices, width, (length) =>
        place(sample(dtype, length)),
      );
      expect([...rows]).toEqual(distinct);
      expectValues(values, expected, `rows of ${width}`);
    });
  }
});

test("a copy with no WebAssembly of its own gathers through the table's heap", () => {
  const [table] = simd.residentStorage("test", "float32", [64_000]);
  table.set(sample("float32", table.length));
  const heap = table.buffer[Symbol.for("structured-arrays.heap.2")];
  const { gather } = heap;
  const answers = [];
  heap.gather = (...args) => answers[answers.push(gather(...args)) - 1];
  const out = new Float32Array(6400);
  plain.gather(out, table, new Int32Array(100).fill(999), 1, 1000, 64);
  expect(answers).toEqual([true]);
  expectValues(out.subarray(-64), table.subarray(-64), "the last row");
});
