import { matmul, mul, transpose } from "@structured-arrays/core";
import {
  type AnyArray,
  elementsOf,
  entriesOf,
  floating,
  hasStructuralZeros,
  isKind,
  linear,
  lowerBound,
  makeSparse,
  newStorage,
  type Primitive,
  promote,
  type Sparse,
  storedAt,
  traceCall,
} from "@structured-arrays/core/protocol";
import { isUniform } from "../pattern";

/** The dot product of two rows of `depth` elements, which start at these row-major positions. */
type RowDot = (left: number, right: number) => number;

function denseRowDot(p: AnyArray, q: AnyArray, depth: number): RowDot {
  const a = elementsOf("grad", p).data;
  const b = elementsOf("grad", q).data;
  return (left, right) => {
    let total = 0;
    for (let k = 0; k < depth; k++) total += a[left + k] * b[right + k];
    return total;
  };
}

/** Walks the row that stores less and looks each entry up in the other, so unstored ones take no part. */
function patternedRowDot(p: AnyArray, q: AnyArray, depth: number): RowDot {
  const [a, b] = [p, q].map((x) =>
    hasStructuralZeros(x) ? entriesOf("grad", x) : isUniform(x) ? x : elementsOf("grad", x),
  );
  const count = (x: AnyArray, start: number) =>
    isKind(x, "sparse") ? lowerBound(x.positions, start + depth) - lowerBound(x.positions, start) : Infinity;
  const walk = ({ positions, values }: Sparse, start: number, other: AnyArray, otherStart: number) => {
    let total = 0;
    for (let i = lowerBound(positions, start); positions[i] < start + depth; i++) {
      const factor = storedAt(other, positions[i] - start + otherStart);
      if (factor !== undefined) total += values[i] * factor;
    }
    return total;
  };
  return (left, right) =>
    count(a, left) < count(b, right) ? walk(a as Sparse, left, b, right) : walk(b as Sparse, right, a, left);
}

function atPositions(p: AnyArray, q: AnyArray, { positions }: Sparse): Sparse {
  const [height, depth] = p.shape;
  const width = q.shape[0];
  const dtype = floating(promote(p.dtype, q.dtype));
  const rowDot = (hasStructuralZeros(p) || hasStructuralZeros(q) ? patternedRowDot : denseRowDot)(
    p,
    q,
    depth,
  );
  const values = newStorage("grad", dtype, positions.length);
  for (let i = 0; i < values.length; i++) {
    const row = Math.floor(positions[i] / width);
    values[i] = rowDot(row * depth, (positions[i] - row * width) * depth);
  }
  return makeSparse(dtype, [height, width], positions, values);
}

/** `p·qᵀ` at the positions of a support alone. */
export function sampledProduct(p: AnyArray, q: AnyArray, support: AnyArray): AnyArray {
  if (p.device || q.device) return matmul(p, transpose(q));
  const traced = traceCall(SAMPLED_PRODUCT, [p, q, support], []) as AnyArray | undefined;
  return traced ?? (isKind(support, "sparse") ? atPositions(p, q, support) : matmul(p, transpose(q)));
}

const SAMPLED_PRODUCT: Primitive<[p: AnyArray, q: AnyArray, support: AnyArray], []> = {
  name: "sampledProduct",
  run: sampledProduct,
  infer: ([p, q]) => ({ shape: [p.shape[0], q.shape[0]], dtype: floating(promote(p.dtype, q.dtype)) }),
  host: (operands) => sampledProduct(...operands),
  derivative: /* @__PURE__ */ linear((dy, { operands: [p, q, support] }, index) => {
    const sampled = mul(support, dy);
    return index ? matmul(transpose(sampled), p) : matmul(sampled, q);
  }),
  batch: "each",
  neverFails: true,
};
