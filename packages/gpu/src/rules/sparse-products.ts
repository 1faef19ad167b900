// Products of two arrays with structural zeros. The host pairs their entries, and the device multiplies the pairs.
import { type DType, lowerBound, type Shape } from "@structured-arrays/core/protocol";
import { type Patterned, type PatternKind, patterned } from "../arrays/patterned";
import { pick, relocate, unionKind } from "../arrays/patterns";
import { rowMajorStrides } from "../arrays/stored";
import { elementwise } from "../kernels/elementwise";
import { timesIn } from "../kernels/instructions";
import { planSegments, sumSegments } from "../kernels/segments";

/** Pair `i` multiplies entry `left[i]` of one operand by entry `right[i]` of the other, into `positions[i]`. */
function allocatePairs({ gpu }: Patterned, count: number) {
  gpu.checkLength(count);
  return { left: new Int32Array(count), right: new Int32Array(count), positions: new Float64Array(count) };
}

function sumPairs(
  a: Patterned,
  b: Patterned,
  pairs: ReturnType<typeof allocatePairs>,
  shape: Shape,
  dtype: DType,
): Patterned {
  const products = elementwise(
    a.gpu,
    timesIn(dtype),
    [pick(a.values, pairs.left), pick(b.values, pairs.right)],
    [pairs.left.length],
    dtype,
  );
  const segments = planSegments(a.gpu, pairs.positions);
  const values = sumSegments(segments, products.reshaped([products.size, 1]), dtype);
  return patterned(productKind(a, b, shape, values.size), shape, segments.keys, values);
}

/** A triangular kind stores its whole triangle, so a product is only that if it fills one. */
function productKind(a: Patterned, b: Patterned, [n]: Shape, count: number): PatternKind {
  const kind = unionKind(a.pattern.kind, b.pattern.kind);
  return kind === "diagonal" || count === (n * (n + 1)) / 2 ? kind : "sparse";
}

/** The matrix product, for operands with a key at each position; `undefined` if it takes more than `most` pairs. */
export function sparseProduct(a: Patterned, b: Patterned, dtype: DType, most: number): Patterned | undefined {
  const [inner, n] = b.shape;
  const [aKeys, bKeys] = [a.pattern.keys, b.pattern.keys];
  const starts = Int32Array.from(aKeys, (key) => lowerBound(bKeys, (key % inner) * n));
  const ends = Int32Array.from(aKeys, (key) => lowerBound(bKeys, ((key % inner) + 1) * n));
  const count = ends.reduce((total, end, i) => total + end - starts[i], 0);
  if (count > most) return undefined;
  const pairs = allocatePairs(a, count);
  for (let i = 0, pair = 0; i < aKeys.length; i++) {
    for (let j = starts[i]; j < ends[i]; j++, pair++) {
      pairs.left[pair] = i;
      pairs.right[pair] = j;
      pairs.positions[pair] = Math.floor(aKeys[i] / inner) * n + (bKeys[j] % n);
    }
  }
  return sumPairs(a, b, pairs, [a.shape[0], n], dtype);
}

/** The Kronecker product, for operands with a key at each position. */
export function sparseKron(a: Patterned, b: Patterned, shape: Shape, dtype: DType): Patterned {
  const strides = rowMajorStrides(shape);
  const blockStrides = strides.map(
    (stride, axis) => stride * (b.shape[axis - shape.length + b.shape.length] ?? 1),
  );
  const corners = relocate(a.pattern.keys, a.shape, blockStrides.slice(shape.length - a.shape.length));
  const offsets = relocate(b.pattern.keys, b.shape, strides.slice(shape.length - b.shape.length));
  const pairs = allocatePairs(a, corners.length * offsets.length);
  for (let pair = 0; pair < pairs.left.length; pair++) {
    pairs.left[pair] = pair / offsets.length;
    pairs.right[pair] = pair % offsets.length;
    pairs.positions[pair] = corners[pairs.left[pair]] + offsets[pairs.right[pair]];
  }
  return sumPairs(a, b, pairs, shape, dtype);
}
