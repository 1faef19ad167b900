import { type AnyArray, checkIndex } from "@structured-arrays/core/protocol";
import { entriesOn, hasStructuralZeros, stridedOf } from "../arrays/forms";
import { type Patterned, patterned } from "../arrays/patterned";
import { Flipped, type Stored, stridesOf } from "../arrays/stored";
import { copy, copyWindow } from "../kernels/elementwise";
import type { Runtime } from "../runtime/runtime";
import type { DeviceRule } from "./rule";
import { sample } from "./sample";

function diagonalPositions(length: number, columns: number): Float64Array {
  return Float64Array.from({ length }, (_, i) => i * (columns + 1));
}

export const get: DeviceRule<"get"> = (gpu, [x, index]) => {
  if (hasStructuralZeros(x))
    return sample(gpu, x, Float64Array.of(checkIndex("get", index, x.shape))).reshaped([]);
  const source = stridedOf(gpu, x);
  const offset = stridesOf(source).reduce((total, stride, axis) => total + stride * index[axis], 0);
  return copyWindow({ source, strides: [], offset }, []);
};

export function diagonalOf(gpu: Runtime, x: AnyArray): Stored {
  const length = Math.min(...x.shape);
  if (x instanceof Flipped) return diagonalOf(gpu, x.parent);
  gpu.checkLength(length);
  if (hasStructuralZeros(x)) return sample(gpu, x, diagonalPositions(length, x.shape[1]));
  return copyWindow({ source: stridedOf(gpu, x), strides: [x.shape[1] + 1], offset: 0 }, [length]);
}

export const diagonal: DeviceRule<"diagonal"> = (gpu, [v], { shape }) => {
  const [n] = shape;
  if (!hasStructuralZeros(v)) {
    const values = copy(stridedOf(gpu, v));
    return patterned("diagonal", shape, diagonalPositions(n, n), values);
  }
  const { pattern, values } = entriesOn(gpu, v);
  return patterned(
    "diagonal",
    shape,
    pattern.keys.map((key) => key * (n + 1)),
    copy(values),
  );
};

export function triangle(gpu: Runtime, x: AnyArray, kind: "upper" | "lower"): Patterned {
  const [n] = x.shape;
  gpu.checkLength((n * (n + 1)) / 2);
  const positions = new Float64Array((n * (n + 1)) / 2);
  for (let row = 0, entry = 0; row < n; row++) {
    const end = kind === "upper" ? n : row + 1;
    for (let column = kind === "upper" ? row : 0; column < end; column++)
      positions[entry++] = row * n + column;
  }
  return patterned(kind, x.shape, positions, sample(gpu, x, positions));
}

export const symmetric: DeviceRule<"symmetric"> = (gpu, [x], { verb, shape }) => {
  const [n] = shape;
  gpu.checkLength(n * n);
  const mirrored = Float64Array.from({ length: n * n }, (_, i) =>
    Math.min(i, (i % n) * n + Math.floor(i / n)),
  );
  return sample(gpu, x, mirrored).reshaped(shape, verb);
};
