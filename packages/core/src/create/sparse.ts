import { apply } from "../dispatch/dispatch";
import { sumRows } from "../kernels";
import {
  type AnyArray,
  checkDType,
  checkIndex,
  checkShape,
  type DTypeOption,
  fail,
  type HostArray,
  type Index,
  innermost,
  isFloat,
  joinTraced,
  linear,
  MAX_STORED,
  makeDense,
  makeRowSparse,
  newStorage,
  type Operand,
  type Primitive,
  type RowSparse,
  type Shape,
  type Sparse,
  showList,
  sizeOf,
  sparseFromEntries,
  strict,
  tracerOfAny,
} from "../protocol";
import { convert, elementsIn } from "../standard/elements";
import { steps } from "../standard/positions";
import { indicesOperand } from "../verbs/indices";
import { arrayFrom, denseFromArrays, type NestedArrays } from "./dense";

// In each form of entries, `X` is the type of the arrays that may stand for lists and for values.
export interface MatrixEntries<X = HostArray> {
  readonly shape: Shape;
  readonly rows: ArrayLike<number> | X;
  readonly cols: ArrayLike<number> | X;
  readonly values: NestedArrays<X>;
}

export interface IndexedEntries<X = HostArray> {
  readonly shape: Shape;
  /** The index of each value: one position for each axis, or in a vector just the position. */
  readonly indices: ArrayLike<Index | number> | X;
  readonly values: NestedArrays<X>;
}

export interface RowEntries<X = HostArray> {
  readonly shape: Shape;
  readonly rows: ArrayLike<number> | X;
  /** The rows one after another, flat or nested. */
  readonly values: NestedArrays<X>;
}

type Entries<X = HostArray> = MatrixEntries<X> | IndexedEntries<X>;

export interface EntriesConstructor<Plain, Any, Kind> {
  (entries: Plain, options?: DTypeOption): Kind;
  (entries: Any, options?: DTypeOption): AnyArray;
}

/** The values as an array of any shape, in the dtype that was asked for. */
function checkValues(
  verb: string,
  values: NestedArrays<AnyArray>,
  count: number,
  { dtype }: DTypeOption,
): AnyArray {
  const array = arrayFrom(verb, values, dtype);
  if (sizeOf(array.shape) !== count)
    fail("shape", verb, `${sizeOf(array.shape)} values for ${count} positions`);
  if (dtype === undefined || checkDType(verb, dtype) === array.dtype) return array;
  const verbs = tracerOfAny(verb, array)?.verbs;
  return verbs?.astype(array, dtype) ?? makeDense(dtype, array.shape, elementsIn(verb, array, dtype));
}

/** The row-major positions of entries whose places on each axis are in a list or an array, which may be traced. */
function positionsFrom(axes: readonly (ArrayLike<number> | AnyArray)[], shape: Shape): AnyArray {
  const places = axes.map((list, axis) => indicesOperand("sparse", list, shape[axis]));
  const [count, other = count] = places.map((x) => sizeOf(x.shape));
  if (count !== other) fail("shape", "sparse", `${count} rows but ${other} cols`);
  const verbs = tracerOfAny("sparse", ...places)?.verbs;
  if (verbs) {
    const { add, mul, reshape } = verbs;
    return places.reduce<Operand>(
      (sum, x, axis) => add(mul(sum, shape[axis]), reshape(x, [count])),
      0,
    ) as AnyArray;
  }
  const positions = new Float64Array(count);
  places.forEach(({ data }, axis) => {
    for (let i = 0, length = shape[axis]; i < count; i++) positions[i] = positions[i] * length + data[i];
  });
  return makeDense("float64", [count], positions);
}

/** The columns of an array that has a row for each index. */
function columnsOf(indices: AnyArray, { length }: Shape): AnyArray[] {
  const [count] = indices.shape;
  if (length === 0 || sizeOf(indices.shape) !== count * length)
    fail("shape", "sparse", `indices of shape ${showList(indices.shape)} do not have ${length} columns`);
  const verbs = tracerOfAny("sparse", indices)?.verbs;
  return Array.from({ length }, (_, axis) => {
    if (verbs) return verbs.take(verbs.reshape(indices, [count, length]), axis, 1);
    const column = elementsIn("sparse", indices, "float64").filter((_, p) => p % length === axis);
    return makeDense("float64", [count], column);
  });
}

function positionsOf(entries: Entries<AnyArray>, shape: Shape): AnyArray {
  if (!("indices" in entries)) {
    if (shape.length === 2) return positionsFrom([entries.rows, entries.cols], shape);
    fail("shape", "sparse", `rows and cols need a matrix; for ${showList(shape)} pass indices`);
  }
  const indices = shape.length ? joinTraced("sparse", entries.indices) : entries.indices;
  if ((indices as AnyArray)?.kind) return positionsFrom(columnsOf(indices as AnyArray, shape), shape);
  const list = indices as ArrayLike<Index | number>;
  if (typeof list?.length !== "number")
    fail("dtype", "sparse", "indices must be a list, such as [[0, 1], [2, 0]]");
  const positions = Float64Array.from(list, (index) =>
    checkIndex("sparse", typeof index === "number" ? [index] : index, shape),
  );
  return makeDense("float64", [list.length], positions);
}

type Placement = [values: AnyArray, positions: AnyArray];

/** Structure is declared, not computed, so families have no say in it. */
function place(values: AnyArray, positions: AnyArray, shape: Shape): AnyArray {
  if (tracerOfAny("sparse", values, positions)) return apply(SPARSE, [values, positions], [shape]);
  return placeOnHost([values, positions], [shape]);
}

function placeOnHost([values, positions]: Placement, [shape]: [Shape]): Sparse {
  const { dtype } = values;
  return sparseFromEntries(
    dtype,
    shape,
    elementsIn("sparse", positions, "float64"),
    elementsIn("sparse", values, dtype),
  );
}

const SPARSE: Primitive<Placement, [Shape]> = {
  name: "sparse",
  run: place,
  infer: ([{ dtype }], [shape]) => ({ shape, dtype }),
  host: placeOnHost,
  derivative: /* @__PURE__ */ linear(
    (dy, { operands: [values, positions], params: [shape] }, _, { reshape, take }) =>
      reshape(take(reshape(dy, [sizeOf(shape)]), positions, 0), values.shape),
  ),
  // The items lie end to end, as the slices of one sparse array.
  batch({ operands: [values, positions], params: [shape], isBatched, size }, verbs) {
    const { add, broadcastTo, reshape, scatterAdd } = verbs;
    // Sparse values, such as unit tangents, must not have their zeros placed too.
    if (!isBatched[1] && isFloat(values.dtype) && (innermost(values) as AnyArray).kind !== "dense")
      return reshape(scatterAdd(values, positions, 1, sizeOf(shape)), [size, ...shape]);
    const rank = positions.shape.length - Number(isBatched[1]);
    const starts = makeDense("float64", [size, ...Array(rank).fill(1)], steps("vmap", size, sizeOf(shape)));
    const all = isBatched[0] ? values : broadcastTo(values, [size, ...values.shape]);
    return place(all, add(positions, starts) as AnyArray, checkShape("vmap", [size, ...shape]));
  },
  scatters: true,
  hasIndices: true,
};

/**
 * An array that stores a copy of these entries, given in any order; values at a repeated position add up.
 * Memory follows the entries, not the shape.
 * @example
 * toArray(sparse({ shape: [2, 3], rows: [1, 0, 1], cols: [2, 0, 2], values: [1, 5, 1] })); // => [[5, 0, 0], [0, 0, 2]]
 * sum(sparse({ shape: [1e5, 1e5, 1e5], indices: [[1, 2, 3]], values: [7] })); // => 7
 */
export const sparse = /* @__PURE__ */ strict(
  "sparse(entries, { dtype })",
  (entries: Entries<AnyArray>, options: DTypeOption = {}) => {
    const shape = checkShape("sparse", entries?.shape);
    const positions = positionsOf(entries, shape);
    return place(checkValues("sparse", entries.values, positions.shape[0], options), positions, shape);
  },
) as EntriesConstructor<Entries, Entries<AnyArray>, Sparse>;

/**
 * An array that stores a copy of some slices of its first axis; repeated rows add up.
 * @example
 * toArray(rowSparse({ shape: [3, 2], rows: [2], values: [[1, 2]] })); // => [[0, 0], [0, 0], [1, 2]]
 */
export const rowSparse = /* @__PURE__ */ strict(
  "rowSparse(entries, { dtype })",
  (entries: RowEntries<AnyArray>, options: DTypeOption = {}): AnyArray => {
    const verb = "rowSparse";
    const shape = checkShape(verb, entries?.shape);
    if (shape.length === 0) fail("shape", verb, "a 0-d array has no rows");
    if (shape[0] > MAX_STORED)
      fail("limit", verb, `${shape[0]} rows are more than ${MAX_STORED}; use sparse`);
    const rows = indicesOperand(verb, entries.rows, shape[0]);
    const count = sizeOf(rows.shape);
    const width = sizeOf(shape, 1);
    const values = checkValues(verb, entries.values, count * width, options);
    const { dtype } = values;
    const verbs = tracerOfAny(verb, rows, values)?.verbs;
    if (verbs) {
      const slices = verbs.reshape(denseFromArrays(verb, values, dtype), [...rows.shape, ...shape.slice(1)]);
      const sums = verbs.scatterAdd(slices, rows, 0, shape[0]);
      return sums.dtype === dtype ? sums : verbs.astype(sums, dtype);
    }
    const sumIn = dtype === "bool" ? "int32" : dtype;
    const summed = sumRows(
      elementsIn(verb, values, sumIn),
      rows.data as Int32Array,
      width,
      (length) => newStorage(verb, sumIn, length),
      verb,
    );
    return makeRowSparse(dtype, shape, summed.rows, convert(verb, summed.values, sumIn, dtype));
  },
) as EntriesConstructor<RowEntries, RowEntries<AnyArray>, RowSparse>;
