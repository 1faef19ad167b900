// Running an elementwise function on the stored entries of a patterned array alone.
import { take, toDense, transpose } from "@structured-arrays/core";
import {
  type AnyArray,
  entriesOf,
  floating,
  indexAt,
  isKind,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeTransposed,
  type Operand,
  type RowSparse,
  type Shape,
  sameShape,
} from "@structured-arrays/core/protocol";
import { isPatterned, sample } from "../../pattern";
import { constraintOf } from "../../structures";

/** Gets the stored entries as a dense array, and a function that lines any operand up with them. */
type Elementwise = (stored: Operand, pick: (x: Operand) => Operand) => Operand;

/** Where the positions of a broadcast result lie in an operand of this `shape`. */
function sourcePositions(positions: Float64Array, result: Shape, shape: Shape): Float64Array {
  if (sameShape(result, shape)) return positions;
  return positions.map((position) =>
    indexAt(position, result)
      .slice(result.length - shape.length)
      .reduce((total, i, axis) => total * shape[axis] + (i % shape[axis]), 0),
  );
}

function onEntries(pattern: AnyArray, f: Elementwise): AnyArray {
  const { dtype, positions, shape, values } = entriesOf("grad", pattern);
  const pick = (x: Operand): Operand => {
    if (typeof x === "number") return x;
    const picked = sample("grad", x, sourcePositions(positions, shape, x.shape), floating(x.dtype));
    return makeDense(floating(x.dtype), [picked.length], picked);
  };
  const result = toDense(f(makeDense(dtype, [values.length], values), pick));
  return constraintOf(
    "grad",
    pattern,
    floating(result.dtype),
  )(makeSparse(result.dtype, shape, positions, result.data));
}

/** Whole rows, or columns if `swapped`, go through the dense kernels. */
function onRows({ dtype, shape, rows, values }: RowSparse, swapped: boolean, f: Elementwise): AnyArray {
  const orient = (x: Operand) => (swapped ? transpose(x) : x);
  const pick = (x: Operand): Operand => {
    if (typeof x === "number") return x;
    const axis = x.shape.length - shape.length + (swapped ? 1 : 0);
    return x.shape[axis] === shape[0] ? take(x, rows, axis) : x;
  };
  const stored = makeDense(dtype, shape.with(0, rows.length), values);
  const block = toDense(orient(f(orient(stored), pick)));
  const result = makeRowSparse(block.dtype, shape, rows.slice(), block.data);
  return swapped ? makeTransposed(result) : result;
}

/** `f` on the stored values of a patterned host array, in its structure, and on any other operand whole. */
export function overPattern(x: Operand, f: Elementwise): Operand {
  const pattern = x as AnyArray;
  if (!isPatterned(x) || pattern.device) return f(x, (operand) => operand);
  const stored = isKind(pattern, "transposed") ? pattern.parent : pattern;
  return isKind(stored, "rowSparse") ? onRows(stored, stored !== pattern, f) : onEntries(pattern, f);
}
