// A matrix that repeats one value has rank 1, so its factors cost only the writing of them.
import {
  type AnyArray,
  type Call,
  type Dense,
  type FillFields,
  type Layout,
  makeDense,
  sizeOf,
} from "../protocol";

/** A smaller matrix gains nothing, and keeps the very factors of its dense twin. */
const MIN_SIDE = 16;

/** The value of a large matrix that is a fill, unless that is 0 or not finite. */
export function constantOf(x: AnyArray): number | undefined {
  if ((x.kind !== "fill" && x.kind !== "ones") || x.shape.length !== 2 || Math.min(...x.shape) < MIN_SIDE)
    return undefined;
  const { value } = x as FillFields;
  return value !== 0 && Number.isFinite(value) ? value : undefined;
}

/** The vectors and matrices that a call gives, each from a function of the row and the column. */
export function tabulate(call: Call, ...elements: ((i: number, j: number) => number)[]): Dense[] {
  return (call.layouts ?? [call]).map(({ shape, dtype }: Layout, result) => {
    const data = call.allocate(call.verb, dtype, sizeOf(shape));
    const [rows, columns = 1] = shape;
    for (let i = 0, p = 0; i < rows; i++)
      for (let j = 0; j < columns; j++) data[p++] = elements[result](i, j);
    return makeDense(dtype, shape, data);
  });
}

/** The elements of an orthogonal matrix whose first column is constant, with this sign. */
export function constantBasis(order: number, sign = 1): (i: number, j: number) => number {
  const unit = 1 / Math.sqrt(order);
  return (i, j) => (j === 0 ? sign * unit : i === 0 ? -unit : +(i === j) - (unit * unit) / (1 + unit));
}
