import type { DType, HostArray, Shape } from "@structured-arrays/core/protocol";
import { indexAt, sizeOf } from "@structured-arrays/core/protocol";
import { eye, fill, oneElement, ones, zeros } from "@structured-arrays/fill";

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
