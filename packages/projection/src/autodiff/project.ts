// Projection as a primitive, so that a gradient that an outer transformation traces is projected too.
import { toDense } from "@structured-arrays/core";
import {
  type AnyArray,
  dtypeOf,
  floating,
  hasStructuralZeros,
  innermost,
  isKind,
  type Operand,
  type Primitive,
  savesMemory,
  shapeOf,
  sizeOf,
  traceCall,
} from "@structured-arrays/core/protocol";
import { projectorOf } from "../leaf";
import { isLazy } from "../pattern";

/** Whether the kind of a primal restricts the directions in which it can vary. */
export function constrains(primal: Operand): boolean {
  const x = innermost(primal) as AnyArray;
  return (
    !isLazy(x) &&
    (hasStructuralZeros(x) ||
      x.kind === "symmetric" ||
      (x.kind !== "static" && !x.device && !!x.family?.project))
  );
}

/** A tangent is made dense where its structure would save nothing. */
function settled(tangent: Operand, primal: Operand): Operand {
  const isFull =
    isKind(tangent, "sparse") &&
    !constrains(primal) &&
    !savesMemory(tangent.values.length, sizeOf(tangent.shape));
  return isFull || (isKind(tangent, "transposed") && tangent.parent.kind === "dense")
    ? toDense(tangent)
    : tangent;
}

/** `tangent` within the directions in which `primal` can vary. Either may be traced. */
export function project(tangent: Operand, primal: Operand, verb: string): Operand {
  if (typeof tangent === "number" && typeof primal === "number") return tangent;
  return (
    (traceCall(PROJECT, [tangent, primal], [verb]) as Operand | undefined) ??
    projectorOf(verb, primal)(settled(tangent, primal))
  );
}

const PROJECT: Primitive<[tangent: Operand, primal: Operand], [verb: string]> = {
  name: "projectTo",
  projects: true,
  run: project,
  infer: ([, primal]) => ({ shape: shapeOf(primal), dtype: floating(dtypeOf(primal)) }),
  host: (operands, params) => project(...operands, ...params),
  // A projection is its own adjoint, and only the pattern of the primal matters.
  derivative: {
    forward: ([t], { operands: [, primal], params: [verb] }) =>
      t === undefined ? t : project(t, primal, verb),
    backward: (dy, { operands: [, primal], params: [verb] }, index) =>
      index > 0 ? undefined : constrains(primal) ? project(dy, primal, verb) : dy,
    reads: () => false,
  },
  batch(
    { operands: [given, primal], params: [verb], isBatched, size, call },
    { broadcastTo, concat, reshape, take },
  ) {
    const tangent = isBatched[0] ? given : broadcastTo(given, [size, ...call.shape]);
    if (isBatched[1]) return project(tangent, primal, verb);
    if (!constrains(primal) || size === 0) return tangent;
    const itemAt = (i: number) => reshape(project(take(tangent, i, 0), primal, verb), [1, ...call.shape]);
    return concat(
      Array.from({ length: size }, (_, i) => itemAt(i)),
      0,
    );
  },
  view: true,
};
