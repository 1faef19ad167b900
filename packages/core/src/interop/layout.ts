// Between other libraries' layouts and ours.
import { operandWithOrigin } from "../dispatch/operand";
import { elementsOf } from "../protocol/convert";
import { checkStorable, type DType } from "../protocol/dtype";
import { fail, showList } from "../protocol/errors";
import type { AnyArray, Dense, DenseData, Transposed } from "../protocol/kinds";
import { checkShape, type Shape, sameShape, sizeOf } from "../protocol/shape";
import { makeDense, makeTransposed } from "../protocol/standard";
import { defaultDType, type Elements, toStorage, typedArrayName } from "./elements";

/** Element `[i, j, …]` is `data[offset + i·stride[0] + j·stride[1] + …]`. */
export interface Strided {
  readonly data: Elements;
  readonly shape: Shape;
  readonly stride: readonly number[];
  readonly offset: number;
}

/** One of our arrays, checked. */
export function exportedArray(verb: string, x: AnyArray | DenseData): AnyArray {
  return operandWithOrigin(verb, x as AnyArray);
}

/** Every element of one of our arrays, which may share its memory. */
export function exportedElements(verb: string, x: AnyArray | DenseData): Dense {
  return elementsOf(verb, exportedArray(verb, x));
}

/** A dense array over row-major elements, which are copied only to change their type. */
export function fromRowMajor(verb: string, data: Elements, shape: Shape, dtype = defaultDType(data)): Dense {
  const checked = checkShape(verb, shape);
  if (data.length !== sizeOf(checked))
    fail("shape", verb, `${data.length} values do not fill ${showList(shape)}`);
  return makeDense(dtype, checked, toStorage(verb, data, dtype));
}

/** The strides with which the first axis varies fastest. */
export function columnMajorStride(shape: Shape): number[] {
  return shape.map((_, axis) => sizeOf(shape, 0, axis));
}

/** A view of row-major data, a `transposed` view of a column-major matrix, or else a dense copy. */
export function fromStrided(verb: string, view: Strided, dtype?: DType): Dense | Transposed {
  const { data, shape, stride, offset } = checkStrided(verb, view);
  const size = sizeOf(shape);
  const hasStride = (expected: (axis: number) => number) =>
    size === 0 || shape.every((length, axis) => length === 1 || stride[axis] === expected(axis));
  if (typedArrayName(data)) {
    const contiguous = (data as Uint8Array).subarray(offset, offset + size);
    if (hasStride((axis) => sizeOf(shape, axis + 1))) return fromRowMajor(verb, contiguous, shape, dtype);
    if (shape.length === 2 && hasStride((axis) => sizeOf(shape, 0, axis))) {
      return makeTransposed(fromRowMajor(verb, contiguous, shape.toReversed(), dtype));
    }
  }
  return fromRowMajor(verb, gather(view), shape, dtype);
}

function checkStrided(verb: string, view: Strided): Strided {
  const { data, shape, stride, offset } = view;
  if (checkStorable(verb, sizeOf(checkShape(verb, shape))) === 0) return view;
  let first = offset;
  let last = offset;
  for (let axis = 0; axis < shape.length; axis++) {
    first += Math.min(stride[axis], 0) * (shape[axis] - 1);
    last += Math.max(stride[axis], 0) * (shape[axis] - 1);
  }
  if (![offset, ...stride].every(Number.isInteger) || !(first >= 0 && last < data.length)) {
    const layout = `${showList(shape)} with stride ${showList(stride)} and offset ${offset}`;
    fail("bounds", verb, `${layout} does not lie inside ${data.length} values`);
  }
  return view;
}

/** The view's elements, row-major and in the data's own type. Values outside the view are never looked at. */
function gather({ data, shape, stride, offset }: Strided): Elements {
  const Container = Reflect.get(globalThis, typedArrayName(data) ?? "Array");
  const gathered: unknown[] = new Container(sizeOf(shape));
  if (gathered.length === 0) return gathered;
  const last = shape.length - 1;
  const width = shape[last] ?? 1;
  const step = stride[last] ?? 0;
  const index = shape.map(() => 0);
  for (let to = 0, start = offset; to < gathered.length; ) {
    for (let from = start, end = to + width; to < end; from += step) gathered[to++] = data[from];
    for (let axis = last - 1; axis >= 0; axis--) {
      start += stride[axis];
      if (++index[axis] < shape[axis]) break;
      start -= stride[axis] * shape[axis];
      index[axis] = 0;
    }
  }
  return gathered;
}

/** A new list of the elements of a small vector or matrix, column by column. It must have one of the `shapes`. */
export function toColumnMajorList(verb: string, x: AnyArray | DenseData, shapes: readonly Shape[]): number[] {
  if (Array.isArray(x?.shape) && !shapes.some((shape) => sameShape(shape, x.shape))) {
    fail("shape", verb, `the shape is ${showList(x.shape)}; use ${shapes.map(showList).join(" or ")}`);
  }
  const { shape, data } = exportedElements(verb, x);
  const [rows, columns = 1] = shape;
  const values: number[] = [];
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) values.push(data[row * columns + column]);
  }
  return values;
}

/** Refuses an argument that is not the object that a conversion reads. */
export function expectSource(verb: string, isSource: unknown, expected: string): void {
  if (!isSource) fail("dtype", verb, `expected ${expected}`);
}
