// The libraries whose arrays may lie in another order.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { astype, dense, diagonal, rowSparse, toArray, transpose } from "@structured-arrays/core";
import { fromNdarray, fromNpy, toNdarray, toNpy } from "@structured-arrays/core/interop";
import fc from "fast-check";
import ndarray from "ndarray";
import { dump, parse } from "npyjs";
import { describe, expect, test } from "vitest";
import { pythonTest } from "../io/python-runner";
import { expectError } from "../support/errors";

/** The nested values of an ndarray, by its own `get`. */
function nested(a, index = []) {
  if (index.length === a.dimension) return Number(a.get(...index));
  return Array.from({ length: a.shape[index.length] }, (_, i) => nested(a, [...index, i]));
}

describe("ndarray", () => {
  const counting = (length: number) => Array.from({ length }, (_, i) => i);

  test("any chain of views over any store reads as ndarray reads it", () => {
    const store = fc.constantFrom(
      (values) => Float32Array.from(values),
      (values) => Uint8ClampedArray.from(values),
      (values) => BigInt64Array.from(values, BigInt),
      (values) => Buffer.from(values),
      (values) => values,
      (values) => ({ length: values.length, get: (i) => values[i] }),
    );
    const axis = fc.record({
      length: fc.integer({ min: 1, max: 4 }),
      lo: fc.nat(1),
      step: fc.constantFrom(1, 1, -1, 2, -2),
      rank: fc.nat(3),
    });
    fc.assert(
      fc.property(store, fc.array(axis, { minLength: 1, maxLength: 4 }), fc.boolean(), (make, axes, pick) => {
        const each = (key) => axes.map((settings) => settings[key]);
        const view = ndarray(make(counting(256)), each("length"))
          .lo(...each("lo"))
          .step(...each("step"))
          .transpose(...counting(axes.length).sort((a, b) => axes[a].rank - axes[b].rank));
        const a = pick && view.size ? view.pick(0) : view;
        expect(toArray(fromNdarray(a))).toEqual(nested(a));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("contiguous rows and transposes share memory", () => {
    const a = ndarray(Float64Array.from(counting(12)), [4, 3]);
    const rows = fromNdarray(a.lo(1, 0).hi(2, 3));
    const columns = fromNdarray(a.lo(1, 0).transpose(1, 0));
    a.set(1, 1, 99);
    expect([rows.kind, toArray(rows)[0][1], columns.kind, toArray(columns)[1][0]]).toEqual([
      "dense",
      99,
      "transposed",
      99,
    ]);
  });

  test("bytes are numbers, and a stride of 0 repeats", () => {
    const x = fromNdarray(ndarray(Uint8Array.of(1, 0), [2, 2], [0, 1]));
    expect([x.dtype, toArray(x)]).toEqual([
      "int32",
      [
        [1, 0],
        [1, 0],
      ],
    ]);
    expect(fromNdarray(ndarray(Uint8Array.of(255)), { dtype: "float32" }).data).toEqual(Float32Array.of(255));
  });

  test("only values in view must fit", () => {
    const a = ndarray(Uint32Array.of(1, 2 ** 32 - 1, 2));
    expect(toArray(fromNdarray(a.step(2)))).toEqual([1, 2]);
    expectError(() => fromNdarray(a), "dtype", "4294967295 does not fit int32");
    expectError(() => fromNdarray(ndarray(["1"])), "dtype", "expected a number");
  });

  test("a view past its data or past the limit is refused", () => {
    expectError(() => fromNdarray(ndarray(new Float32Array(3), [2, 2])), "bounds", "inside 3 values");
    expectError(() => fromNdarray(ndarray(new Float32Array(3), [2], [-1], 0)), "bounds", "stride [-1]");
    expectError(() => fromNdarray(ndarray(new Float32Array(1), [1e6, 1e6], [0, 0])), "limit", "cannot store");
  });

  test("toNdarray shares a dense array and its transpose, and expands the rest", () => {
    const x = dense(counting(6), [2, 3]);
    const rows = rowSparse({ shape: [3, 2], rows: [1], values: [1, 2] });
    for (const y of [
      x,
      transpose(x),
      transpose(rows),
      diagonal([1, 2]),
      dense([5], []),
      dense(counting(8), [2, 2, 2]),
    ]) {
      expect(nested(toNdarray(y, ndarray))).toEqual(toArray(y));
    }
    expect(toNdarray(x, ndarray).data).toBe(x.data);
    expect(toNdarray(transpose(x), ndarray).data).toBe(x.data);
  });
});

describe("npyjs", () => {
  test.each(["float32", "float64", "int32", "bool"])("%s goes both ways", (dtype) => {
    for (const x of [
      dense([
        [1, 0, 1],
        [0, 0, 1],
      ]),
      dense([1], []),
      dense([], [0, 2]),
    ]) {
      expect(fromNpy(parse(toNpy(astype(x, dtype), dump)))).toStrictEqual(astype(x, dtype));
    }
  });

  test("floats view the file", () => {
    const file = toNpy(dense([1, 2]), dump);
    expect(fromNpy(parse(file)).data.buffer).toBe(file);
  });

  test("refuses complex numbers, text, a truncated file and a promise", () => {
    expectError(() => fromNpy(parse(dump([1, 2], [1], { dtype: "c8" }))), "dtype", "c8");
    expectError(() => fromNpy(parse(dump(["a"], [1]))), "dtype", "U1");
    expectError(() => fromNpy(parse(toNpy(dense([1, 2]), dump).slice(0, -8))), "format", "holds 1 values");
    expectError(() => fromNpy(Promise.resolve()), "dtype", "await");
  });

  pythonTest(
    "NumPy's files are read in either order and every real dtype, and it reads ours",
    (python, folder) => {
      const dtypes = {
        b1: "bool",
        u1: "int32",
        i2: "int32",
        u4: "int32",
        i8: "int32",
        f2: "float32",
        f4: "float32",
        f8: "float64",
      };
      writeFileSync(
        join(folder, "ours.npy"),
        new Uint8Array(
          toNpy(
            astype(
              transpose(
                dense([
                  [1, 0],
                  [1, 1],
                ]),
              ),
              "bool",
            ),
            dump,
          ),
        ),
      );
      const printed = python(
        "-c",
        `
import numpy as np
for dtype in ${JSON.stringify(Object.keys(dtypes))}:
    for order in "CF":
        for shape in [(3, 4), (2, 3, 2)]:
            np.save(f"{dtype}{order}{len(shape)}", (np.arange(12) % 5).reshape(shape).astype(dtype, order=order))
ours = np.load("ours.npy")
print(ours.dtype, ours.tolist())`,
      );
      expect(printed.trim()).toBe("bool [[True, True], [False, True]]");
      const values = Array.from({ length: 12 }, (_, i) => i % 5);
      for (const [descriptor, dtype] of Object.entries(dtypes)) {
        for (const [name, shape, kind] of [
          ["C2", [3, 4], "dense"],
          ["F2", [3, 4], "transposed"],
          ["C3", [2, 3, 2], "dense"],
          ["F3", [2, 3, 2], "dense"],
        ]) {
          const { buffer } = new Uint8Array(readFileSync(join(folder, `${descriptor}${name}.npy`)));
          const x = fromNpy(parse(buffer, { convertFloat16: shape.length === 2 }));
          expect([x.kind, x.dtype, toArray(x)]).toEqual([
            kind,
            dtype,
            toArray(astype(dense(values, shape), dtype)),
          ]);
        }
      }
    },
  );
});
