import {
  asOperand,
  canVary,
  isBranch,
  isMarker,
  mapChildren,
  mapLeaves,
  strict,
} from "@structured-arrays/core/protocol";
import { projectorOf } from "./leaf";
import { noTangent } from "./tangents";
import type { Projector } from "./types";

type LeafProjector = (tangent: unknown) => unknown;

function leafProjector(leaf: unknown): LeafProjector {
  const primal = asOperand("projectTo", leaf);
  return canVary(primal) ? projectorOf("projectTo", primal) : () => noTangent;
}

function apply(projectors: unknown, tangent: unknown, path: string): unknown {
  if (isMarker(tangent)) return tangent;
  if (!isBranch(projectors)) return (projectors as LeafProjector)(tangent);
  return mapChildren("projectTo", projectors, tangent, path, apply);
}

function uncheckedProjectTo<P>(primal: P): Projector<P> {
  const projectors = mapLeaves("projectTo", primal, leafProjector);
  return strict("projector(tangent)", (tangent: unknown) => apply(projectors, tangent, "")) as Projector<P>;
}

/**
 * The orthogonal projection onto the directions in which `primal` can vary. It remembers the primal's kind,
 * shape, dtype and pattern, never its values, and takes lists and records leaf by leaf. A tangent that
 * already fits comes back uncopied; otherwise the cost is that of the entries which the result stores.
 * @example
 * const project = projectTo(symmetric(dense([[0, 0], [0, 0]])));
 * toArray(project(dense([[1, 2], [4, 3]]))); // => [[1, 3], [3, 3]]
 * projectTo(dense([1, 2, 3]))(dense([[1, 2, 3]])); // throws "projectTo: a tangent of shape [1, 3] does not fit [3]"
 */
export const projectTo = /* @__PURE__ */ strict("projectTo(primal)", uncheckedProjectTo);
