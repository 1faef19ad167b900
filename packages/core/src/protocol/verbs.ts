import type { Expr } from "../scalar/expression";
import type { DType } from "./dtype";
import type { AnyArray, Dense, Operand, SquareKind } from "./kinds";
import type { Index, Shape } from "./shape";

export type UnaryVerb = "neg" | "abs" | "sign" | "exp" | "log" | "sqrt" | "tanh" | "sigmoid" | "relu";

export type Comparison = "equal" | "notEqual" | "less" | "lessEqual" | "greater" | "greaterEqual";

export type BinaryVerb = "add" | "sub" | "mul" | "div" | "pow" | "maximum" | "minimum" | Comparison;

export type ReduceVerb = "sum" | "mean" | "prod" | "max" | "min" | "argmax" | "argmin";

/** Checked positions on one axis, in any shape, in a private copy. They are `float64` only on an axis past 2^31. */
export type Indices = Dense<Int32Array | Float64Array>;

/**
 * With smoothed targets `t' = (1 − labelSmoothing)·t + labelSmoothing·Σt / classes`, the loss is
 * `−Σ classWeights·t'·logSoftmax(logits)` over the sum of the rows' weights. A row's weight is the mean of
 * `classWeights` under its target, 1 without them, and 0 if the target is all zeros.
 */
export interface CrossEntropySettings {
  readonly classWeights: Float64Array | undefined;
  readonly labelSmoothing: number;
}

/** The arithmetic of one step of an optimiser. */
export interface StepRule {
  /** The new parameter and moments. Their inputs are the gradient, the old parameter and moments, and the settings. */
  readonly formulas: readonly Expr[];
  readonly settings: readonly number[];
  /** Whether rows that the gradient does not store stay as they are, moments included. */
  readonly storedRowsOnly?: boolean;
  /** Whether a row that stores one entry counts as stored as a whole. */
  readonly wholeRows?: boolean;
  /** Given if the step only adds this multiple of the gradient, which stored entries can do in one pass. */
  readonly scale?: number;
}

/** The step of one parameter. A device gets all of its own in one call, so that several can share a dispatch. */
export interface LeafStep {
  readonly param: AnyArray;
  readonly gradient: AnyArray;
  readonly moments: readonly AnyArray[];
  readonly rule: StepRule;
  /** Called straight after its write has been queued. */
  done(): void;
}

type Each<Names extends string, Args> = { [Name in Names]: Args };

/**
 * The arguments that each verb hands to a rule. They are checked and complete: axes count from 0, ranges lie
 * inside their axis, and shapes hold no −1. `stack` and `sumTo` are made of other verbs and need no rule.
 */
export interface VerbArgs
  extends Each<UnaryVerb | SquareKind, [x: AnyArray]>,
    Each<BinaryVerb, [a: Operand, b: Operand]>,
    Each<ReduceVerb, [x: AnyArray, axis: number | undefined]> {
  where: [condition: AnyArray, a: Operand, b: Operand];
  softmax: [x: AnyArray];
  logSoftmax: [x: AnyArray];
  map: [x: AnyArray, f: (value: number, position: number) => number];
  /** Always a copy, even in the same dtype. */
  astype: [x: AnyArray, dtype: DType];
  cumsum: [x: AnyArray, axis: number];

  /** Axis `i` of the result is axis `axes[i]` of `x`. */
  transpose: [x: AnyArray, axes: readonly number[]];
  reshape: [x: AnyArray, shape: Shape];
  broadcastTo: [x: AnyArray, shape: Shape];
  concat: [xs: readonly AnyArray[], axis: number];
  slice: [x: AnyArray, axis: number, start: number, end: number];
  take: [x: AnyArray, indices: Indices, axis: number];
  /** The adjoint of `take`: the slices of `x`, summed into an axis of this `length`. */
  scatterAdd: [x: AnyArray, indices: Indices, axis: number, length: number];
  /** The index counts from `x.origin`, where there is one. */
  get: [x: AnyArray, index: Index];
  /** From a vector to the matrix with that diagonal. */
  diagonal: [x: AnyArray];
  /** From a matrix to its diagonal. */
  diag: [x: AnyArray];

  matmul: [a: AnyArray, b: AnyArray];
  kron: [a: AnyArray, b: AnyArray];
  dot: [a: AnyArray, b: AnyArray];
  norm: [x: AnyArray];
  trace: [x: AnyArray];
  det: [x: AnyArray];
  inv: [x: AnyArray];
  solve: [a: AnyArray, b: AnyArray];

  softmaxCrossEntropy: [logits: AnyArray, target: AnyArray, settings: CrossEntropySettings];

  /** These two write to their first argument and return it. `x` has the shape of `dst`. */
  accumulate: [dst: AnyArray, x: AnyArray, scale: number];
  optimiserStep: [first: AnyArray, steps: readonly LeafStep[]];
}

export type Verb = keyof VerbArgs;
