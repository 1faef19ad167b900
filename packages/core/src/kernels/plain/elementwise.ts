import { dtypeOfStorage, type Storage } from "../../protocol/dtype";
import type { Shape } from "../../protocol/shape";
import type { BinaryVerb, UnaryVerb } from "../../protocol/verbs";
import { broadcastCopy } from "./move";
import { scalarBinary, scalarUnary } from "./scalar";

type Values = Storage | number;
const at = (x: Values, i: number): number => (typeof x === "number" ? x : x[i]);

export function unary(op: UnaryVerb, out: Storage, x: Storage): void {
  for (let i = 0; i < out.length; i++) out[i] = scalarUnary(op, x[i]);
}

export function binary(op: BinaryVerb, out: Storage, a: Values, b: Values): void {
  const wraps = op === "mul" && dtypeOfStorage(out) === "int32";
  for (let i = 0; i < out.length; i++) {
    out[i] = wraps ? Math.imul(at(a, i), at(b, i)) : scalarBinary(op, at(a, i), at(b, i));
  }
}

export function binaryBroadcast(
  op: BinaryVerb,
  out: Storage,
  shape: Shape,
  a: Storage,
  aShape: Shape,
  b: Storage,
  bShape: Shape,
): void {
  const spread = (x: Storage, xShape: Shape) => {
    if (x.length === out.length) return x;
    const copy = new (x.constructor as Float64ArrayConstructor)(out.length);
    broadcastCopy(copy, shape, x, xShape);
    return copy;
  };
  binary(op, out, spread(a, aShape), spread(b, bShape));
}

export function select(out: Storage, condition: Uint8Array, a: Values, b: Values): void {
  for (let i = 0; i < out.length; i++) out[i] = condition[i] ? at(a, i) : at(b, i);
}

export function axpy(dst: Storage, x: Storage, scale: number): void {
  const wraps = dtypeOfStorage(dst) === "int32";
  for (let i = 0; i < dst.length; i++) dst[i] += wraps ? Math.imul(scale, x[i]) : scale * x[i];
}
