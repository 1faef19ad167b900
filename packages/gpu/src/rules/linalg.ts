// Linear algebra of small square matrices, and the primitives that its derivatives use.
import { type AnyArray, type Call, type Shape, showList } from "@structured-arrays/core/protocol";
import { add, mul, select } from "@structured-arrays/core/scalar";
import type { OnDevice } from "../arrays/base";
import { storedOf } from "../arrays/forms";
import type { Stored } from "../arrays/stored";
import { sendValues } from "../arrays/transfer";
import { elementwise, filled } from "../kernels/elementwise";
import { formula } from "../kernels/formula";
import { prepare } from "../kernels/product";
import { forSmallMatrices, LARGEST_ORDER } from "../kernels/small-matrices";
import type { Runtime } from "../runtime/runtime";
import { project } from "./project";
import type { DeviceRule } from "./rule";
import { triangle } from "./square";

function smallSquares(gpu: Runtime, x: AnyArray): Stored {
  const [m, n] = x.shape.slice(-2);
  if (m !== n || n > LARGEST_ORDER) {
    const limit = `square matrices of up to ${LARGEST_ORDER} rows`;
    gpu.refuse("device", `takes ${limit} on a GPU, got ${showList(x.shape)}; download it first`);
  }
  return storedOf(gpu, x, "float32");
}

/** One matrix with the last two axes of `shape`. */
function tabulate(gpu: Runtime, shape: Shape, element: (i: number, j: number) => number): Stored {
  const [m, n] = shape.slice(-2);
  const values = Float32Array.from({ length: m * n }, (_, p) => element(Math.floor(p / n), p % n));
  return sendValues(gpu, "float32", [m, n], values);
}

export const det: DeviceRule<"det"> = (gpu, [x], { shape }) =>
  forSmallMatrices("det", shape, smallSquares(gpu, x));

export const inv: DeviceRule<"inv"> = (gpu, [x], { shape }) => {
  const inverse = forSmallMatrices("inv", shape, smallSquares(gpu, x));
  if (x.kind === "upper" || x.kind === "lower") return triangle(gpu, inverse, x.kind);
  return x.kind === "diagonal" || x.kind === "symmetric" ? (project(gpu, x)(inverse) as OnDevice) : inverse;
};

export const solve: DeviceRule<"solve"> = (gpu, [a, b], { shape }) => {
  const isVector = b.shape.length === 1;
  const batch = shape.slice(0, isVector ? -1 : -2);
  const matrices = smallSquares(gpu, a);
  const sides = storedOf(gpu, b, "float32").reshaped(isVector ? [...b.shape, 1] : b.shape);
  const [left, right] = [matrices, sides].map((x) => prepare(x, batch, "float32") as Stored);
  return forSmallMatrices("solve", shape, left, right);
};

export function cholesky(gpu: Runtime, [x]: [AnyArray], { shape }: Call): OnDevice {
  const factor = forSmallMatrices("cholesky", shape, smallSquares(gpu, x));
  if (x.kind === "diagonal") return project(gpu, x)(factor) as OnDevice;
  return shape.length === 2 ? triangle(gpu, factor, "lower") : factor;
}

const WEIGHED = /* @__PURE__ */ formula((x, weight) => select(weight, mul(x, weight), 0));

function weighed(x: Stored, weight: (i: number, j: number) => number): Stored {
  return elementwise(x.gpu, WEIGHED, [x, tabulate(x.gpu, x.shape, weight)], x.shape, "float32");
}

export function weighTriangles(gpu: Runtime, [x, weights]: [AnyArray, readonly number[]]): Stored {
  return weighed(storedOf(gpu, x), (i, j) => weights[Math.sign(j - i) + 1]);
}

/** A determinant is linear in each row, so its derivative along a matrix takes one row from there at a time. */
function cofactorsAlong(
  a: Stored,
  [direction, ...others]: readonly Stored[],
  taken: readonly number[],
): Stored {
  const { gpu, shape } = a;
  if (!direction)
    return weighed(forSmallMatrices("minors", shape, a), (i, j) => (taken.includes(i) ? 0 : (-1) ** (i + j)));
  let total = filled(gpu, 0, shape, "float32");
  for (let row = 0; row < shape[shape.length - 1]; row++) {
    if (taken.includes(row)) continue;
    const isRow = tabulate(gpu, shape, (i) => +(i === row));
    const mixed = elementwise(gpu, select, [isRow, direction, a], shape, "float32");
    total = elementwise(gpu, add, [total, cofactorsAlong(mixed, others, [...taken, row])], shape, "float32");
  }
  return total;
}

export function cofactors(gpu: Runtime, [matrices]: [AnyArray[]]): Stored {
  const [a, ...directions] = matrices.map((x) => smallSquares(gpu, x));
  return cofactorsAlong(a, directions, []);
}
