import { type AnyArray, type Call, isFloat } from "@structured-arrays/core/protocol";
import { storedOf } from "../arrays/forms";
import { type Stored, stridesOf } from "../arrays/stored";
import { copyWindow } from "../kernels/elementwise";
import { search, sortedOrder, sortedValues } from "../kernels/sort";
import type { Runtime } from "../runtime/runtime";

type SortArgs = [x: AnyArray, axis: number, descending: boolean];

export function sort(gpu: Runtime, [x, axis, descending]: SortArgs): Stored {
  return sortedValues(storedOf(gpu, x), axis, descending);
}

/** The result may hold only the first indices of each order, as for `topK`. */
export function argsort(gpu: Runtime, [x, axis, descending]: SortArgs, { shape }: Call): Stored {
  const order = sortedOrder(storedOf(gpu, x), axis, descending);
  if (shape[axis] === x.shape[axis]) return order;
  return copyWindow({ source: order, strides: stridesOf(order), offset: 0 }, shape);
}

/** Two arrays in the dtype in which they are compared. */
function comparable(gpu: Runtime, ...xs: AnyArray[]): Stored[] {
  const dtype = xs.some((x) => isFloat(x.dtype)) ? "float32" : "int32";
  return xs.map((x) => storedOf(gpu, x, dtype));
}

export function searchsorted(
  gpu: Runtime,
  [given, wanted, takesEqual]: [AnyArray, AnyArray, boolean],
): Stored {
  const [sorted, values] = comparable(gpu, given, wanted);
  return search(sorted, values, takesEqual ? "right" : "left");
}

export function isin(gpu: Runtime, [given, among]: [AnyArray, AnyArray]): Stored {
  const [x, values] = comparable(gpu, given, among);
  return search(sortedValues(values.reshaped([values.size]), 0, false), x, "member");
}
