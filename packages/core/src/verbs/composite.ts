// What verbs that are made of other verbs share.

import { operand } from "../dispatch/operand";
import { allocate } from "../kernels";
import { type Spread, type Tally, tallyAxis } from "../kernels/tally";
import {
  type AnyArray,
  checkRunning,
  choose,
  type Dense,
  type DType,
  type FillFields,
  fail,
  hasStructuralZeros,
  innermost,
  isKind,
  isTraced,
  makeDense,
  newStorage,
  type Operand,
  type Primitive,
  type Shape,
  shapeOf,
  sizeOf,
  traceCall,
  tracing,
} from "../protocol";
import { aroundAxis } from "../standard/positions";

/**
 * Whether `x` is dense and nothing is tracing it. A composite may then make one pass of its own, where its verbs would
 * each allocate and fill an array.
 */
export function isPlainDense(x: Operand): x is Dense {
  return (x as AnyArray).kind === "dense" && !tracing.takingAll;
}

/** `jit` unrolls the verbs on smaller arrays, which is quicker than any pass. */
const MIN_WHOLE_SIZE = 128;

type Pass = (x: AnyArray) => Operand;

/**
 * `f(x)`, for a composite whose own pass beats the loop that `jit` would make of its verbs. Where only `jit` follows a
 * dense `x`, that records `f` as one call. The result has this `dtype`.
 */
export function inOwnPass(x: AnyArray, verb: string, dtype: DType, f: Pass): Operand {
  const { takingAll } = tracing;
  const isWhole =
    takingAll &&
    (x.tracer ?? takingAll) === takingAll &&
    kindOf(x) === "dense" &&
    sizeOf(x.shape) >= MIN_WHOLE_SIZE;
  return isWhole ? (traceCall({ ...OWN_PASS, name: `${verb}(x)` }, [x], [verb, dtype, f]) as Operand) : f(x);
}

const OWN_PASS: Omit<Primitive<[AnyArray], [verb: string, DType, Pass]>, "name"> = {
  run: inOwnPass,
  // The shape is known only by running it.
  infer: (_, [, dtype]) => ({ shape: [], dtype }),
  host: ([x], [, , f]) => f(x),
  derivative: "refused",
  batch: "each",
  neverFails: true,
};

/** The kind of `x` under any tracers. It may choose between formulas, but each must be right for every kind. */
function kindOf(x: Operand): string {
  return (innermost(x) as AnyArray).kind ?? "dense";
}

function hasFullKind(x: Operand): boolean {
  const array = innermost(x);
  // A triangle stores half of its elements, and a formula of zeros is one number.
  return (
    !hasStructuralZeros(array) || isKind(array, "upper") || isKind(array, "lower") || kindOf(x) === "zeros"
  );
}

/** Whether a formula of every element of `x` costs about as much as what it stores. */
export function isFull(x: Operand): boolean {
  return choose(x, hasFullKind);
}

const hasDenseKind = (x: Operand) => kindOf(x) === "dense";

/** Whether `x` is dense under any tracers. */
export function isDense(x: Operand): boolean {
  return choose(x, hasDenseKind);
}

/** The values of `x` under any derivatives, for a verb whose result's shape depends on them. */
export function valuesOf(verb: string, x: AnyArray, instead: string): AnyArray {
  // Under `vmap`, the value one level down holds all the items, and so has more axes.
  if (tracing.takingAll || (isTraced(x) && shapeOf(x.inner).length > x.shape.length)) {
    fail(
      "autodiff",
      verb,
      `the shape of its result depends on values, which jit and vmap cannot follow; use ${instead}`,
    );
  }
  if (!isTraced(x)) return x;
  checkRunning(verb, x.tracer);
  return valuesOf(verb, operand(verb, x.inner), instead);
}

/** A constant in no memory, as an operand for a verb on the host or on a GPU. Without a `value`, it is structural zeros. */
export function constant(shape: Shape, dtype: DType, value?: number): FillFields {
  return { kind: value === undefined ? "zeros" : "fill", dtype, shape, value: value ?? 0 };
}

/** A constant array on the device of `x`, if that has one. */
export function beside(x: AnyArray, array: AnyArray): AnyArray {
  return x.device?.upload(array) ?? array;
}

/** The row numbers of the matrices in `x` as a column, and their column numbers as a row. */
export function gridOf(verb: string, x: AnyArray): [rows: AnyArray, columns: AnyArray] {
  const numbers = (shape: Shape) => {
    const data = newStorage(verb, "int32", shape[0] * shape[1]);
    for (let i = 0; i < data.length; i++) data[i] = i;
    return beside(x, makeDense("int32", shape, data));
  };
  const [rows, columns] = x.shape.slice(-2);
  return [numbers([rows, 1]), numbers([1, columns])];
}

/** A reduction of a dense array in one pass, with the flags of its totals. With no axis left, it gives a number. */
export function tallied(
  verb: string,
  x: Dense,
  axis: number | undefined,
  tally: Tally,
  dtype: DType,
  spread?: Spread,
): [result: Operand, flags: number] {
  const shape = axis === undefined ? [] : x.shape.toSpliced(axis, 1);
  const data = allocate(verb, shape.length > 0 ? dtype : "float64", sizeOf(shape));
  const around = axis === undefined ? ([1, x.data.length, 1] as const) : aroundAxis(x.shape, axis);
  const flags = tallyAxis(tally, data, x.data, around, spread);
  return [shape.length > 0 ? makeDense(dtype, shape, data) : data[0], flags];
}
