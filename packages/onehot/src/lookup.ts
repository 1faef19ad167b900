import { sumRows } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  castStorage,
  checkDenseData,
  checkReadable,
  checkShape,
  checkWrite,
  type Dense,
  type DenseData,
  fail,
  type HostArray,
  innermost,
  isTraced,
  makeDense,
  makeRowSparse,
  newStorage,
  type OneHotFields,
  overlaps,
  type RowSparse,
  type Storage,
  sameShape,
  showList,
  sizeOf,
  strict,
  summable,
  tracerOf,
} from "@structured-arrays/core/protocol";
import { rebuild } from "./array";
import { isOneHot } from "./types";

function checkRows(verb: string, x: AnyArray): OneHotFields {
  checkReadable(verb, Object(x));
  if (!isOneHot(x)) fail("dtype", verb, "expected a one-hot array first");
  if (x.axis !== x.shape.length - 1) fail("shape", verb, `the class axis is ${x.axis}; put it last`);
  return x.family ? x : (rebuild(x) as OneHotFields);
}

/** Core's `gather` would add a tenth to a bundle of `oneHot` and `lookup`, and gains only on core's resident tables. */
function copyRows(out: Storage, table: Storage, indices: Int32Array, width: number): void {
  for (let i = 0; i < indices.length; i++) {
    const from = indices[i] * width;
    const to = i * width;
    if (from < 0) out.fill(0, to, to + width);
    else if (width > 32) out.set(table.subarray(from, from + width), to);
    else for (let j = 0; j < width; j++) out[to + j] = table[from + j];
  }
}

function uncheckedLookup(x: HostArray, table: DenseData): Dense;
function uncheckedLookup<Out extends DenseData>(x: AnyArray, table: DenseData, out: Out): Out;
function uncheckedLookup(x: AnyArray, table: DenseData | AnyArray): AnyArray;
function uncheckedLookup(x: AnyArray, table: DenseData | AnyArray, out?: DenseData): DenseData | AnyArray {
  const verb = "lookup";
  // With `out`, traced operands are refused like any that cannot be read.
  const { indices } = checkRows(verb, out ? x : (innermost(x) as AnyArray));
  const source = !out && isTraced(table) ? table : checkDenseData(verb, table as DenseData);
  const [depth] = source.shape;
  if (depth !== x.shape.at(-1)) {
    fail("shape", verb, `inner sizes differ, ${showList(x.shape)} × ${showList(source.shape)}`);
  }
  const shape = x.shape.toSpliced(-1, 1, ...source.shape.slice(1));
  const width = sizeOf(source.shape, 1);
  const verbs = tracerOf(verb, [x, source])?.verbs;
  if (verbs) return verbs.reshape(verbs.matmul(x, verbs.reshape(source, [depth, width])), shape);
  const dtype = summable(source.dtype);
  const target = out
    ? checkDenseData(verb, out)
    : makeDense(dtype, shape, newStorage(verb, dtype, sizeOf(shape)));
  if (!sameShape(target.shape, shape))
    fail("shape", verb, `out is ${showList(target.shape)}; use ${showList(shape)}`);
  if (target.dtype !== dtype) fail("dtype", verb, `out is ${target.dtype}; use ${dtype}`);
  if (out) checkWrite(verb, target);
  const { data } = source as Dense;
  copyRows(target.data, overlaps(target.data, data) ? data.slice() : data, indices, width);
  return out ?? target;
}

/**
 * `x·table`: the row of `table` for each class of `x`, and zeros for a row with no class. It costs the rows
 * copied, whatever the number of classes. `table` and `out` are plain row-major `{ shape, data }`.
 * @example
 * const table = { shape: [3, 2], data: Float32Array.of(1, 2, 3, 4, 5, 6) };
 * lookup(oneHot([2, 0], 3), table).data; // => [5, 6, 1, 2]
 */
export const lookup = /* @__PURE__ */ strict("lookup(x, table, out)", uncheckedLookup);

/**
 * `xᵀ·rows`, the gradient of `lookup` in its table: for each class that occurs, the sum of its rows. The result
 * is `rowSparse`, with these classes in `rows` and their sums in `values`; its cost does not depend on the depth.
 * @example
 * const gradient = scatter(oneHot([7, 7], 1000), { shape: [2, 2], data: Float32Array.of(1, 2, 3, 4) });
 * [gradient.shape, gradient.rows, gradient.values]; // => [[1000, 2], [7], [4, 6]]
 */
export const scatter = /* @__PURE__ */ strict(
  "scatter(x, rows)",
  (x: AnyArray, rows: DenseData | AnyArray): AnyArray => {
    const { indices } = checkRows("scatter", innermost(x) as AnyArray);
    const axis = x.shape.length - 1;
    const terms = isTraced(rows) ? rows : checkDenseData("scatter", rows as DenseData);
    const batch = x.shape.slice(0, -1);
    if (!sameShape(terms.shape.slice(0, axis), batch))
      fail(
        "shape",
        "scatter",
        `the rows are ${showList(terms.shape)}; their shape must start with ${showList(batch)}`,
      );
    const shape = checkShape("scatter", [x.shape[axis], ...terms.shape.slice(axis)]);
    const verbs = tracerOf("scatter", [x, terms])?.verbs;
    if (verbs) {
      const { matmul, reshape, transpose } = verbs;
      const asRows = (y: AnyArray) => reshape(y, [sizeOf(batch), sizeOf(y.shape, axis)]);
      return reshape(matmul(transpose(asRows(x)), asRows(terms)), shape);
    }
    const dtype = summable(terms.dtype);
    const given = (terms as Dense).data;
    const data = dtype === terms.dtype ? given : castStorage("scatter", given, dtype);
    const sums = sumRows(
      data,
      indices,
      sizeOf(shape, 1),
      (length) => newStorage("scatter", dtype, length),
      "scatter",
    );
    return makeRowSparse(dtype, shape, sums.rows, sums.values);
  },
) as {
  (x: HostArray, rows: DenseData): RowSparse;
  (x: AnyArray, rows: DenseData | AnyArray): AnyArray;
};
