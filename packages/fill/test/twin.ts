import {
  astype,
  dense,
  diagonal,
  rowSparse,
  sparse,
  toDense,
  transpose,
  upper,
} from "@structured-arrays/core";
import type { AnyArray, DType, HostArray, Operand, Shape } from "@structured-arrays/core/protocol";
import { indexAt, sizeOf } from "@structured-arrays/core/protocol";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";
import { expect } from "vitest";

export const DTYPES: DType[] = ["bool", "int32", "float32", "float64"];
export const HUGE = [1e7, 1e7];

/** Every kind of this package that has the shape. */
export function lazyArrays(shape: Shape, dtype: DType = "float64"): HostArray[] {
  const value = dtype === "bool" ? 1 : dtype === "int32" ? -3 : -2.5;
  const size = sizeOf(shape);
  const places = size ? [...new Set([0, size >> 1, size - 1])] : [];
  return [
    fill(value, shape, { dtype }),
    fill(0, shape, { dtype }),
    zeros(shape, { dtype }),
    ones(shape, { dtype }),
    ...places.map((place, i) =>
      oneElement(i === 1 ? Math.abs(value) : value, indexAt(place, shape), shape, { dtype }),
    ),
    ...(shape.length === 2 ? [eye(shape[0], shape[1], { dtype })] : []),
  ];
}

/** Standard kinds that have the shape. */
export function standardArrays(shape: Shape, dtype: DType = "float64"): HostArray[] {
  const count = (of: Shape) =>
    dense(
      Float64Array.from({ length: sizeOf(of) }, (_, i) => ((i * 5) % 7) - 2),
      of,
    );
  const all: HostArray[] = [count(shape)];
  const size = sizeOf(shape);
  if (size && shape.length) {
    all.push(
      sparse({ shape, indices: [indexAt(size >> 1, shape), indexAt(size - 1, shape)], values: [2, -4] }),
    );
    all.push(rowSparse({ shape, rows: [shape[0] - 1], values: count([1, ...shape.slice(1)]).data }));
  }
  if (shape.length === 2) all.push(transpose(count(shape.toReversed())));
  if (shape.length === 2 && shape[0] === shape[1]) all.push(diagonal(count([shape[0]])), upper(count(shape)));
  return all.map((x) => astype(x, dtype));
}

function outcome(op: (...xs: never[]) => Operand, xs: readonly Operand[]) {
  try {
    const result = op(...(xs as never[]));
    if (typeof result === "number") return { layout: "number", values: [result] };
    return { layout: `${result.dtype} [${result.shape}]`, values: [...toDense(result as HostArray).data] };
  } catch (error) {
    if (!(error as { code?: string }).code) throw error;
    return { layout: `error ${(error as { code: string }).code}`, values: [] };
  }
}

/** The operation gives the shape, dtype and values, or the error code, that it gives for dense operands. */
export function expectDenseTwin(op: (...xs: never[]) => Operand, ...xs: Operand[]): void {
  const got = outcome(op, xs);
  const want = outcome(
    op,
    xs.map((x) => (typeof x === "number" ? x : toDense(x as HostArray))),
  );
  const close = (value: number, i: number) => {
    const twin = want.values[i];
    return (
      value === twin ||
      Object.is(value, twin) ||
      Math.abs(value - twin) <= 2e-6 * Math.min(1 + Math.abs(twin), 1e5)
    );
  };
  if (got.layout === want.layout && got.values.every(close)) return;
  const names = xs.map((x) => (typeof x === "number" ? x : JSON.stringify(x as AnyArray)));
  expect(got, `${op.name || op} of ${names.join(" and ")}`).toEqual(want);
}

export function expectError(run: () => unknown, code: string, message = ""): void {
  expect(run).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
}
