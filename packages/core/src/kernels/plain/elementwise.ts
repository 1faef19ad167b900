import type { Storage } from "../../protocol/dtype";
import type { Shape } from "../../protocol/shape";
import type { BinaryVerb } from "../../protocol/verbs";
import { INT32, typeIndex, type Values } from "../types";
import { scalarBinary } from "./scalar";

/** Fills a run of `out`. Each operand has its own start and step. */
export function plainBinary(
  op: BinaryVerb,
  out: Storage,
  to: number,
  length: number,
  a: Values,
  i: number,
  aStep: number,
  b: Values,
  j: number,
  bStep: number,
): void {
  const wraps = op === "mul" && typeIndex(out) === INT32;
  for (const end = to + length; to < end; to++, i += aStep, j += bStep) {
    const left = typeof a === "number" ? +a : a[i];
    const right = typeof b === "number" ? +b : b[j];
    out[to] = wraps ? Math.imul(left, right) : scalarBinary(op, left, right);
  }
}

/** The length of an operand along an axis of the shape that it broadcasts to. */
export function lengthAlong(axis: number, shape: Shape, xShape: Shape): number {
  const own = axis + xShape.length - shape.length;
  return own < 0 ? 1 : xShape[own];
}

/** Fills the part of a non-empty `out` under `axis`. `to`, `i` and `j` count such parts of each array. */
export function plainBroadcast(
  op: BinaryVerb,
  out: Storage,
  shape: Shape,
  a: Storage,
  aShape: Shape,
  b: Storage,
  bShape: Shape,
  axis = 0,
  to = 0,
  i = 0,
  j = 0,
): void {
  const length = shape[axis];
  const aLength = lengthAlong(axis, shape, aShape);
  const bLength = lengthAlong(axis, shape, bShape);
  const aStep = aLength > 1 ? 1 : 0;
  const bStep = bLength > 1 ? 1 : 0;
  if (axis === shape.length - 1)
    plainBinary(op, out, to * length, length, a, i * aLength, aStep, b, j * bLength, bStep);
  else {
    for (let k = 0; k < length; k++) {
      plainBroadcast(
        op,
        out,
        shape,
        a,
        aShape,
        b,
        bShape,
        axis + 1,
        to * length + k,
        i * aLength + k * aStep,
        j * bLength + k * bStep,
      );
    }
  }
}

export function plainSelect(out: Storage, condition: Uint8Array, a: Values, b: Values): void {
  for (let i = 0; i < out.length; i++) {
    const chosen = condition[i] ? a : b;
    out[i] = typeof chosen === "number" ? +chosen : chosen[i];
  }
}
