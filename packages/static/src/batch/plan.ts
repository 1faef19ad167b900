import { type Shape, sameShape, sizeOf } from "@structured-arrays/core/protocol";
import { StaticArray } from "../array";
import { newData, writeTranspose } from "../data";
import { type Checked, itemShapeOf } from "../operand";
import { Kernel } from "./kernel";

/** A kernel with its operands and sizes. */
export interface Plan {
  readonly kernel: Kernel;
  readonly a: Checked;
  readonly b: Checked | undefined;
  readonly m: number;
  readonly k: number;
  readonly n: number;
}

function planProduct(a: Checked, b: Checked, left: Shape, right: Shape): Plan | undefined {
  if (left.length > 2 || right.length > 2) return undefined;
  const m = sizeOf(left, 0, left.length - 1);
  const k = right[0];
  const n = sizeOf(right, 1);
  if (b.kind === "static") return { kernel: Kernel.SharedProduct, a, b, m, k, n };
  if (n === 1 && a.kind === "static") {
    // One matrix times many points is the matrix of all the points times its transpose.
    const transposed = new StaticArray(
      a.dtype,
      [k, m],
      writeTranspose(newData("matmul", m * k), a.data, m, k),
    );
    return { kernel: Kernel.SharedProduct, a: b, b: transposed, m: 1, k, n: m };
  }
  return { kernel: Kernel.Product, a, b, m, k, n };
}

/** Whether repeating the values of `x` lines them up with the items of an elementwise result. */
function repeatsOver(x: Checked, item: Shape): boolean {
  const shape = itemShapeOf(x);
  return x.kind === "static"
    ? sameShape(shape, item.slice(item.length - shape.length))
    : sameShape(shape, item);
}

function planElementwise(kernel: Kernel, item: Shape, a: Checked, b: Checked): Plan | undefined {
  const m = sizeOf(item);
  const k = +(a.kind === "dense" && m > 1 && sizeOf(a.itemShape) === 1);
  const n = +(b.kind === "dense" && m > 1 && sizeOf(b.itemShape) === 1);
  return (k || repeatsOver(a, item)) && (n || repeatsOver(b, item)) ? { kernel, a, b, m, k, n } : undefined;
}

/** How to run a kernel for a result with items of this shape, or `undefined` where it does not apply. */
export function plan(kernel: Kernel, item: Shape, a: Checked, b: Checked): Plan | undefined {
  const left = itemShapeOf(a);
  const right = itemShapeOf(b);
  switch (kernel) {
    case Kernel.Product:
      return planProduct(a, b, left, right);
    case Kernel.Outer:
      return planProduct(a, b, [left[0], 1], [1, right[0]]);
    case Kernel.Transpose:
    case Kernel.Trace:
    case Kernel.Cholesky:
    case Kernel.Det:
    case Kernel.Inverse:
      return left.length === 2 ? { kernel, a, b: undefined, m: left[0], k: left[1], n: 0 } : undefined;
    case Kernel.Solve:
      return left[0] === left[1] ? { kernel, a, b, m: left[0], k: 0, n: sizeOf(right, 1) } : undefined;
    case Kernel.Cross:
      return left[0] === 3 ? { kernel, a, b, m: 3, k: 0, n: 0 } : undefined;
    case Kernel.Norm:
    case Kernel.Normalize:
      return { kernel, a, b: undefined, m: sizeOf(left), k: 0, n: 0 };
    case Kernel.Dot:
      return { kernel, a, b, m: sizeOf(left), k: 0, n: 0 };
    default:
      return planElementwise(kernel, item, a, b);
  }
}
