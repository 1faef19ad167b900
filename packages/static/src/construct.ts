import {
  checkDType,
  checkShape,
  checkValue,
  type DType,
  type DTypeOption,
  dtypeIn,
  dtypeOfStorage,
  fail,
  type Shape,
} from "@structured-arrays/core/protocol";
import { allocate, fromValues, StaticArray } from "./array";
import { newData, writeIdentity } from "./data";
import type { SArray, SMatrix, SVector } from "./types";

type Values = ArrayLike<number> | ArrayLike<boolean>;
type Width<Rows extends readonly Values[]> = Rows extends readonly [] ? 0 : Rows[0]["length"];

/** The dtype asked for, or else that of a typed array of numbers, or else float64. */
export function chooseDType(verb: string, options: DTypeOption | undefined, values?: unknown): DType {
  const asked = dtypeIn(options);
  if (asked !== undefined) return checkDType(verb, asked);
  const stored = Array.isArray(values) ? undefined : dtypeOfStorage(values);
  return stored && stored !== "bool" ? stored : "float64";
}

export function lengthOf(verb: string, list: Values | readonly Values[]): number {
  if (typeof list === "object" && Number.isInteger(list?.length)) return list.length;
  return fail(
    (list as Partial<SArray>)?.tracer ? "autodiff" : "shape",
    verb,
    `expected a list, got ${typeof list}`,
  );
}

/**
 * A static vector with a copy of `values`. Its length is part of its type.
 * @example
 * const v: SVector<3> = svector([1, 2, 3]);
 * v.get([2]); // => 3
 */
export function svector<const V extends Values>(values: V, options?: DTypeOption): SVector<V["length"]>;
export function svector(values: Values, options?: DTypeOption): SArray {
  return fromValues(
    "svector",
    values,
    [lengthOf("svector", values)],
    chooseDType("svector", options, values),
  );
}

/**
 * A static matrix with a copy of `rows`. Both its sizes are part of its type.
 * @example
 * const m: SMatrix<2, 3> = smatrix([[1, 2, 3], [4, 5, 6]]);
 * m.data; // => [1, 2, 3, 4, 5, 6]
 */
export function smatrix<const Rows extends readonly Values[]>(
  rows: Rows & readonly { readonly length: Width<Rows> }[],
  options?: DTypeOption,
): SMatrix<Rows["length"], Width<Rows>>;
export function smatrix(rows: readonly Values[], options?: DTypeOption): SArray {
  const height = lengthOf("smatrix", rows);
  const width = height && lengthOf("smatrix", rows[0]);
  const dtype = chooseDType("smatrix", options, rows[0]);
  const data = newData("smatrix", height * width);
  for (let i = 0; i < height; i++) {
    const row = rows[i];
    if (row?.length !== width) fail("shape", "smatrix", `row ${i} has ${row?.length} values, not ${width}`);
    for (let j = 0; j < width; j++) data[i * width + j] = checkValue("smatrix", row[j], dtype);
  }
  return new StaticArray(dtype, [height, width], data);
}

/**
 * A static array of any rank with a copy of `data`, which is row-major.
 * @example
 * sarray([1, 2, 3, 4, 5, 6], [2, 1, 3]).get([1, 0, 2]); // => 6
 * sarray([1, 2, 3], [2, 2]); // throws "sarray: 3 values do not fill [2, 2]"
 */
export function sarray<const S extends Shape>(data: Values, shape: S, options?: DTypeOption): SArray<[...S]>;
export function sarray(data: Values, shape: Shape, options?: DTypeOption): SArray {
  lengthOf("sarray", data);
  return fromValues("sarray", data, checkShape("sarray", shape), chooseDType("sarray", options, data));
}

/**
 * A static array of zeros. They are stored, so it can be an `out`.
 * @example
 * zeros([2, 2]).data; // => [0, 0, 0, 0]
 */
export function zeros<const S extends Shape>(shape: S, options?: DTypeOption): SArray<[...S]>;
export function zeros(shape: Shape, options?: DTypeOption): SArray {
  const out = allocate("zeros", chooseDType("zeros", options), checkShape("zeros", shape));
  for (let i = 0; i < out.data.length; i++) out.data[i] = 0;
  return out;
}

/**
 * The static n×n identity matrix.
 * @example
 * identity(2).data; // => [1, 0, 0, 1]
 */
export function identity<N extends number>(n: N, options?: DTypeOption): SMatrix<N, N>;
export function identity(n: number, options?: DTypeOption): SArray {
  const out = allocate("identity", chooseDType("identity", options), checkShape("identity", [n, n]));
  writeIdentity(out.data, n, n);
  return out;
}
