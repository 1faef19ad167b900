import {
  batch,
  fromColumnMajor,
  identity,
  sarray,
  smatrix,
  svector,
  toColumnMajor,
} from "@structured-arrays/static";
import { expect, test } from "vitest";
import { expectError } from "../../../tests/support/errors";

const tall = smatrix([
  [1, 2],
  [3, 4],
  [5, 6],
]);

test("columns follow one another, and only padding lengthens them", () => {
  expect(toColumnMajor(tall)).toEqual(Float64Array.of(1, 3, 5, 2, 4, 6));
  expect(toColumnMajor(tall, { pad: true, dtype: "float32" })).toEqual(
    Float32Array.of(1, 3, 5, 0, 2, 4, 6, 0),
  );
  expect([2, 3, 4].map((n) => toColumnMajor(identity(n)).length)).toEqual([4, 9, 16]);
  expect([2, 3, 4].map((n) => toColumnMajor(identity(n), { pad: true }).length)).toEqual([4, 12, 16]);
  expect([...toColumnMajor(svector([1, 2, 3]), { pad: true })]).toEqual([1, 2, 3, 0]);
});

test("fromColumnMajor undoes either form", () => {
  for (const pad of [false, true])
    expect(fromColumnMajor(toColumnMajor(tall, { pad }), [3, 2])).toEqual(tall);
  expect(fromColumnMajor(new Float32Array(4), [2, 2]).dtype).toBe("float32");
  expectError(() => fromColumnMajor([1, 2, 3], [2, 2]), "shape");
  expectError(() => toColumnMajor(sarray([1], [1, 1, 1])), "shape");
});

test("a batch converts item by item, in place too", () => {
  const data = Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8);
  expect(toColumnMajor(batch(data, [2, 2]), { out: data })).toBe(data);
  expect([...data]).toEqual([1, 3, 2, 4, 5, 7, 6, 8]);
  expectError(() => toColumnMajor(tall, { out: data }), "shape");
  expectError(() => toColumnMajor(tall, { out: [0, 0, 0, 0, 0, 0] }), "dtype");
});
