// What the verbs take for granted about each kind. `save` checks it too, so a file that was written will load.
import { firstNonBoolean, firstOutside } from "../interop/elements";
import { cast, dtypeOfStorage, type Storage } from "../protocol/dtype";
import type { Fields, FieldType } from "../protocol/family";
import type { AnyArray, RowSparse, Sparse, Square } from "../protocol/kinds";
import type { FillFields, OneElementFields, OneHotFields } from "../protocol/layouts";
import { sameShape, sizeOf } from "../protocol/shape";
import { isArrayLike, isKnownKind, type KnownArray, tensorDType, tensorShape } from "./fields";
import { isIntegerList, isShape, quote } from "./values";

/** What is wrong with an array, to follow its name in a message; `undefined` if nothing is. */
type Fault = string | undefined;

/**
 * Checks one array, but not the array that it may wrap. A static array's `data` is given as a typed array. Of a kind
 * that a family describes it checks the fields' types, and the family's `rebuild` does the rest.
 */
export function findFault(x: AnyArray, fields: Fields): Fault {
  if (!isShape(x.shape)) return `has the shape ${quote(x.shape)}`;
  for (const [field, type] of Object.entries(fields)) {
    const fault =
      storageFault(x, field, type) ?? (isKnownKind(x.kind) ? undefined : typeFault(x, field, type));
    if (fault) return fault;
  }
  return isKnownKind(x.kind) ? structureFault(x as KnownArray) : undefined;
}

function typeFault(x: AnyArray, field: string, type: FieldType): Fault {
  const value = Reflect.get(x, field);
  const misfits =
    (type === "number" && typeof value !== "number") ||
    (type === "integers" && !isIntegerList(value)) ||
    (type === "array" && !isArrayLike(value));
  return misfits ? `has the ${field} ${quote(value)}, which is not of the type "${type}"` : undefined;
}

function structureFault(x: KnownArray): Fault {
  const isSquare = x.shape.length === 2 && x.shape[0] === x.shape[1];
  switch (x.kind) {
    case "dense":
    case "static":
      return undefined;
    case "upper":
    case "lower":
    case "symmetric":
      return isSquare ? triangleFault(x) : "is not a square matrix";
    case "sparse":
      return positionsFault(x);
    case "rowSparse":
      return rowsFault(x);
    case "diagonal":
      return isSquare && wraps(x, x.values, [x.shape[0]]) ? undefined : "does not fit its diagonal";
    case "transposed": {
      const fits = x.shape.length === 2 && wraps(x, x.parent, [x.shape[1], x.shape[0]]);
      return fits && ["dense", "rowSparse"].includes(x.parent.kind) ? undefined : "does not fit its parent";
    }
    case "offset":
      if (!wraps(x, x.parent, x.shape)) return "does not fit its parent";
      return isIntegerList(x.origin) && x.origin.length === x.shape.length
        ? undefined
        : `has the origin ${quote(x.origin)}`;
    case "eye":
      return x.shape.length === 2 ? undefined : "is not a matrix";
    case "oneElement":
      return valueFault(x) ?? indexFault(x);
    case "oneHot":
      return classesFault(x);
    default:
      return valueFault(x);
  }
}

function storageFault(x: AnyArray, field: string, type: FieldType): Fault {
  const dtype = tensorDType(x, type);
  if (!dtype) return undefined;
  const storage: Storage = Reflect.get(x, field);
  if (dtypeOfStorage(storage) !== dtype) return `does not hold its ${field} as ${dtype}`;
  const needed = sizeOf(tensorShape(x, field));
  if (storage.length !== needed) return `has ${storage.length} elements of ${field} and needs ${needed}`;
  const misfit = dtype === "bool" ? firstNonBoolean(storage as Uint8Array) : -1;
  return misfit < 0 ? undefined : `is bool and holds ${storage[misfit]}`;
}

function wraps(outer: AnyArray, inner: AnyArray, shape: readonly number[]): boolean {
  return (
    isArrayLike(inner) &&
    inner.kind !== "offset" &&
    inner.dtype === outer.dtype &&
    sameShape(inner.shape, shape)
  );
}

function triangleFault({ kind, shape: [n], values }: Square): Fault {
  for (let row = 0; row < n; row++) {
    const end = kind === "lower" ? n : row;
    for (let column = kind === "lower" ? row + 1 : 0; column < end; column++) {
      const value = values[row * n + column];
      const expected = kind === "symmetric" ? values[column * n + row] : 0;
      if (value !== expected && !Object.is(value, expected)) {
        return `holds ${value} at [${row}, ${column}], where ${expected} belongs`;
      }
    }
  }
  return undefined;
}

function positionsFault({ shape, positions }: Sparse): Fault {
  const outside = firstOutside(positions, 0, sizeOf(shape) - 1);
  if (outside >= 0) return `has the position ${positions[outside]}, outside ${quote(shape)}`;
  for (let i = 1; i < positions.length; i++) {
    if (positions[i] <= positions[i - 1]) return `has the position ${positions[i]} after ${positions[i - 1]}`;
  }
  return undefined;
}

function rowsFault({ shape, rows }: RowSparse): Fault {
  if (shape.length === 0) return "has no first axis";
  const outside = firstOutside(rows, 0, shape[0] - 1);
  if (outside >= 0) return `has the row ${rows[outside]}, outside ${quote(shape)}`;
  const sorted = rows.slice().sort();
  for (let i = 1; i < sorted.length; i++)
    if (sorted[i] === sorted[i - 1]) return `has the row ${sorted[i]} twice`;
  return undefined;
}

function valueFault({ kind, dtype, value }: FillFields | OneElementFields): Fault {
  const fits = typeof value === "number" && Object.is(cast(value, dtype) + 0, value + 0);
  const suitsKind = (kind !== "zeros" || value === 0) && (kind !== "ones" || value === 1);
  return fits && suitsKind ? undefined : `is ${dtype} and has the value ${quote(value)}`;
}

function indexFault({ shape, index }: OneElementFields): Fault {
  const inside =
    isIntegerList(index) &&
    index.length === shape.length &&
    index.every((i, axis) => i >= 0 && i < shape[axis]);
  return inside ? undefined : `has the index ${quote(index)}, outside ${quote(shape)}`;
}

function classesFault({ dtype, shape, axis, indices }: OneHotFields): Fault {
  if (dtype !== "bool") return `is ${dtype}, not bool`;
  if (!Number.isInteger(axis) || axis < 0 || axis >= shape.length) return `has the class axis ${quote(axis)}`;
  const outside = firstOutside(indices, -1, shape[axis] - 1);
  return outside < 0 ? undefined : `has the class ${indices[outside]}, of ${shape[axis]} classes`;
}
