import {
  type AnyArray,
  checkDenseData,
  checkReadable,
  checkShape,
  type Dense,
  type DenseData,
  fail,
  newStorage,
  type OneHotFields,
  overlaps,
  type RowSparse,
  sameShape,
  showList,
  summable,
} from "@structured-arrays/core/protocol";
import { isOneHot } from "./array";
import { rebuild } from "./family";
import { pick, sumByClass } from "./products";

function checkRows(verb: string, x: AnyArray): OneHotFields {
  if (!isOneHot(x)) fail("dtype", verb, "expected a one-hot array first");
  checkReadable(verb, x);
  if (x.axis !== x.shape.length - 1) fail("shape", verb, `the class axis is ${x.axis}; put it last`);
  return x.family ? x : (rebuild(x) as OneHotFields);
}

/**
 * `x·table`: the row of `table` for each class of `x`, and zeros for a row with no class. It costs the rows
 * copied, whatever the number of classes. `table` and `out` are plain row-major `{ shape, data }`.
 * @example
 * const table = { shape: [3, 2], data: Float32Array.of(1, 2, 3, 4, 5, 6) };
 * lookup(oneHot([2, 0], 3), table).data; // => [5, 6, 1, 2]
 */
export function lookup(x: OneHotFields, table: DenseData): Dense;
export function lookup<Out extends DenseData>(x: OneHotFields, table: DenseData, out: Out): Out;
export function lookup(x: OneHotFields, table: DenseData, out?: DenseData): DenseData {
  const rows = checkRows("lookup", x);
  const source = checkDenseData("lookup", table);
  if (source.shape[0] !== x.shape[x.axis])
    fail("shape", "lookup", `inner sizes differ, ${showList(x.shape)} × ${showList(source.shape)}`);
  const shape = [...x.shape.slice(0, -1), ...source.shape.slice(1)];
  const dtype = summable(source.dtype);
  const target = out && checkDenseData("lookup", out);
  if (target && (target.dtype !== dtype || !sameShape(target.shape, shape))) {
    fail(
      sameShape(target.shape, shape) ? "dtype" : "shape",
      "lookup",
      `out is ${target.dtype} ${showList(target.shape)}; use ${dtype} ${showList(shape)}`,
    );
  }
  const inPlace = target && !overlaps(target.data, source.data) ? target : undefined;
  const result = pick(rows, source, 0, false, { shape, dtype, out: inPlace, allocate: newStorage });
  if (!inPlace) target?.data.set(result.data);
  return out ?? result;
}

/**
 * `xᵀ·rows`, the gradient of `lookup` in its table: for each class that occurs, the sum of its rows. The result
 * is `rowSparse`, with these classes in `rows` and their sums in `values`; its cost does not depend on the depth.
 * @example
 * const gradient = scatter(oneHot([7, 7], 1000), { shape: [2, 2], data: Float32Array.of(1, 2, 3, 4) });
 * [gradient.shape, gradient.rows, gradient.values]; // => [[1000, 2], [7], [4, 6]]
 */
export function scatter(x: OneHotFields, rows: DenseData): RowSparse {
  const classes = checkRows("scatter", x);
  const terms = checkDenseData("scatter", rows);
  const batch = x.shape.slice(0, -1);
  if (!sameShape(terms.shape.slice(0, x.axis), batch))
    fail(
      "shape",
      "scatter",
      `the rows are ${showList(terms.shape)}; their shape must start with ${showList(batch)}`,
    );
  const shape = checkShape("scatter", [x.shape[x.axis], ...terms.shape.slice(x.axis)]);
  return sumByClass(classes, terms, false, { shape, dtype: summable(terms.dtype), allocate: newStorage });
}
