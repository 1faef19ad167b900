// Products of dense stacks on the host, read and written where the matrices lie.
import { type Stack, stackedProduct } from "../kernels/product/stacks";
import { type Dense, isFloat, isKind, makeDense, type Operand, type Shape, sizeOf } from "../protocol";
import { restride, steps, stridesOf } from "../standard/positions";
import type { Kernel } from "./fuse";
import type { Node } from "./graph";
import { storageFor } from "./operands";
import type { Multiplier, View } from "./views";

/** Smaller matrices are quicker copied together, and then multiplied many to a call. */
const MIN_ITEM_WORK = 2048;

const isPlain = (x: Operand | undefined): x is Dense => x !== undefined && isKind(x, "dense") && !x.family;

/** The matrices of a view, broadcast to these leading axes. */
function stackOf({ shape, offset, strides }: View, batch: Shape): Omit<Stack, "data"> {
  const missing = batch.length + 2 - shape.length;
  const spacing = stridesOf(shape.slice(0, -2), batch).map((own, axis) => own && strides[axis - missing]);
  const starts = restride(steps("jit", sizeOf(batch), 1), batch, spacing).map((start) => start + offset);
  const [down, across] = strides.slice(-2);
  return { starts, stride: across === 1 ? down : across, transposed: across !== 1 };
}

function suitsFolding({ operands: [a, b], results: [result] }: Node): boolean {
  if (a.shape.length < 2 || b.shape.length < 3) return false;
  const sides = [...a.shape.slice(-2), b.shape[b.shape.length - 1]];
  return (
    [a, b].every((x) => isPlain(x.example) && isFloat(x.dtype) && x.dtype === result.dtype) &&
    Math.min(...sides, sizeOf(result.shape)) > 1 &&
    sizeOf(sides) >= MIN_ITEM_WORK
  );
}

function productOfViews(a: View, b: View, out: View): Kernel | undefined {
  if (a.nodes.length + b.nodes.length + out.nodes.length === 0) return undefined;
  const { shape, dtype } = out.base;
  const [[m, n], k] = [out.shape.slice(-2), a.shape[a.shape.length - 1]];
  const [left, right, sums] = [a, b, out].map((view) => stackOf(view, out.shape.slice(0, -2)));
  return ([x, y], [lasts]) => {
    if (!isPlain(x) || !isPlain(y)) return undefined;
    const data = storageFor(dtype, sizeOf(shape), lasts);
    return stackedProduct({ ...sums, data }, { ...left, data: x.data }, { ...right, data: y.data }, m, n, k)
      ? [makeDense(dtype, shape, data)]
      : undefined;
  };
}

export const hostMultiplier: Multiplier = { isPlain, suits: suitsFolding, compile: productOfViews };
