// Reading an array of any kind: as a standard kind, as its stored entries, whole, or one element at a time.
import { checkStorable, newStorage } from "./dtype";
import { fail } from "./errors";
import type { AnyArray, Dense, Offset, RowSparse, Sparse, StandardArray } from "./kinds";
import { type FamilyFields, type FillFields, fieldsToStandard } from "./layouts";
import { ascendingOrder } from "./order";
import type { PrintableArray } from "./print";
import { sizeOf } from "./shape";
import { makeDense, makeSparse } from "./standard";
import { rowSparseElement, sparseElement, squareElement, transposedElement } from "./stored";

/** Refuses to read an array that is traced or on a GPU. */
export function checkReadable(verb: string, x: AnyArray): void {
  if (x.tracer) fail("autodiff", verb, "cannot read a traced array; use core's verbs, or stopGradient");
  if (x.device) fail("device", verb, "cannot read a GPU array at once; use await device.download(x)");
}

/** The cheapest standard kind with the values of `x`, without any origin. It may share memory with `x`. */
export function toStandard(verb: string, x: AnyArray): StandardArray {
  if (x.kind === "dense") return x as Dense;
  checkReadable(verb, x);
  if (x.family) return x.family.standard(x, verb);
  switch (x.kind) {
    case "transposed":
    case "diagonal":
    case "upper":
    case "lower":
    case "symmetric":
    case "sparse":
    case "rowSparse":
      return x as StandardArray;
    case "offset":
      return toStandard(verb, (x as Offset).parent);
    default:
      return (
        fieldsToStandard(x as FamilyFields, verb) ??
        fail("dtype", verb, `an array of kind ${x.kind} has lost its family; restore it with revive`)
      );
  }
}

/** The stored entries of `x`, whatever its kind. They may share memory with `x`. */
export function entriesOf(verb: string, array: AnyArray): Sparse {
  const x = toStandard(verb, array);
  const { dtype, shape } = x;
  switch (x.kind) {
    case "sparse":
      return x;
    case "diagonal": {
      const { positions, values } = entriesOf(verb, x.values);
      const spread = new Float64Array(positions.length);
      for (let i = 0; i < spread.length; i++) spread[i] = positions[i] * (shape[0] + 1);
      return makeSparse(dtype, shape, spread, values);
    }
    case "transposed":
      return x.parent.kind === "dense"
        ? entriesOf(verb, elementsOf(verb, x))
        : rowEntries(verb, x.parent, true);
    case "rowSparse":
      return rowEntries(verb, x, false);
    case "upper":
    case "lower": {
      const n = shape[0];
      const positions = newStorage(verb, "float64", (n * (n + 1)) / 2);
      const values = newStorage(verb, dtype, positions.length);
      for (let row = 0, entry = 0; row < n; row++) {
        const end = row * n + (x.kind === "upper" ? n : row + 1);
        for (let p = row * n + (x.kind === "upper" ? row : 0); p < end; p++, entry++) {
          positions[entry] = p;
          values[entry] = x.values[p];
        }
      }
      return makeSparse(dtype, shape, positions, values);
    }
    default: {
      const values = x.kind === "dense" ? x.data : x.values;
      const positions = new Float64Array(values.length);
      for (let i = 0; i < positions.length; i++) positions[i] = i;
      return makeSparse(dtype, shape, positions, values);
    }
  }
}

/** The entries of `x` or of its transpose, for the price of sorting its rows. */
function rowEntries(verb: string, x: RowSparse, transposed: boolean): Sparse {
  const { rows, shape } = x;
  const width = sizeOf(shape, 1);
  const order = ascendingOrder(rows);
  const positions = new Float64Array(x.values.length);
  const values = newStorage(verb, x.dtype, positions.length);
  const [entryStep, positionStep, span] = transposed ? [rows.length, shape[0], 1] : [1, 1, width];
  for (let i = 0; i < rows.length; i++) {
    const slot = order ? order[i] : i;
    for (let j = 0, entry = i * span; j < width; j++, entry += entryStep) {
      positions[entry] = rows[slot] * span + j * positionStep;
      values[entry] = x.values[slot * width + j];
    }
  }
  return makeSparse(x.dtype, transposed ? shape.toReversed() : shape, positions, values);
}

export function sparseToDense(verb: string, { dtype, shape, positions, values }: Sparse): Dense {
  const data = newStorage(verb, dtype, sizeOf(shape));
  for (let i = 0; i < positions.length; i++) data[positions[i]] = values[i];
  return makeDense(dtype, shape, data);
}

/** Every element of `x`, whatever its kind. They may share memory with `x`. */
export function elementsOf(verb: string, array: AnyArray): Dense {
  checkStorable(verb, sizeOf(array.shape));
  const x = toStandard(verb, array);
  const { dtype, shape } = x;
  switch (x.kind) {
    case "dense":
      return x;
    case "upper":
    case "lower":
    case "symmetric":
      return makeDense(dtype, shape, x.values);
    case "rowSparse": {
      const width = sizeOf(shape, 1);
      const data = newStorage(verb, dtype, sizeOf(shape));
      for (let slot = 0, from = 0; slot < x.rows.length; slot++) {
        for (let to = x.rows[slot] * width, end = to + width; to < end; to++) data[to] = x.values[from++];
      }
      return makeDense(dtype, shape, data);
    }
    case "transposed": {
      const source = elementsOf(verb, x.parent).data;
      const data = newStorage(verb, dtype, source.length);
      for (let row = 0, to = 0; to < data.length; row++) {
        for (let from = row; from < data.length; from += shape[0]) data[to++] = source[from];
      }
      return makeDense(dtype, shape, data);
    }
    default:
      return sparseToDense(verb, entriesOf(verb, x));
  }
}

/** The element at a row-major position, unchecked, or `undefined` where the kind stores none. */
export function storedAt(array: AnyArray, position: number): number | undefined {
  if ("stored" in array) return (array as PrintableArray).stored(position);
  // What follows serves hand-written objects, and clones, which have no methods.
  if (array.kind === "fill" || array.kind === "ones") return (array as FillFields).value;
  const x = toStandard("get", array);
  switch (x.kind) {
    case "dense":
      return x.data[position];
    case "sparse":
      return sparseElement(x, position);
    case "rowSparse":
      return rowSparseElement(x, position);
    case "transposed":
      return transposedElement(x, position);
    case "diagonal":
      return position % (x.shape[0] + 1) ? undefined : storedAt(x.values, position / (x.shape[0] + 1));
    default:
      return squareElement(x, position);
  }
}
