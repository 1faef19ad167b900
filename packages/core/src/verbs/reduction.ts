// What all reductions share: their axes, `keepDims`, and the two shapes that a derivative takes.
import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type Derivative,
  type DerivativeVerbs,
  type DType,
  type Fold,
  fail,
  MAX_STORED,
  type Operand,
  type Plain,
  type Primitive,
  type Result,
  type Scalar,
  type Shape,
  type Step,
  shapeOf,
  showList,
  sizeOf,
  strict,
} from "../protocol";
import { checkAxisBeforeOptions } from "./arguments";
import { reshape, transpose } from "./layout";

/** One axis, a list of them, or `undefined` for all. A negative axis counts from the end. */
export type Axes = number | readonly number[] | undefined;

export interface ReduceOptions {
  /** Whether the reduced axes stay, with length 1, so that the result broadcasts against the operand. */
  readonly keepDims?: boolean | undefined;
}

/** A reduction drops its axes, and gives a number if none is left. It costs what the operand stores. */
export interface Reduction<Options = ReduceOptions> {
  <X extends Operand>(x: X): Scalar<X>;
  <X extends Operand>(x: X, axis: undefined, options?: Options & { readonly keepDims?: false }): Scalar<X>;
  <X extends AnyArray>(x: X, axis: number | readonly number[], options?: Options): Result<X>;
  <X extends AnyArray>(x: X, axis: Axes, options: Options & { readonly keepDims: true }): Result<X>;
  <X extends AnyArray>(x: X, axis: Axes, options?: Options): Result<X> | Scalar<X>;
}

/** As `Reduction`, for indices. They have no derivative, so under `grad` alone they are plain. */
export interface IndexReduction {
  <X extends Operand>(x: X): Scalar<Plain<X>>;
  <X extends AnyArray>(x: X, axis: number, options?: ReduceOptions): Result<Plain<X>>;
  <X extends AnyArray>(
    x: X,
    axis: number | undefined,
    options?: ReduceOptions,
  ): Result<Plain<X>> | Scalar<Plain<X>>;
}

export type ReductionStep = Step<[AnyArray], [axis: number | undefined]>;

/** The distinct axes from 0, ascending. */
export function checkAxes(verb: string, axes: Axes, rank: number): number[] {
  if (axes === undefined) return Array.from({ length: rank }, (_, axis) => axis);
  const list = (Array.isArray(axes) ? axes : [axes]).map((axis) => checkAxisBeforeOptions(verb, axis, rank));
  if (new Set(list).size < list.length)
    fail("shape", verb, `the axes ${showList(axes as number[])} repeat one`);
  return list.sort((a, b) => a - b);
}

/** A reduction over any axes, from one that takes a single axis or none. */
export function reduceOver(
  verb: string,
  x: AnyArray,
  axes: Axes,
  keepDims: boolean | undefined,
  reduce: (x: AnyArray, axis: number | undefined) => Operand,
): Operand {
  const { shape } = x;
  if (typeof (keepDims ?? false) !== "boolean")
    fail("dtype", verb, `keepDims is ${keepDims}; use true or false`);
  if (!keepDims && !Array.isArray(axes)) {
    return reduce(x, axes === undefined ? axes : checkAxisBeforeOptions(verb, axes as number, shape.length));
  }
  const list = checkAxes(verb, axes, shape.length);
  const others = [...shape.keys()].filter((axis) => !list.includes(axis));
  if (others.length === 0 && !keepDims) return reduce(x, undefined);
  // The axes are brought together and joined. A leading axis keeps the result an array, and so keeps its dtype.
  const areAdjacent = list.every((axis, i) => axis === list[0] + i);
  const first = areAdjacent ? (list[0] ?? 0) : others.length;
  const kept = others.map((axis) => shape[axis]);
  const joined = kept.toSpliced(first, 0, sizeOf(list.map((axis) => shape[axis])));
  const ordered = areAdjacent ? x : transpose(x, [...others, ...list]);
  const result =
    others.length === 0
      ? reduce(reshape(ordered, [1, ...joined]), 1)
      : reduce(list.length === 1 ? x : reshape(ordered, joined), first);
  return keepDims
    ? reshape(
        result,
        shape.map((length, axis) => (list.includes(axis) ? 1 : length)),
      )
    : result;
}

/** A reduction of an array of this `shape`, with the axis back in place so that it broadcasts. */
export function withAxis(reduced: Operand, shape: Shape, axis: number | undefined): Operand {
  return axis === undefined || shape.length === 1 ? reduced : reshape(reduced, shape.with(axis, 1));
}

/** Both modes of derivative, from the slope of the result in each element of the operand. */
export function fromSlopes<S extends Step<[AnyArray], readonly [axis?: number | undefined, ...unknown[]]>>(
  slopes: (step: S, verbs: DerivativeVerbs) => Operand,
): Derivative<S["operands"], S["params"]> {
  return {
    forward: ([t], step, verbs) =>
      verbs.sum(verbs.mul(t as Operand, slopes(step as S, verbs)), step.params[0]),
    backward: (dy, step, _, verbs) =>
      verbs.mul(slopes(step as S, verbs), withAxis(dy, shapeOf(step.operands[0]), step.params[0])),
  };
}

type ReductionPrimitive = Primitive<[AnyArray], [axis: number | undefined]>;

/** The verb for a fold. */
export function reduction<F>(
  fold: Fold,
  dtypeOf: (dtype: DType) => DType,
  host: ReductionPrimitive["host"],
  derivative: ReductionPrimitive["derivative"],
): F {
  const verb = fold.name;
  const reduce = (x: AnyArray, axis: number | undefined): Operand => apply(primitive, [x], [axis]);
  const run = strict(`${verb}(x, axis, { keepDims })`, (x: Operand, axes?: Axes, options?: ReduceOptions) => {
    if (fold.gives === "position" && Array.isArray(axes)) fail("shape", verb, "takes one axis at most");
    return reduceOver(verb, operand(verb, x), axes, options?.keepDims, reduce);
  });
  const primitive: ReductionPrimitive = {
    name: verb,
    run,
    infer([x], [axis]) {
      const length = axis === undefined ? sizeOf(x.shape) : x.shape[axis];
      const shape = axis === undefined ? [] : x.shape.toSpliced(axis, 1);
      if (length === 0 && !Number.isFinite(fold.identity)) {
        fail("shape", verb, `${showList(x.shape)} has no element to choose`);
      }
      if (length > MAX_STORED && shape.length > 0 && fold.gives === "position") {
        fail("limit", verb, `indices into an axis of length ${length} do not fit int32`);
      }
      return { shape, dtype: dtypeOf(x.dtype) };
    },
    host,
    derivative,
    batch: "axis",
    fold,
    givesNumber: true,
  };
  return run as F;
}
