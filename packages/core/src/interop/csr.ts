import { entriesOf, toStandard } from "../protocol/convert";
import { type DTypeOption, MAX_STORED, newStorage, type Storage } from "../protocol/dtype";
import { fail, showList } from "../protocol/errors";
import type { AnyArray, DenseData, Sparse } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { sparseFromEntries } from "../protocol/order";
import { checkShape, type Shape } from "../protocol/shape";
import { makeSparse } from "../protocol/standard";
import { hasStructuralZeros } from "../protocol/structural-zeros";
import { defaultDType, type Elements, toStorage, typedArrayName } from "./elements";
import { expectSource, exportedArray, exportedElements } from "./layout";

/** A matrix in compressed rows: row `i` holds `data[k]` in column `indices[k]`, for `k` from `indptr[i]` up to `indptr[i + 1]`. */
export interface Csr {
  readonly shape: Shape;
  readonly indptr: Int32Array;
  readonly indices: Int32Array;
  readonly data: Storage;
}

/** Compressed rows whose parts are lists, typed arrays of any element type, or vectors. */
export type CsrSource = { readonly shape: Shape } & {
  readonly [Part in "indptr" | "indices" | "data"]: ArrayLike<number | bigint> | AnyArray | DenseData;
};

function partOf(csr: CsrSource, name: "indptr" | "indices" | "data"): Elements {
  const part = csr[name];
  if (Array.isArray(part) || typedArrayName(part)) return part as Elements;
  expectSource(
    "fromCsr",
    (part as AnyArray | undefined)?.shape?.length === 1,
    `${name} as a list or a vector`,
  );
  return exportedElements("fromCsr", part as AnyArray).data;
}

function indexPart(csr: CsrSource, name: "indptr" | "indices"): Storage {
  const part = partOf(csr, name);
  return toStorage("fromCsr", part, typedArrayName(part) === "Int32Array" ? "int32" : "float64");
}

/**
 * A `sparse` matrix with a copy of compressed rows, as SciPy and PyTorch keep them. The columns of a row may come in
 * any order, and values at a repeated position add up.
 * @example
 * import { fromCsr } from "@structured-arrays/core/interop";
 * toArray(fromCsr({ shape: [2, 3], indptr: [0, 1, 3], indices: [2, 0, 1], data: [7, 8, 9] })); // => [[0, 0, 7], [8, 9, 0]]
 */
export const fromCsr = /* @__PURE__ */ strict(
  "fromCsr(csr, { dtype })",
  (csr: CsrSource, options: DTypeOption = {}): Sparse => {
    const verb = "fromCsr";
    expectSource(verb, csr?.shape, "{ shape, indptr, indices, data }");
    const shape = checkShape(verb, csr.shape);
    if (shape.length !== 2) fail("shape", verb, `the shape is ${showList(shape)}; use [rows, columns]`);
    const [rows, columns] = shape;
    const [indptr, indices, data] = [
      indexPart(csr, "indptr"),
      indexPart(csr, "indices"),
      partOf(csr, "data"),
    ];
    if (indptr.length !== rows + 1)
      fail("shape", verb, `indptr has ${indptr.length} items, and ${rows} rows need ${rows + 1}`);
    if (indptr[0] !== 0 || indptr[rows] !== indices.length || data.length !== indices.length) {
      const found = `${indices.length} indices and ${data.length} values`;
      fail(
        "shape",
        verb,
        `indptr runs from ${indptr[0]} to ${indptr[rows]}, with ${found}; it must run from 0 to their number`,
      );
    }
    const positions = newStorage(verb, "float64", indices.length);
    for (let row = 0; row < rows; row++) {
      const end = indptr[row + 1];
      if (!(end >= indptr[row] && end <= indices.length && Number.isInteger(end))) {
        fail(
          "bounds",
          verb,
          `indptr[${row + 1}] is ${end}; use an integer from ${indptr[row]} to ${indices.length}`,
        );
      }
      for (let k = indptr[row]; k < end; k++) {
        const column = indices[k];
        if (!(column >= 0 && column < columns && Number.isInteger(column))) {
          fail("bounds", verb, `indices[${k}] is ${column}; use an integer from 0 to ${columns - 1}`);
        }
        positions[k] = row * columns + column;
      }
    }
    const dtype = options.dtype ?? (csr.data as AnyArray).dtype ?? defaultDType(data);
    return sparseFromEntries(dtype, shape, positions, toStorage(verb, data, dtype));
  },
);

function nonzeroEntries(verb: string, x: AnyArray): Sparse {
  const { dtype, shape, data } = exportedElements(verb, x);
  let count = 0;
  for (let i = 0; i < data.length; i++) if (data[i] !== 0) count++;
  const positions = newStorage(verb, "float64", count);
  const values = newStorage(verb, dtype, count);
  for (let i = 0, k = 0; k < count; i++) {
    positions[k] = i;
    values[k] = data[i];
    if (data[i] !== 0) k++;
  }
  return makeSparse(dtype, shape, positions, values);
}

/**
 * A copy of a matrix as compressed rows, with each row's columns ascending. A kind with structural zeros gives its
 * stored entries, at their cost; any other gives its elements that are not 0.
 * @example
 * import { toCsr } from "@structured-arrays/core/interop";
 * const { indptr, indices, data } = toCsr(dense([[0, 0, 7], [8, 9, 0]]));
 * [indptr, indices, data]; // => [[0, 1, 3], [2, 0, 1], [7, 8, 9]]
 */
export const toCsr = /* @__PURE__ */ strict("toCsr(x)", (x: AnyArray | DenseData): Csr => {
  const verb = "toCsr";
  const array = exportedArray(verb, x);
  if (array.shape.length !== 2) fail("shape", verb, `the shape is ${showList(array.shape)}; use a matrix`);
  const [rows, columns] = array.shape;
  if (columns > MAX_STORED) fail("limit", verb, `${columns} columns are more than int32 indices can number`);
  const indptr = newStorage(verb, "int32", rows + 1);
  const standard = toStandard(verb, array);
  const { positions, values } = (hasStructuralZeros(standard) ? entriesOf : nonzeroEntries)(verb, standard);
  const indices = newStorage(verb, "int32", positions.length);
  for (let row = 0, k = 0; row < rows; row++) {
    const start = row * columns;
    for (; k < positions.length && positions[k] < start + columns; k++) indices[k] = positions[k] - start;
    indptr[row + 1] = k;
  }
  return { shape: [rows, columns], indptr, indices, data: values.slice() };
});
