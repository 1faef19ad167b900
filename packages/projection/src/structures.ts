// The orthogonal projection onto each standard structure. A closure here captures a primal's pattern and
// never the primal, so that a projector does not keep its values alive.
import {
  type AnyArray,
  type AnyBatch,
  castStorage,
  type Diagonal,
  elementsOf,
  entriesOf,
  type FloatDType,
  type HostArray,
  isBatch,
  makeDense,
  makeDiagonal,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  newStorage,
  type Offset,
  type Shape,
  type SquareKind,
  type StandardArray,
  sizeOf,
  untraced,
} from "@structured-arrays/core/protocol";
import { conform } from "./conform";
import { isUniform, sample, withFields } from "./pattern";

/** Takes a tangent of its primal's shape, in any dtype. */
export type Constraint = (tangent: AnyArray) => AnyArray;

/** The diagonal of a square host matrix, as a vector that is static or lazy if the matrix is. */
export function diagonalOf(verb: string, x: AnyArray, dtype: FloatDType): AnyArray {
  const n = x.shape[0];
  if (x.kind === "diagonal") return (x as Diagonal).values;
  if (isUniform(x)) return withFields(x, { shape: [n] });
  const positions = newStorage(verb, "float64", n);
  for (let i = 0; i < n; i++) positions[i] = i * (n + 1);
  const data = sample(verb, x, positions, dtype);
  return x.kind === "static"
    ? withFields(x, { dtype, shape: [n], data: [...data] })
    : makeDense(dtype, [n], data);
}

function ontoDiagonal(verb: string, dtype: FloatDType, ontoValues: Constraint): Constraint {
  return (tangent) => {
    const values = ontoValues(diagonalOf(verb, tangent, dtype));
    return values === (tangent as Diagonal).values ? tangent : makeDiagonal(values as HostArray);
  };
}

function ontoSquare(verb: string, dtype: FloatDType, kind: SquareKind): Constraint {
  return (tangent) => {
    const { shape } = tangent;
    if (tangent.kind === kind || tangent.kind === "diagonal") return conform(verb, tangent, shape, dtype);
    const source = elementsOf(verb, tangent).data;
    const data = castStorage(verb, source, dtype);
    for (let row = 0, n = shape[0]; kind === "symmetric" && row < n; row++) {
      for (let column = row + 1; column < n; column++) {
        data[row * n + column] = source[row * n + column] / 2 + source[column * n + row] / 2;
      }
    }
    return makeSquare(kind, makeDense(dtype, shape, data));
  };
}

function ontoSparse(verb: string, dtype: FloatDType, positions: Float64Array): Constraint {
  return (tangent) =>
    makeSparse(dtype, tangent.shape, positions.slice(), sample(verb, tangent, positions, dtype));
}

/** With `swapped`, the primal and its tangents are the transposes of a matrix of this `shape`. */
function ontoRows(
  verb: string,
  dtype: FloatDType,
  shape: Shape,
  rows: Int32Array,
  swapped: boolean,
): Constraint {
  return (tangent) => {
    const width = sizeOf(shape, 1);
    const positions = new Float64Array(rows.length * width).map((_, i) => {
      const row = rows[Math.floor(i / width)];
      return swapped ? (i % width) * shape[0] + row : row * width + (i % width);
    });
    const result = makeRowSparse(dtype, shape, rows.slice(), sample(verb, tangent, positions, dtype));
    return swapped ? makeTransposed(result) : result;
  };
}

function ontoDense(verb: string, dtype: FloatDType): Constraint {
  return (tangent) => conform(verb, tangent, tangent.shape, dtype);
}

function ontoBatch(verb: string, dtype: FloatDType, { asBatch }: AnyBatch): Constraint {
  return (tangent) => {
    const conformed = conform(verb, tangent, tangent.shape, dtype);
    return isBatch(conformed) ? conformed : untraced(() => asBatch(conformed));
  };
}

/** The projection for a primal, as if its axes started at 0. */
export function constraintOf(verb: string, primal: AnyArray, dtype: FloatDType): Constraint {
  const project = primal.family?.project?.(primal, dtype);
  // To stay small, static cannot read hand-written arrays and clones, which have no methods.
  if (project) return primal.kind === "static" ? (t) => project(t.family ? t : elementsOf(verb, t)) : project;
  if (isBatch(primal)) return ontoBatch(verb, dtype, primal);
  const x = primal as StandardArray | Offset;
  const stored = x.kind === "transposed" ? x.parent : x;
  if (stored.kind === "rowSparse") return ontoRows(verb, dtype, stored.shape, stored.rows, stored !== x);
  switch (x.kind) {
    case "offset":
      return constraintOf(verb, x.parent, dtype);
    case "diagonal":
      return ontoDiagonal(verb, dtype, constraintOf(verb, x.values, dtype));
    case "upper":
    case "lower":
    case "symmetric":
      return ontoSquare(verb, dtype, x.kind);
    case "sparse":
      return ontoSparse(verb, dtype, x.positions);
    default:
      return primal.family?.hasStructuralZeros
        ? ontoSparse(verb, dtype, entriesOf(verb, primal).positions)
        : ontoDense(verb, dtype);
  }
}
