import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { dot as dotKernel } from "../kernels";
import {
  type AnyArray,
  type BasicVerbs,
  type Call,
  checkShape,
  dtypeOf,
  fail,
  floating,
  hasStructuralZeros,
  type Layout,
  linear,
  type Operand,
  type Primitive,
  promote,
  type Result,
  type Scalar,
  type Shape,
  sameShape,
  shapeOf,
  showList,
  sizeOf,
  strict,
  summable,
  toStandard,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { kronStandard, padShape } from "../standard/kron";
import { intersect } from "../standard/sample";
import { isSparse } from "../standard/structure";

type Pair = [a: AnyArray, b: AnyArray];

/** Whether `mul` could wrap a product that does not fit. `matmul` refuses it, as every product must. */
export function mayWrap(factors: Pair): boolean {
  return factors.every((x) => x.dtype === "int32");
}

/**
 * The Kronecker product, at any rank. A sparse operand gives a sparse result, and two of one square kind keep it.
 * @example
 * toArray(kron(dense([1, 10]), dense([1, 2]))); // => [1, 2, 10, 20]
 */
export const kron = /* @__PURE__ */ strict(
  "kron(a, b)",
  <A extends AnyArray, B extends AnyArray>(a: A, b: B): Result<A | B> =>
    apply(KRON, [operand("kron", a), operand("kron", b)], []),
);

/** With the axes of both operands interleaved, a Kronecker product is a broadcast product of these two shapes. */
function interleaved(operands: Pair): [a: Shape, b: Shape] {
  const rank = Math.max(...operands.map((x) => shapeOf(x).length));
  const [a, b] = operands.map((x) => padShape(shapeOf(x), rank));
  return [a.flatMap((length) => [length, 1]), b.flatMap((length) => [1, length])];
}

function kronLayout(operands: Pair): Layout {
  const [a, b] = interleaved(operands);
  const shape = Array.from({ length: a.length / 2 }, (_, axis) => a[2 * axis] * b[2 * axis + 1]);
  return { shape: checkShape("kron", shape), dtype: promote(operands[0].dtype, operands[1].dtype) };
}

const KRON: Primitive<Pair, []> = {
  name: "kron",
  run: kron,
  infer: kronLayout,
  host: kronStandard,
  derivative: /* @__PURE__ */ linear((dy, { operands }, index, { mul, reshape, sumTo }) => {
    const shapes = interleaved(operands);
    const blocks = reshape(
      dy,
      shapes[0].map((length, axis) => length * shapes[1][axis]),
    );
    const terms = mul(blocks, reshape(operands[1 - index], shapes[1 - index]));
    return reshape(sumTo(terms, shapes[index]), shapeOf(operands[index]));
  }),
  batch: "composite",
  composite(operands, _, { matmul, mul, reshape }) {
    const [multiply, unitAxes] = mayWrap(operands) ? [matmul, [1, 1]] : [mul, []];
    const [a, b] = interleaved(operands).map((shape, i) => reshape(operands[i], [...shape, ...unitAxes]));
    return reshape(multiply(a, b), kronLayout(operands).shape);
  },
};

/**
 * The sum of the elementwise product of two arrays of one shape, at the cost of the one that stores less.
 * @example
 * dot(dense([1, 2, 3]), dense([4, 5, 6])); // => 32
 */
export const dot = /* @__PURE__ */ strict(
  "dot(a, b)",
  <A extends Operand, B extends Operand>(a: A, b: B): Scalar<A | B> =>
    apply(DOT, [operand("dot", a), operand("dot", b)], []),
);

/** The other operand in the dtype of the product, which a number beside integers would not give. */
function otherFactor([a, b]: Pair, index: number, { astype }: BasicVerbs): Operand {
  const other = index ? a : b;
  const dtype = floating(promote(dtypeOf(a), dtypeOf(b)));
  return typeof other === "number" || other.dtype === dtype ? other : astype(other, dtype);
}

const DOT: Primitive<Pair, []> = {
  name: "dot",
  run: dot,
  infer([a, b]) {
    if (!sameShape(a.shape, b.shape))
      fail("shape", "dot", `shapes differ, ${showList(a.shape)} and ${showList(b.shape)}`);
    return { shape: [], dtype: summable(promote(a.dtype, b.dtype)) };
  },
  host: (operands, _, call) => dotStandard(operands, call),
  derivative: /* @__PURE__ */ linear((dy, { operands }, index, verbs) =>
    verbs.mul(otherFactor(operands, index, verbs), dy),
  ),
  batch: "composite",
  composite: ([a, b], _, { matmul, mul, reshape, sum }) =>
    sum(
      mayWrap([a, b])
        ? matmul(reshape(a, [1, sizeOf(a.shape)]), reshape(b, [sizeOf(b.shape), 1]))
        : mul(a, b),
    ),
  givesNumber: true,
  neverFails: true,
};

function dotStandard([left, right]: Pair, call: Call): Operand {
  const { verb, dtype } = call;
  const a = toStandard(verb, left);
  const b = toStandard(verb, right);
  if (a.kind === "diagonal" && b.kind === "diagonal") return dot(a.values, b.values);
  if (!isSparse(a) && !isSparse(b)) {
    const total = dotKernel(elementsIn(verb, a, dtype), elementsIn(verb, b, dtype));
    // A triangle's zeros can only spoil the sum by making it NaN.
    if (!Number.isNaN(total) || !(hasStructuralZeros(a) || hasStructuralZeros(b))) return total;
  }
  if (a.kind === "dense" && b.kind === "sparse") return dotStandard([b, a], call);
  if (a.kind === "sparse" && b.kind === "dense" && a.dtype === b.dtype && dtype !== "int32") {
    const { positions, values } = a;
    let total = 0;
    for (let i = 0; i < values.length; i++) total += values[i] * b.data[positions[i]];
    return total;
  }
  const [, x, y] = intersect(verb, a, b, a.shape);
  return dot(x, y);
}
