// What each kind holds beside its kind, dtype and shape: all that a file stores and that `postMessage` delivers.
import { type DType, isDType } from "../protocol/dtype";
import type { AnyArray, Offset, StandardArray } from "../protocol/kinds";
import type { FamilyFields } from "../protocol/layouts";
import type { Shape } from "../protocol/shape";

/** An array of a kind whose fields the protocol lays down. */
export type KnownArray = StandardArray | Offset | FamilyFields;

export const FIELDS: Record<KnownArray["kind"], readonly string[]> = {
  dense: ["data"],
  transposed: ["parent"],
  diagonal: ["values"],
  upper: ["values"],
  lower: ["values"],
  symmetric: ["values"],
  sparse: ["positions", "values"],
  rowSparse: ["rows", "values"],
  offset: ["parent", "origin"],
  fill: ["value"],
  zeros: ["value"],
  ones: ["value"],
  eye: [],
  oneElement: ["value", "index"],
  oneHot: ["axis", "indices"],
  static: ["data"],
};

export function isKnownKind(kind: unknown): kind is KnownArray["kind"] {
  return typeof kind === "string" && Object.hasOwn(FIELDS, kind);
}

/** Whether this has a kind, a dtype and a shape. A record of settings may have them too. */
export function isArrayLike(value: unknown): value is AnyArray {
  const x = value as Partial<AnyArray> | null | undefined;
  return typeof x?.kind === "string" && isDType(x.dtype) && Array.isArray(x.shape);
}

export function isKnownArray(value: unknown): value is KnownArray {
  return isArrayLike(value) && isKnownKind(value.kind) && FIELDS[value.kind].every((field) => field in value);
}

/** The dtype of a field that a file stores as a tensor, or `undefined` for any other field. */
export function tensorDType(x: AnyArray, field: string): DType | undefined {
  if (field === "positions") return "float64";
  if (field === "rows" || field === "indices") return "int32";
  return field === "data" || (field === "values" && x.kind !== "diagonal") ? x.dtype : undefined;
}

/** The shape of that tensor. */
export function tensorShape(x: KnownArray, field: string): Shape {
  if (x.kind === "sparse") return [x.positions.length];
  if (x.kind === "rowSparse")
    return field === "rows" ? [x.rows.length] : [x.rows.length, ...x.shape.slice(1)];
  return x.kind === "oneHot" ? x.shape.filter((_, axis) => axis !== x.axis) : x.shape;
}
