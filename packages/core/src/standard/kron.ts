import { allocate, applyScalar } from "../kernels";
import {
  type Call,
  checkStorable,
  type Dense,
  type DType,
  entriesOf,
  type HostArray,
  hasStructuralZeros,
  makeDense,
  makeDiagonal,
  makeSparse,
  makeSquare,
  newStorage,
  type Shape,
  type Sparse,
  sizeOf,
  sparseFromEntries,
  sparseToDense,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { mul } from "../scalar/instructions";
import { astype } from "../verbs/convert";
import { convert, elementsIn, resultFor } from "./elements";
import { integerProduct } from "./integers";
import { rowsOf } from "./pattern";
import { restride, stridesOf } from "./positions";
import { isSparse, isTriangular, storedCount } from "./structure";

/** A shape with leading axes of length 1, up to `rank`. */
export function padShape(shape: Shape, rank: number): Shape {
  return shape.length === rank ? shape : [...new Array<number>(rank - shape.length).fill(1), ...shape];
}

/** Pairs each row of `a` with each row of `b`, which for matrices lists the entries in order. */
function kronEntries(verb: string, a: Sparse, b: Sparse, shape: Shape, dtype: DType): Sparse {
  const strides = stridesOf(shape);
  const blockStrides = strides.map((stride, axis) => stride * b.shape[axis]);
  const [p, q] = [restride(a.positions, a.shape, blockStrides), restride(b.positions, b.shape, strides)];
  const [x, y] = [convert(verb, a.values, a.dtype, dtype), convert(verb, b.values, b.dtype, dtype)];
  const [aStarts, bStarts] = [a, b].map(({ shape: own, positions, values }) => {
    const width = own.at(-1) ?? 1;
    return rowsOf(makeSparse(dtype, [sizeOf(own) / width, width], positions, values)).starts;
  });
  const positions = newStorage(verb, "float64", p.length * q.length);
  const values = allocate(verb, dtype, positions.length);
  for (let aRow = 1, at = 0; aRow < aStarts.length; aRow++) {
    for (let bRow = 1; bRow < bStarts.length; bRow++) {
      for (let i = aStarts[aRow - 1]; i < aStarts[aRow]; i++) {
        for (let j = bStarts[bRow - 1]; j < bStarts[bRow]; j++, at++) {
          positions[at] = p[i] + q[j];
          values[at] = x[i] * y[j];
        }
      }
    }
  }
  return shape.length > 2
    ? sparseFromEntries(dtype, shape, positions, values)
    : makeSparse(dtype, shape, positions, values);
}

export function kronStandard([left, right]: VerbArgs["kron"], _: unknown, call: Call<"kron">): HostArray {
  const { verb, dtype, shape } = call;
  const a = toStandard(verb, left);
  const b = toStandard(verb, right);
  if (a.kind === "diagonal" && b.kind === "diagonal")
    return makeDiagonal(call.run(a.values, b.values) as HostArray);
  if (a.dtype === "int32" && b.dtype === "int32") {
    return integerProduct(verb, a, b, 1, (x, y) => call.run(astype(x, "float64"), y) as HostArray);
  }
  if (storedCount(a) === 0 && isSparse(a)) return sparseFromEntries(dtype, shape, [], []);
  if (storedCount(b) === 0 && isSparse(b)) return sparseFromEntries(dtype, shape, [], []);
  const [outer, inner] = [padShape(a.shape, shape.length), padShape(b.shape, shape.length)];
  let whole: Dense;
  if (hasStructuralZeros(a) || hasStructuralZeros(b)) {
    if (!isSparse(a) && !isSparse(b)) checkStorable(verb, sizeOf(shape));
    const [x, y] = [entriesOf(verb, a), entriesOf(verb, b)];
    const result = kronEntries(
      verb,
      makeSparse(x.dtype, outer, x.positions, x.values),
      makeSparse(y.dtype, inner, y.positions, y.values),
      shape,
      dtype,
    );
    if (isSparse(a) || isSparse(b)) return result;
    whole = sparseToDense(verb, result);
  } else {
    // With their axes interleaved, the Kronecker product is a broadcast product.
    const axes: number[] = [];
    const aAxes: number[] = [];
    const bAxes: number[] = [];
    for (let i = 0; i < 2 * shape.length; i++) {
      const length = (i % 2 ? inner : outer)[i >> 1];
      if (length === 1) continue;
      axes.push(length);
      aAxes.push(i % 2 ? 1 : length);
      bAxes.push(i % 2 ? length : 1);
    }
    whole = resultFor(call);
    const factors = [
      makeDense(dtype, aAxes, elementsIn(verb, a, dtype)),
      makeDense(dtype, bAxes, elementsIn(verb, b, dtype)),
    ];
    applyScalar(mul, dtype, makeDense(dtype, axes, whole.data), factors);
  }
  return a.kind === b.kind && (isTriangular(a) || a.kind === "symmetric") ? makeSquare(a.kind, whole) : whole;
}
