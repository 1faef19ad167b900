import {
  type AnyArray,
  astype,
  banded,
  dense,
  diagonal,
  lower,
  rand,
  rowSparse,
  sparse,
  symmetric,
  toDense,
  transpose,
  upper,
} from "@structured-arrays/core";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { oneHot } from "@structured-arrays/onehot";
import { expect } from "vitest";
import { device } from "./adapter";

let seed = 0;

/** Seeded float32 values from `low` to `high`. */
export function floats(shape: number[], low = -1, high = 1) {
  const { data } = rand(shape, { seed: ++seed });
  return dense(
    Float32Array.from(data, (value) => low + value * (high - low)),
    shape,
  );
}

export function integers(shape: number[], low = -9, high = 10) {
  return dense(
    Int32Array.from(floats(shape, low, high).data, (value) => Math.min(Math.floor(value), high - 1)),
    shape,
  );
}

export function indices(count: number, depth: number): Int32Array {
  return integers([count], 0, depth).data as Int32Array;
}

/** A matrix of every kind that can have this shape. */
export function matrices(m: number, n: number): Record<string, AnyArray> {
  const shape = [m, n];
  const someRows = (rows: number, width: number) => {
    const stored = [...new Set(indices(rows >> 1, rows))];
    return rowSparse({ shape: [rows, width], rows: stored, values: floats([stored.length * width]).data });
  };
  const count = (m * n) >> 1;
  return {
    dense: floats(shape),
    int32: integers(shape),
    transposed: transpose(floats([n, m])),
    sparse: sparse({ shape, rows: indices(count, m), cols: indices(count, n), values: floats([count]).data }),
    banded: banded([0.5, floats([Math.min(m, n)]), -2], [-2, 0, 1], shape),
    rowSparse: someRows(m, n),
    columnSparse: transpose(someRows(n, m)),
    fill: fill(1.5, shape),
    zeros: zeros(shape),
    ones: ones(shape),
    eye: eye(m, n),
    ...(count > 0 && {
      oneElement: oneElement(2.5, [m - 1, n >> 1], shape),
      oneHot: oneHot(indices(m, n).with(0, -1), n, { ignore: -1 }),
      oneHotColumns: oneHot(indices(n, m), m, { axis: 0 }),
    }),
    ...(m === n && {
      diagonal: diagonal(floats([m])),
      upper: upper(floats(shape)),
      lower: lower(floats(shape)),
      symmetric: symmetric(floats(shape)),
    }),
  };
}

/** Equal shapes, and values within `tolerance` of the largest; non-finite ones must match. */
export function expectClose(
  got: AnyArray | number,
  wanted: AnyArray | number,
  label = "",
  tolerance = 1e-5,
): void {
  const [x, y] = [toDense(got), toDense(wanted)];
  expect(x.shape, label).toEqual(y.shape);
  let scale = 1;
  for (const value of y.data) if (Number.isFinite(value)) scale = Math.max(scale, Math.abs(value));
  const bad = y.data.findIndex((value, i) =>
    Number.isFinite(value)
      ? !(Math.abs(x.data[i] - value) <= tolerance * scale)
      : !Object.is(x.data[i], value),
  );
  if (bad >= 0) expect.fail(`${label}: element ${bad} is ${x.data[bad]}, not ${y.data[bad]}`);
}

// biome-ignore lint/suspicious/noExplicitAny: the verbs are overloaded, and a test passes any of them
type Operation = (...xs: any[]) => AnyArray | number;

/** Runs `f` on the CPU and on the device, checks that they agree and that nothing leaks, and gives the download. */
export async function expectTwin(f: Operation, operands: AnyArray[], label = `${f}`, tolerance?: number) {
  const wanted = f(...operands);
  const before = device.liveBuffers;
  const result = device.scope(() => f(...operands.map((x) => device.upload(x)))) as AnyArray;
  expect(result.device, label).toBe(device);
  const got = await device.download(result);
  device.free(result);
  expect(device.liveBuffers, label).toBeLessThanOrEqual(before);
  expectClose(got, wanted, label, tolerance);
  if (typeof wanted !== "number")
    expect(got.dtype, label).toBe(wanted.dtype === "float64" ? "float32" : wanted.dtype);
  return got;
}

export function bools(shape: number[]) {
  return astype(integers(shape, 0, 2), "bool");
}

export function failure(code: string, text = "") {
  return expect.objectContaining({ code, message: expect.stringContaining(text) });
}
