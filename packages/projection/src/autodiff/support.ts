// A value that depends on a diagonal or sparse parameter often varies at few positions, its support. Its
// cotangent matters only there. Supports come from what is traced, never from the kind that a value has.
import { add } from "@structured-arrays/core";
import {
  type AnyArray,
  entriesOf,
  makeDiagonal,
  makeSparse,
  type Operand,
  rerun,
  type Sparse,
  sameShape,
  shapeOf,
  tracing,
} from "@structured-arrays/core/protocol";
import { fill, zeros } from "@structured-arrays/fill";
import { isPatterned, withoutOrigin } from "../pattern";
import type { Operation } from "./traced";

/** Ones at the stored positions of `x`. */
function maskOf(x: AnyArray): Sparse {
  const { shape, positions } = entriesOf("grad", x);
  return makeSparse("float32", shape, positions, new Float32Array(positions.length).fill(1));
}

/** The support of a parameter, or of an explicit `diagonal`; `undefined` where every position can vary. */
export function declaredSupport(value: Operand): Sparse | undefined {
  const x = withoutOrigin(value) as AnyArray;
  if (x.device || tracing.takingAll) return undefined;
  // The whole diagonal can vary, also where its vector happens to store nothing.
  if (x.kind === "diagonal") return maskOf(makeDiagonal(fill(1, [x.shape[0]])));
  return x.kind === "sparse" || x.kind === "rowSparse" || x.kind === "banded" ? maskOf(x) : undefined;
}

/** Where the result of a call varies with its operand `index`, whose own support is `own`. */
function reach(operation: Operation, index: number, own: Sparse | undefined): Operand | undefined {
  const { primitive, operands, value } = operation;
  const other = operands[1 - index] as AnyArray;
  const fits = (x: Operand | undefined) => x !== undefined && sameShape(shapeOf(x), shapeOf(value));
  if (primitive.scalar) {
    const isMasked = primitive.scalar.absorbs?.includes(1 - index) && fits(other) && isPatterned(other);
    return fits(own) ? own : isMasked ? maskOf(other) : undefined;
  }
  if (!own) return undefined;
  const { name } = primitive;
  const isDiagonal = () =>
    (operands[0] as AnyArray).kind === "diagonal" && own.positions.every((p) => p % (own.shape[0] + 1) === 0);
  if (name === "astype" || (name === "inv" && isDiagonal())) return own;
  if (primitive.moves) return rerun(operation, operands.with(0, own));
  if (!other?.tracer && (name === "kron" || (name === "matmul" && isPatterned(other)))) {
    return rerun(operation, index ? [maskOf(other), own] : [own, maskOf(other)]);
  }
  return undefined;
}

/** The support of a call's result, from those of its traced operands. */
export function supportOf(operation: Operation): Sparse | undefined {
  const { primitive, inputs, operands, value } = operation;
  if (["diagonal", "banded", "sparse"].includes(primitive.name)) return declaredSupport(value);
  if (!inputs.some((input) => input?.support) || !shapeOf(value).length || (value as AnyArray).device)
    return undefined;
  let union: Operand | undefined;
  if (primitive.variadic) {
    const masks = operands.map((x, i) => (inputs[i] ? inputs[i].support : zeros(shapeOf(x))));
    if (masks.every((mask) => mask !== undefined)) union = rerun(operation, masks);
  } else {
    for (let i = 0; i < inputs.length; i++) {
      if (!inputs[i]) continue;
      const part = reach(operation, i, inputs[i]?.support);
      if (!part) return undefined;
      union = union && union !== part ? add(union, part) : part;
    }
  }
  if (inputs.some((input) => input?.support === union)) return union as Sparse | undefined;
  return union && isPatterned(union) ? maskOf(union as AnyArray) : undefined;
}
