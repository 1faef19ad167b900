import type { DenseData, FillFields } from "@structured-arrays/core/protocol";

/** `dst += scale·x` without checks, and without making `x` dense. */
export function addFill<D extends DenseData>(dst: D, x: FillFields, scale: number): D {
  const { data } = dst;
  const term = scaled(x.value, scale, data);
  if (x.kind !== "zeros") for (let i = 0; i < data.length; i++) data[i] += term;
  return dst;
}

/** What is added to an element of `data`. A product of two 32-bit integers may not fit a double, so it wraps first. */
export function scaled(value: number, scale: number, data: DenseData["data"]): number {
  return data[Symbol.toStringTag] === "Int32Array" ? Math.imul(value, scale) : value * scale;
}
