// Changing a tangent's dtype and trailing axes while it keeps its kind.
import {
  type AnyArray,
  cast,
  castStorage,
  type Diagonal,
  type DType,
  elementsOf,
  entriesOf,
  type FamilyFields,
  fail,
  hasStructuralZeros,
  makeDense,
  makeDiagonal,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  type RowSparse,
  type Shape,
  type Storage,
  sameShape,
  showList,
  toStandard,
} from "@structured-arrays/core/protocol";
import { isLazy, withFields } from "./pattern";

/** Refuses shapes that differ in more than trailing axes of length 1. */
export function checkTangentShape(verb: string, tangent: Shape, primal: Shape): void {
  for (let axis = 0; axis < Math.max(tangent.length, primal.length); axis++) {
    if ((tangent[axis] ?? 1) !== (primal[axis] ?? 1)) {
      fail("shape", verb, `a tangent of shape ${showList(tangent)} does not fit ${showList(primal)}`);
    }
  }
}

/** A host array in `dtype`, and in a `shape` that differs at most in trailing axes of length 1. */
export function conform(verb: string, array: AnyArray, shape: Shape, dtype: DType): AnyArray {
  const reshaped = !sameShape(array.shape, shape);
  if (!reshaped && array.dtype === dtype) return array;
  const lazy = array as FamilyFields;
  if (lazy.kind === "static")
    return withFields(lazy, { dtype, shape, data: lazy.data.map((x) => cast(x, dtype)) });
  if (lazy.kind === "eye" && !reshaped) return withFields(lazy, { dtype });
  if (isLazy(lazy) && "value" in lazy) {
    const place = "index" in lazy && { index: shape.map((_, axis) => lazy.index[axis] ?? 0) };
    return withFields(lazy, { dtype, shape, value: cast(lazy.value, dtype), ...place });
  }
  const x = toStandard(verb, array);
  const convert = (values: Storage) => (x.dtype === dtype ? values : castStorage(verb, values, dtype));
  if (x.kind === "rowSparse" && shape.length) return makeRowSparse(dtype, shape, x.rows, convert(x.values));
  if (!reshaped) {
    if (x.kind === "diagonal")
      return makeDiagonal(conform(verb, x.values, x.values.shape, dtype) as Diagonal["values"]);
    if (x.kind === "transposed")
      return makeTransposed(conform(verb, x.parent, x.parent.shape, dtype) as RowSparse);
    if (x.kind === "upper" || x.kind === "lower" || x.kind === "symmetric") {
      return makeSquare(x.kind, makeDense(dtype, shape, castStorage(verb, x.values, dtype)));
    }
  }
  if (!hasStructuralZeros(x)) return makeDense(dtype, shape, convert(elementsOf(verb, x).data));
  const { positions, values } = entriesOf(verb, x);
  return makeSparse(dtype, shape, positions, convert(values));
}
