// What each kind holds beside its kind, dtype and shape: all that a file stores and that `postMessage` delivers.
import { type DType, isDType } from "../protocol/dtype";
import type { Family, Fields, FieldType } from "../protocol/family";
import type { AnyArray, Offset, StandardArray } from "../protocol/kinds";
import type { FamilyFields } from "../protocol/layouts";
import type { Shape } from "../protocol/shape";

/** An array of a kind whose fields the protocol lays down, so that it loads without a family. */
export type KnownArray = StandardArray | Offset | FamilyFields;

const FIELDS: Record<KnownArray["kind"], Fields> = {
  dense: { data: "values" },
  transposed: { parent: "array" },
  diagonal: { values: "array" },
  upper: { values: "values" },
  lower: { values: "values" },
  symmetric: { values: "values" },
  sparse: { positions: "positions", values: "values" },
  rowSparse: { rows: "indices", values: "values" },
  offset: { parent: "array", origin: "integers" },
  fill: { value: "number" },
  zeros: { value: "number" },
  ones: { value: "number" },
  eye: {},
  oneElement: { value: "number", index: "integers" },
  oneHot: { axis: "number", indices: "indices" },
  static: { data: "values" },
};

export function isKnownKind(kind: unknown): kind is KnownArray["kind"] {
  return typeof kind === "string" && Object.hasOwn(FIELDS, kind);
}

/** The fields of a kind, from the protocol or from the first of the families that lists them and can rebuild it. */
export function fieldsOf(kind: string, families: readonly Family[]): Fields | undefined {
  if (isKnownKind(kind)) return FIELDS[kind];
  return families.find(({ fields = {}, rebuild }) => rebuild && Object.hasOwn(fields, kind))?.fields?.[kind];
}

/** Whether this has a kind, a dtype and a shape. A record of settings may have them too. */
export function isArrayLike(value: unknown): value is AnyArray {
  const x = value as Partial<AnyArray> | null | undefined;
  return typeof x?.kind === "string" && isDType(x.dtype) && Array.isArray(x.shape);
}

/** Whether this is an array with every field of its kind, as the protocol or one of the families lists them. */
export function hasFields(value: unknown, families: readonly Family[]): value is AnyArray {
  const fields = isArrayLike(value) && fieldsOf(value.kind, families);
  return !!fields && Object.keys(fields).every((field) => field in (value as AnyArray));
}

export function isKnownArray(value: unknown): value is KnownArray {
  return hasFields(value, []);
}

/** The dtype of a field that a file stores as a tensor, or `undefined` for any other field. */
export function tensorDType(x: AnyArray, type: FieldType): DType | undefined {
  if (type === "positions") return "float64";
  if (type === "indices") return "int32";
  return type === "values" ? x.dtype : undefined;
}

/** The shape of that tensor. */
export function tensorShape(array: AnyArray, field: string): Shape {
  if (!isKnownKind(array.kind)) return [Reflect.get(array, field).length];
  const x = array as KnownArray;
  if (x.kind === "sparse") return [x.positions.length];
  if (x.kind === "rowSparse")
    return field === "rows" ? [x.rows.length] : [x.rows.length, ...x.shape.slice(1)];
  return x.kind === "oneHot" ? x.shape.filter((_, axis) => axis !== x.axis) : x.shape;
}
