// A value with few entries, such as `k·A` for a sparse `A`, often varies at few positions too: its support. Its
// cotangent matters only there. A support is where the tangent stores entries, so the forward rules find it. It never
// comes from the kind that a value has, as a parameter that starts as `zeros` varies everywhere.
import { add, sum } from "@structured-arrays/core";
import {
  type AnyArray,
  choose,
  entriesOf,
  hasStructuralZeros,
  innermost,
  isNumberLike,
  isSparseEnough,
  isTraced,
  listOf,
  makeDiagonal,
  makeSparse,
  type Operand,
  type Primitive,
  sameShape,
  shapeOf,
  sizeOf,
  storageOf,
  traceCall,
} from "@structured-arrays/core/protocol";
import { fill } from "@structured-arrays/fill";
import { isLazy, withoutOrigin } from "../pattern";
import type { Operation } from "./traced";
import { derivativeVerbs } from "./verbs";

const dtype = "float32";

function onesAtEntries(x: AnyArray): AnyArray {
  const traced = traceCall(ONES_AT_ENTRIES, [x], []);
  if (traced) return traced as AnyArray;
  if (!hasStructuralZeros(x)) return fill(1, x.shape, { dtype });
  // The whole diagonal can vary, also where its vector happens to store nothing.
  const stored = x.kind === "diagonal" ? makeDiagonal(fill(1, [x.shape[0]])) : withoutOrigin(x);
  const { positions } = entriesOf("grad", stored);
  return makeSparse(dtype, x.shape, positions, new Float32Array(positions.length).fill(1));
}

/** A primitive, so that under `jit` a support follows the entries of each call's arrays. */
const ONES_AT_ENTRIES: Primitive<[AnyArray], []> = {
  name: "onesAtEntries",
  run: onesAtEntries,
  infer: ([{ shape }]) => ({ shape, dtype }),
  host: ([x]) => onesAtEntries(x),
  derivative: "refused",
  batch: "stacked",
  neverFails: true,
};

const hasGaps = (x: Operand) => hasStructuralZeros(withoutOrigin(innermost(x)));

/** Ones wherever `x` stores an entry or, for an outer transformation, may get one; `undefined` for everywhere. */
function maskOf(x: Operand): AnyArray | undefined {
  if (!choose(x, hasGaps) || (x as AnyArray).device) return undefined;
  if (!isTraced(x) || x.tracer.takesAllCalls) return onesAtEntries(x as AnyArray);
  const inner = maskOf(x.inner);
  // Under `vmap`, one support serves all the items.
  if (inner && inner.shape.length > x.shape.length)
    return x.shape.length > 0 ? maskOf(sum(inner, 0)) : undefined;
  const { support, tangent } = x as { support?: AnyArray; tangent?: Operand };
  const varying = tangent === undefined ? support : maskOf(tangent);
  return inner && varying && maskOf(add(inner, varying));
}

/** The support of a parameter, which is its own pattern. */
export function declaredSupport(primal: Operand): AnyArray | undefined {
  const x = withoutOrigin(innermost(primal)) as AnyArray;
  return isLazy(x) || x.kind === "upper" || x.kind === "lower" ? undefined : maskOf(primal);
}

/** Whether a dense array of this shape would cost far more than `x` does. */
function hasFewEntries(x: Operand): boolean {
  const plain = withoutOrigin(innermost(x)) as AnyArray;
  return (
    hasStructuralZeros(plain) && !plain.device && isSparseEnough(storageOf(plain).length, sizeOf(plain.shape))
  );
}

/** The support of a call's one result. Where traced values are not computed, only the other operands tell whether it may have one. */
export function supportOf(operation: Operation, isComputed: boolean): AnyArray | undefined {
  const { primitive, derivative, inputs, operands, value } = operation;
  if (typeof value === "number" || value.shape.length === 0) return undefined;
  if (primitive.scalar || primitive.copies) {
    const first = inputs.find((input) => input)?.support;
    if (
      first &&
      sameShape(first.shape, value.shape) &&
      inputs.every((input) => !input || input.support === first)
    )
      return first;
  }
  const isSparse = (x: Operand, i: number) =>
    inputs[i] ? inputs[i].support !== undefined : choose(x, hasFewEntries);
  if (!(isComputed ? choose(value, hasFewEntries) : operands.some(isSparse))) return undefined;
  const everywhere = (x: Operand) => (isNumberLike(x) ? 1 : fill(1, shapeOf(x), { dtype }));
  const masks = inputs.map((input) => input && (input.support ?? everywhere(input)));
  const [tangent] = listOf(derivative.forward(masks, operation, derivativeVerbs));
  return tangent === undefined ? undefined : maskOf(tangent);
}
