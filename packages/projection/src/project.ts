import {
  type AnyArray,
  fail,
  floating,
  type HostArray,
  makeDense,
  makeOffset,
  type Operand,
  storedAt,
} from "@structured-arrays/core/protocol";
import { checkTangentShape, conform } from "./conform";
import { conformOnDevice, constraintOnDevice } from "./device";
import { withoutOrigin } from "./pattern";
import { constraintOf } from "./structures";
import { isMarker, noTangent } from "./tangents";
import { asOperand, isBranch, mapChildren, mapTree } from "./tree";
import type { Projector } from "./types";

type LeafProjector = (tangent: unknown) => unknown;

const FOLLOWS_DEVICE = /^(number|fill|zeros|ones|eye|oneElement)$/;

/** A number as a 0-d array. */
export function asArray(x: Operand): AnyArray {
  return typeof x === "number" ? makeDense("float64", [], Float64Array.of(x)) : x;
}

function refuseTraced(verb: string, x: AnyArray): void {
  if (x.tape) fail("autodiff", verb, "cannot take a traced array; use core's verbs, or stopGradient");
}

/** The projector of one number or array that can vary. */
export function projectorOf(verb: string, primal: Operand): (tangent: unknown) => Operand {
  const array = asArray(primal);
  refuseTraced(verb, array);
  const { shape, origin, device } = array;
  const kind = typeof primal === "number" ? "number" : array.kind;
  const dtype = floating(array.dtype);
  const constrain = device ? constraintOnDevice(verb, array) : constraintOf(verb, array, dtype);
  return (given) => {
    const tangent = asArray(
      asOperand(verb, given) ?? fail("dtype", verb, "the tangent must be an array or a number"),
    );
    refuseTraced(verb, tangent);
    checkTangentShape(verb, tangent.shape, shape);
    if (device) return constrain(conformOnDevice(device.upload(tangent), shape));
    if (tangent.device) {
      if (!FOLLOWS_DEVICE.test(kind)) fail("device", verb, "the tangent is on a GPU and its primal is not");
      return conformOnDevice(tangent, shape);
    }
    const bare = withoutOrigin(tangent);
    if (kind === "number") return storedAt(bare, 0) ?? 0;
    const result = constrain(conform(verb, bare, shape, bare.dtype));
    if (!origin) return result;
    const passes = result === bare && String(tangent.origin) === String(origin);
    return passes ? tangent : makeOffset(result as HostArray, origin);
  };
}

function leafProjector(leaf: unknown): LeafProjector {
  const primal = asOperand("projectTo", leaf);
  return primal === undefined || (primal as AnyArray).dtype === "bool"
    ? () => noTangent
    : projectorOf("projectTo", primal);
}

function apply(projectors: unknown, tangent: unknown, path: string): unknown {
  if (isMarker(tangent)) return tangent;
  if (!isBranch(projectors)) return (projectors as LeafProjector)(tangent);
  return mapChildren("projectTo", projectors, tangent, path, apply);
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
export function projectTo<P>(primal: P): Projector<P> {
  const projectors = mapTree("projectTo", primal, leafProjector);
  return ((tangent: unknown) => apply(projectors, tangent, "")) as Projector<P>;
}
