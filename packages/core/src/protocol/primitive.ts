// A primitive is an operation that is not made of other verbs. It is a value that holds all its own facts, so that
// nothing else needs a list of verbs, and a fact that is left out is a compile error.
import type { Expr, ScalarOp } from "../scalar/expression";
import type { BasicVerbs, DerivativeVerbs } from "./basic-verbs";
import type { DType, Storage } from "./dtype";
import type { Fold } from "./fold";
import type { AnyArray, Operand } from "./kinds";
import type { Shape } from "./shape";
import type { ReduceVerb, Verb, VerbArgs } from "./verbs";

/** The shape and dtype of a result. */
export interface Layout {
  readonly shape: Shape;
  readonly dtype: DType;
}

/** The arrays and numbers that a call computes with. Only these can be traced. */
export type Operands = readonly Operand[];
/** The settings of a call, such as an axis. They are checked and complete. */
export type Params = readonly unknown[];
/** A primitive's result, or the list of them if it has several. */
export type Results = Operand | readonly Operand[];

export interface Primitive<O extends Operands = Operands, P extends Params = Params> {
  /** The key for families' rules, which holds across copies of the packages. */
  readonly name: string;
  /** The verb, which takes the operands and then the parameters. A tracer calls it on the values one level down. */
  run(...args: never[]): unknown;
  /** Checks that the operands fit each other. It gives a list if the primitive has several results. */
  infer(operands: O, params: P): Layout | readonly Layout[];
  /** The rule for arrays in this thread's memory. It converts its operands itself, and never declines. */
  host(operands: O, params: P, call: Call): Results;
  /** `"flat"` results do not vary with the operands, and `"composite"` differentiates that form instead. */
  readonly derivative: Derivative<O, P> | "flat" | "composite" | "refused";
  /**
   * How `vmap` runs it. `"stacked"` is for a verb of one operand that takes leading axes already, and `"axis"` for one
   * whose first parameter is its axis, or `undefined` for all. `"moves"` gathers the elements that the verb would, and
   * `"each"` runs it item by item.
   */
  readonly batch: BatchRule<O, P> | "elementwise" | "stacked" | "axis" | "moves" | "composite" | "each";
  /** The same results from other verbs. */
  composite?(operands: O, params: P, verbs: BasicVerbs): Results;

  /** The function that an elementwise primitive applies to its broadcast operands. */
  readonly scalar?: ScalarOp;
  /** What a reduction does along the axis that is its first parameter, or without one, to all elements. */
  readonly fold?: Fold;
  /** An element of the result, as a formula of its operand's. `reduce` folds a term along the last axis. */
  rowFormula?(x: Expr, reduce: (fold: Pick<Fold, "combine" | "identity">, term: Expr) => Expr): Expr;
  /** Each element of the result is one of the operands' or zero, whatever their values. */
  readonly moves?: boolean;
  /** Each element of its first operand is added to one of the result, so its transpose `moves`. */
  readonly scatters?: boolean;
  /** The result is its one operand, broadcast or in another dtype. */
  readonly copies?: boolean;
  /** The result is its first operand in the structure of its second, so dense arrays of one layout pass unchanged. */
  readonly projects?: boolean;
  /** The result has its one operand's elements in the same order, under another shape. */
  readonly keepsOrder?: boolean;
  /** On floats it throws no error but those of `infer`, so `jit` may leave out a call whose results are not used. */
  readonly neverFails?: boolean;
  /** The result is the part of its one operand that the parameters `[axis, start, end]` give. */
  readonly isWindow?: boolean;
  /** The result is its one operand, with the axes in the order that its first parameter lists. */
  readonly permutes?: boolean;
  /** The result has the elements of all its operands, one operand after another, whatever their shapes. */
  readonly assembles?: boolean;
  /** It is the matrix product of its two operands. */
  readonly multiplies?: boolean;
  /** The result is a copy of its one operand, once each element is known to be an index below its second parameter. */
  readonly checksIndices?: boolean;
  /** The result may share memory with its operand. */
  readonly view?: boolean;
  /** It calls a function of the caller's, which may have effects. */
  readonly callsBack?: boolean;
  /** It writes to its first operand. */
  readonly writes?: boolean;
  /** Its last operand holds positions, and is no value to compute with. */
  readonly hasIndices?: boolean;
  /** The verb takes its operands in one list. */
  readonly variadic?: boolean;
  /** A result with no axes is a plain number, unless it is on a GPU. */
  readonly givesNumber?: boolean;
}

/** A checked call of a primitive, with the shape and dtype of its first result. */
export interface Call<V extends string = string> extends Layout {
  readonly verb: V;
  readonly primitive: Primitive;
  readonly operands: Operands;
  readonly params: Params;
  /** The layout of each result, if there are several. */
  readonly layouts: readonly Layout[] | undefined;
  /**
   * A destination that the rule may fill and return; if it returns something else, the verb copies that.
   * On the host it is dense, and shares memory only with an elementwise operand that has the same `data`.
   */
  readonly out: AnyArray | undefined;
  /**
   * The verb itself, for a rule that reduces its case to a simpler one without importing core. If the verb takes a
   * destination, `out` may follow the arguments.
   */
  run(...args: V extends Verb ? VerbArgs[V] : unknown[]): Operand;
  /** Storage for a result, not zeroed. Inside `grad` it comes from memory that is reused. */
  readonly allocate: (verb: string, dtype: DType, length: number) => Storage;
}

/** A call that has run, as a derivative sees it. */
export interface Step<O extends Operands = Operands, P extends Params = Params> {
  readonly primitive: Primitive;
  readonly operands: O;
  readonly params: P;
  /** The first result. */
  readonly value: Operand;
  /** All the results, and after them any residuals. */
  readonly results: Operands;
  /** Whether reverse mode has made the cotangent dense for speed, so that its zeros must stay exact as structural ones do. */
  readonly hasFilledZeros?: boolean;
}

/** A tangent for each operand or result. `undefined` is zero. */
export type Tangents = readonly (Operand | undefined)[];

/** The rules are written with verbs, so they keep structure, run on a GPU, and can be differentiated in turn. */
export interface Derivative<O extends Operands = Operands, P extends Params = Params> {
  /** The result's tangent, or a list for several results. It is linear in the operands' tangents, of which some are given. */
  forward(tangents: Tangents, step: Step<O, P>, verbs: DerivativeVerbs): Operand | Tangents | undefined;
  /**
   * The cotangent of operand `index`, from that of the one result. With a `support`, it need only be right where that
   * array stores an entry. Only linear primitives must have this rule: without it, reverse mode transposes `forward`.
   */
  backward?(
    dy: Operand,
    step: Step<O, P>,
    index: number,
    verbs: DerivativeVerbs,
    support?: AnyArray,
  ): Operand | undefined;
  /** Whether the cotangent of operand `index` is computed from the values of `operand`. By default it is. */
  reads?(index: number, operand: number): boolean;
  /** Runs in place of the verb, and gives its results followed by by-products that the rules use, such as factors. */
  withResiduals?(operands: O, params: P): Operands;
  /** The operands that these rules cover. If another one varies, the composite form is differentiated instead. */
  readonly covers?: readonly number[];
}

/** A call inside `vmap`. Batched operands have one more axis than the call's own, which is their first. */
export interface Batch<O extends Operands = Operands, P extends Params = Params> {
  readonly operands: O;
  readonly params: P;
  readonly isBatched: readonly boolean[];
  readonly size: number;
  /** The call on one item. */
  readonly call: Call;
}

/** Gives the results for all items, each with the batch as its first axis. */
export type BatchRule<O extends Operands = Operands, P extends Params = Params> = {
  rule(batch: Batch<O, P>, verbs: BasicVerbs): Results;
}["rule"];

/** The fold of a call to a reduction. */
export function foldOf(call: Call<ReduceVerb>): Fold {
  return call.primitive.fold as Fold;
}

/** The arguments of a primitive's verb, and of a family's rule for it. */
export function argumentsOf(primitive: Primitive, operands: Operands, params: Params): unknown[] {
  return primitive.variadic ? [operands, ...params] : [...operands, ...params];
}

/** Calls the verb of a call or a step again, on other operands. */
export function rerun<R extends Results = Operand>(
  call: Pick<Step, "primitive" | "params">,
  operands: Operands,
  params: Params = call.params,
): NoInfer<R> {
  return call.primitive.run(...(argumentsOf(call.primitive, operands, params) as never[])) as R;
}

/** The results as a list, even if there is just one. */
export function listOf<T>(results: T | readonly T[]): readonly T[] {
  return Array.isArray(results) ? results : [results as T];
}

/** Checks a call and works out its results' layouts. */
export function makeCall<O extends Operands, P extends Params>(
  primitive: Primitive<O, P>,
  operands: O,
  params: P,
  allocate: Call["allocate"],
): { -readonly [K in keyof Call]: Call[K] } {
  const inferred = primitive.infer(operands, params);
  const layouts = Array.isArray(inferred) ? (inferred as readonly Layout[]) : undefined;
  const { shape, dtype } = layouts ? layouts[0] : (inferred as Layout);
  const run = primitive.run as Call["run"];
  return {
    verb: primitive.name,
    primitive,
    operands,
    params,
    shape,
    dtype,
    layouts,
    out: undefined,
    run,
    allocate,
  };
}

/** The derivative of a primitive that is linear in each operand while the others stay fixed, as a product is. */
export function linear<O extends Operands, P extends Params>(
  backward: NonNullable<Derivative<O, P>["backward"]>,
): Derivative<O, P> {
  return {
    forward: (tangents, step, { add }) =>
      tangents
        .flatMap((tangent, i) => (tangent === undefined ? [] : rerun(step, step.operands.with(i, tangent))))
        .reduce((sum, term) => add(sum, term)),
    backward,
    reads: (index, operand) => operand !== index,
  };
}
