import { operandWithOrigin } from "../dispatch/operand";
import { allAgree } from "../kernels/loops/search.gen";
import { typeIndex } from "../kernels/types";
import {
  checkReadable,
  entriesOf,
  fail,
  type HostArray,
  isKind,
  MAX_STORED,
  type Operand,
  type Storage,
  sameShape,
  sizeOf,
  strict,
  toStandard,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { unite } from "../standard/sample";
import { isSparse } from "../standard/structure";
import { max, min } from "./reduce";

export interface Tolerance {
  /** Relative to `b`; 1e-5 by default. */
  readonly rtol?: number;
  /** Absolute; 1e-8 by default. */
  readonly atol?: number;
}

function valuesAgree(a: Storage, b: Storage, rtol: number, atol: number): boolean {
  return allAgree[typeIndex(a)](a, b, rtol, atol);
}

function extremesOf(x: HostArray): Storage {
  return Float64Array.of(min(x), max(x));
}

function isConstant({ kind }: HostArray): boolean {
  return kind === "fill" || kind === "ones" || kind === "zeros";
}

/** Compares arrays of one shape at the cost of what they store. */
function arraysAgree(verb: string, a: HostArray, b: HostArray, rtol: number, atol: number): boolean {
  if (sizeOf(a.shape) === 0) return true;
  // What is close to a constant lies in one interval, so the extremes decide.
  if (isConstant(a) || isConstant(b)) return valuesAgree(extremesOf(a), extremesOf(b), rtol, atol);
  if (a.kind === "eye" && b.kind === "eye") return true;
  const [x, y] = [toStandard(verb, a), toStandard(verb, b)];
  if (x.kind === "diagonal" && y.kind === "diagonal")
    return arraysAgree(verb, x.values, y.values, rtol, atol);
  if (!isSparse(x) || !isSparse(y))
    return valuesAgree(elementsIn(verb, x, x.dtype), elementsIn(verb, y, y.dtype), rtol, atol);
  const [, left, right] = unite(verb, entriesOf(verb, x), entriesOf(verb, y));
  return valuesAgree(left.data, right.data, rtol, atol);
}

function compare(verb: string, left: Operand, right: Operand, rtol: number, atol: number): boolean {
  const a = operandWithOrigin(verb, left) as HostArray;
  const b = operandWithOrigin(verb, right) as HostArray;
  checkReadable(verb, a);
  checkReadable(verb, b);
  if (!sameShape(a.shape, b.shape)) return false;
  if (a.shape.some((_, axis) => (a.origin?.[axis] ?? 0) !== (b.origin?.[axis] ?? 0))) return false;
  const [x, y] = [isKind(a, "offset") ? a.parent : a, isKind(b, "offset") ? b.parent : b];
  // Writing out a lazy diagonal is wasted if the extremes already differ.
  const mayAgree = sizeOf(a.shape) <= MAX_STORED || valuesAgree(extremesOf(x), extremesOf(y), rtol, atol);
  return mayAgree && arraysAgree(verb, x, y, rtol, atol);
}

/**
 * Whether two arrays have the same shape and values, whatever their kinds and dtypes. NaN equals nothing.
 * @example
 * equals(diagonal([1, 2]), dense([[1, 0], [0, 2]])); // => true
 */
export const equals = /* @__PURE__ */ strict("equals(a, b)", (a: Operand, b: Operand): boolean =>
  compare("equals", a, b, 0, 0),
);

/**
 * Whether two arrays have the same shape and `|a − b| ≤ atol + rtol·|b|` everywhere. Equal infinities are close,
 * and NaN is close to nothing.
 * @example
 * allClose(dense([0.1 + 0.2]), dense([0.3])); // => true
 */
export const allClose = /* @__PURE__ */ strict(
  "allClose(a, b, { rtol, atol })",
  (a: Operand, b: Operand, tolerance?: Tolerance): boolean => {
    const { rtol = 1e-5, atol = 1e-8 } = tolerance ?? {};
    if (!(rtol >= 0 && rtol < 1 && atol >= 0)) {
      fail(
        "bounds",
        "allClose",
        `rtol is ${rtol} and atol is ${atol}; use numbers from 0, with rtol below 1`,
      );
    }
    return compare("allClose", a, b, rtol, atol);
  },
);
