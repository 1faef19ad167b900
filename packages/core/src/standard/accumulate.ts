import { axpy, scatterAdd } from "../kernels";
import {
  type DType,
  dtypeOfStorage,
  entriesOf,
  makeDense,
  makeTransposed,
  type StandardArray,
  type Storage,
  sizeOf,
} from "../protocol";
import { convert, elementsIn } from "./elements";
import { isSparse } from "./structure";

/** `dst += scale·x`, at the cost of the entries that `x` stores. They share no memory, unless element for element. */
export function addEntries(verb: string, dst: Storage, x: StandardArray, scale: number): void {
  const dtype = dtypeOfStorage(dst) as DType;
  if (!isSparse(x)) axpy(dst, elementsIn(verb, x, dtype), scale);
  else if (x.kind === "rowSparse") {
    scatterAdd(
      dst,
      convert(verb, x.values, x.dtype, dtype),
      x.rows,
      1,
      x.shape[0],
      sizeOf(x.shape, 1),
      scale,
    );
  } else if (x.kind === "transposed") {
    const { rows, values, shape } = x.parent;
    const columns = elementsIn(
      verb,
      makeTransposed(makeDense(x.dtype, [rows.length, shape[1]], values)),
      dtype,
    );
    scatterAdd(dst, columns, rows, shape[1], shape[0], 1, scale);
  } else {
    const entries = entriesOf(verb, x);
    const { positions } = entries;
    const values = convert(verb, entries.values, x.dtype, dtype);
    if (dtype === "int32")
      for (let i = 0; i < values.length; i++) dst[positions[i]] += Math.imul(scale, values[i]);
    else for (let i = 0; i < values.length; i++) dst[positions[i]] += scale * values[i];
  }
}
