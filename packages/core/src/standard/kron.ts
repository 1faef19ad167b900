import { binaryBroadcast } from "../kernels";
import {
  type Call,
  checkStorable,
  type Dense,
  entriesOf,
  type HostArray,
  makeDense,
  makeDiagonal,
  makeSquare,
  type Shape,
  sizeOf,
  sparseFromEntries,
  sparseToDense,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { mul } from "../verbs/binary";
import { astype } from "../verbs/convert";
import { elementsIn, resultFor } from "./elements";
import { integerProduct } from "./integers";
import { pairwiseSums, restride, stridesOf } from "./positions";
import { hasZeros, isThin, isTriangular, storedCount } from "./structure";

/** A shape with leading axes of length 1, up to `rank`. */
export function padShape(shape: Shape, rank: number): Shape {
  return shape.length === rank ? shape : [...new Array<number>(rank - shape.length).fill(1), ...shape];
}

export function kronStandard([left, right]: VerbArgs["kron"], call: Call<"kron">): HostArray {
  const { verb, dtype, shape } = call;
  const a = toStandard(verb, left);
  const b = toStandard(verb, right);
  if (a.kind === "diagonal" && b.kind === "diagonal")
    return makeDiagonal(call.run(a.values, b.values) as HostArray);
  if (a.dtype === "int32" && b.dtype === "int32") {
    return integerProduct(verb, a, b, 1, (x, y) => call.run(astype(x, "float64"), y) as HostArray);
  }
  if (storedCount(a) === 0 && isThin(a)) return sparseFromEntries(dtype, shape, [], []);
  if (storedCount(b) === 0 && isThin(b)) return sparseFromEntries(dtype, shape, [], []);
  const [outer, inner] = [padShape(a.shape, shape.length), padShape(b.shape, shape.length)];
  let whole: Dense;
  if (hasZeros(a) || hasZeros(b)) {
    if (!isThin(a) && !isThin(b)) checkStorable(verb, sizeOf(shape));
    const [x, y] = [entriesOf(verb, a), entriesOf(verb, b)];
    const strides = stridesOf(shape);
    const blockStrides = strides.map((stride, axis) => stride * inner[axis]);
    const positions = pairwiseSums(
      verb,
      restride(x.positions, outer, blockStrides),
      restride(y.positions, inner, strides),
    );
    const values = mul(
      makeDense(x.dtype, [x.values.length, 1], x.values),
      makeDense(y.dtype, [y.values.length], y.values),
    );
    const result = sparseFromEntries(dtype, shape, positions, values.data);
    if (isThin(a) || isThin(b)) return result;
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
    binaryBroadcast(
      "mul",
      whole.data,
      axes,
      elementsIn(verb, a, dtype),
      aAxes,
      elementsIn(verb, b, dtype),
      bAxes,
    );
  }
  return a.kind === b.kind && (isTriangular(a) || a.kind === "symmetric") ? makeSquare(a.kind, whole) : whole;
}
