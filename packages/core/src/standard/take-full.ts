import { allocate, gather } from "../kernels";
import { type Dense, makeDense, makeTransposed, type StandardArray, sizeOf } from "../protocol";
import { elementsIn } from "./elements";
import { aroundAxis } from "./positions";

/** The slices at `indices` of an array that is not sparse, without reading the others. */
export function takeFull(verb: string, x: StandardArray, indices: Int32Array, axis: number): Dense {
  const shape = x.shape.with(axis, indices.length);
  if (x.kind === "transposed") {
    const part = makeTransposed(takeFull(verb, x.parent, indices, 1 - axis));
    return makeDense(x.dtype, shape, elementsIn(verb, part, x.dtype));
  }
  const data = allocate(verb, x.dtype, sizeOf(shape));
  gather(data, elementsIn(verb, x, x.dtype), indices, ...aroundAxis(x.shape, axis));
  return makeDense(x.dtype, shape, data);
}
