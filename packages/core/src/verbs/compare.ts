import { operandWithOrigin } from "../dispatch/operand";
import {
  checkReadable,
  type HostArray,
  isKind,
  MAX_STORED,
  type Operand,
  sameShape,
  sizeOf,
} from "../protocol";
import { mul, notEqual, sub } from "./binary";
import { astype } from "./convert";
import { stack } from "./place";
import { max, min } from "./reduce";
import { abs } from "./unary";
import { where } from "./where";

/** Whether two arrays have the same axes, and `agree` in a dtype that holds both exactly. */
function compare(
  verb: string,
  left: Operand,
  right: Operand,
  agree: (a: HostArray, b: HostArray) => boolean,
): boolean {
  const arrays = [left, right].map((x) => operandWithOrigin(verb, x));
  for (const x of arrays) checkReadable(verb, x);
  const { shape, dtype } = arrays[0];
  const [from, to] = arrays.map((x) => x.origin ?? x.shape.map(() => 0));
  if (!sameShape(shape, arrays[1].shape) || !sameShape(from, to)) return false;
  if (sizeOf(shape) === 0) return true;
  const [a, b] = arrays.map((x) => {
    const values = (isKind(x, "offset") ? x.parent : x) as HostArray;
    return dtype === arrays[1].dtype && dtype === "float32"
      ? values
      : values.dtype === "float64"
        ? values
        : astype(values, "float64");
  });
  // A constant against a sparse array has no cheap difference, but then their extremes tell them apart.
  const extremes = (x: HostArray) => stack([min(x), max(x)]);
  return (sizeOf(shape) <= MAX_STORED || agree(extremes(a), extremes(b))) && agree(a, b);
}

/**
 * Whether two arrays have the same shape and values, whatever their kinds and dtypes. NaN equals nothing.
 * @example
 * equals(diagonal([1, 2]), dense([[1, 0], [0, 2]])); // => true
 */
export function equals(a: Operand, b: Operand): boolean {
  return compare("equals", a, b, (x, y) => max(notEqual(x, y)) === 0);
}

export interface Tolerance {
  /** Relative to `b`; 1e-5 by default. */
  readonly rtol?: number;
  /** Absolute; 1e-8 by default. */
  readonly atol?: number;
}

/**
 * Whether two arrays have the same shape and `|a − b| ≤ atol + rtol·|b|` everywhere. Equal infinities are close,
 * and NaN is close to nothing.
 * @example
 * allClose(dense([0.1 + 0.2]), dense([0.3])); // => true
 */
export function allClose(a: Operand, b: Operand, { rtol = 1e-5, atol = 1e-8 }: Tolerance = {}): boolean {
  return compare("allClose", a, b, (x, y) => {
    const excess = sub(abs(sub(x, y)), mul(abs(y), rtol));
    return max(where(notEqual(x, y), excess, 0)) <= atol;
  });
}
