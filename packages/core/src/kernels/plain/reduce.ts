import { dtypeOfStorage, type Storage } from "../../protocol/dtype";
import type { ReduceVerb } from "../../protocol/verbs";

/** Reduces `length` elements, `step` apart. */
function reduceRun(
  op: ReduceVerb,
  x: Storage,
  start: number,
  length: number,
  step: number,
  wraps: boolean,
): number {
  if (op === "sum" || op === "mean") {
    let total = 0;
    for (let i = 0; i < length; i++) total += x[start + i * step];
    return op === "sum" ? total : total / length;
  }
  if (op === "prod") {
    let total = 1;
    for (let i = 0; i < length; i++)
      total = wraps ? Math.imul(total, x[start + i * step]) : total * x[start + i * step];
    return total;
  }
  const sign = op === "max" || op === "argmax" ? 1 : -1;
  let best = -Infinity;
  let found = 0;
  for (let i = 0; i < length && !Number.isNaN(best); i++) {
    const value = sign * x[start + i * step];
    if (!(value <= best)) {
      best = value;
      found = i;
    }
  }
  return op === "max" || op === "min" ? sign * best : found;
}

export function reduceAll(op: ReduceVerb, x: Storage): number {
  return reduceRun(op, x, 0, x.length, 1, false);
}

export function reduceAxis(
  op: ReduceVerb,
  out: Storage,
  x: Storage,
  outer: number,
  length: number,
  inner: number,
): void {
  const wraps = dtypeOfStorage(x) === "int32";
  for (let o = 0; inner && o < outer; o++) {
    for (let j = 0; j < inner; j++)
      out[o * inner + j] = reduceRun(op, x, o * length * inner + j, length, inner, wraps);
  }
}

export function cumsum(out: Storage, x: Storage, outer: number, length: number, inner: number): void {
  for (let o = 0; out.length && o < outer; o++) {
    const start = o * length * inner;
    for (let i = start; i < start + length * inner; i++)
      out[i] = i < start + inner ? x[i] : out[i - inner] + x[i];
  }
}

export function dot(a: Storage, b: Storage): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function norm(x: Storage): number {
  const squares = dot(x, x);
  if (!(squares < 1e-280 || squares === Infinity)) return Math.sqrt(squares);
  const scale = squares < 1 ? 2 ** 600 : 2 ** -600;
  let total = 0;
  for (let i = 0; i < x.length; i++) total += (x[i] * scale) ** 2;
  return Math.sqrt(total) / scale;
}

export function allFinite(x: Storage): boolean {
  for (let i = 0; i < x.length; i++) if (!Number.isFinite(x[i])) return false;
  return true;
}
