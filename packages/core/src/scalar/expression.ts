// A scalar function is defined once. Its SIMD and WGSL code, its derivatives and what it does to structural zeros
// all follow from that definition.
import type { DType } from "../protocol/dtype";

/** A formula of some numbered inputs. A truth is 0 or 1, and any number but 0 counts as true. */
export interface Expr {
  /** The function that is applied to `args`. An input and a constant have none. */
  readonly op: ScalarOp | undefined;
  readonly args: readonly Expr[];
  readonly input: number | undefined;
  readonly constant: number | undefined;
}

/** A formula, or a number that stands for a constant one. */
export type Term = Expr | number;

export interface ScalarDefinition {
  readonly name: string;
  /** The result's dtype, given the one in which the operands meet. */
  dtype(operands: DType): DType;
  /** The function in float64, with a parameter for each operand. It serves tiny arrays, and is the tests' reference. */
  value(...xs: number[]): number;
  /** The function on int32, where rounding `value` would not wrap correctly. */
  integer?(...xs: number[]): number;
  /** The function in terms of simpler ones, which becomes SIMD and WGSL. Each emitter knows the instructions by name. */
  readonly expr: ((...xs: Expr[]) => Term) | "instruction";
  /** The formula on int32, where it is another one. */
  readonly integerExpr?: (...xs: Expr[]) => Term;
  /** The derivative in each operand, from the result `y` and the operands. A flat function has none. */
  readonly slopes: ((y: Expr, ...xs: Expr[]) => Term[]) | "flat";
  /** The operands whose structural zeros give an exact zero, even beside NaN, as in a product. */
  readonly absorbs?: readonly number[];
  /** Whether `expr` needs float64 to give an accurate float32. */
  readonly wide?: boolean;
  /** About how many simple functions `value` costs, if it interprets a formula. */
  readonly steps?: number;
  /** Whether a whole number beside an integer array leaves it an integer array. In other functions it makes a float. */
  readonly keepsIntegers?: boolean;
  /** Whether the result is a truth, which a kernel keeps as a mask. */
  readonly isTruth?: boolean;
}

/** A scalar function. Calling it builds a formula, and `value` computes it. */
export interface ScalarOp extends ScalarDefinition {
  (...xs: Term[]): Expr;
  readonly arity: number;
}

/** The input with this number, from 0. */
export function input(index: number): Expr {
  return { op: undefined, args: [], input: index, constant: undefined };
}

/** The first `count` inputs. */
export function inputs(count: number): Expr[] {
  return Array.from({ length: count }, (_, index) => input(index));
}

/** A term as a formula. */
export function exprOf(term: Term): Expr {
  return typeof term === "number" ? { op: undefined, args: [], input: undefined, constant: term } : term;
}

/**
 * Defines a scalar function. `elementwise` makes a verb of it.
 * @example
 * import { defineScalar, mul } from "@structured-arrays/core/scalar";
 * import { floating } from "@structured-arrays/core/protocol";
 * const cube = defineScalar({
 *   name: "cube",
 *   dtype: floating,
 *   value: (x) => x ** 3,
 *   expr: (x) => mul(mul(x, x), x),
 *   slopes: (_, x) => [mul(mul(x, x), 3)],
 * });
 * cube.value(2); // => 8
 */
export function defineScalar(definition: ScalarDefinition, arity = definition.value.length): ScalarOp {
  const { name, ...facts } = definition;
  const apply = (...xs: Term[]): Expr => ({
    op,
    args: xs.map(exprOf),
    input: undefined,
    constant: undefined,
  });
  const op: ScalarOp = Object.assign(Object.defineProperty(apply, "name", { value: name }), facts, { arity });
  return op;
}

/** `f` of a formula, where `f` gets each distinct node once and can `visit` its arguments. */
export function memoised<T>(f: (node: Expr, visit: (node: Expr) => T) => T): (node: Expr) => T {
  const known = new Map<Expr, T>();
  const visit = (node: Expr): T => {
    if (!known.has(node)) known.set(node, f(node, visit));
    return known.get(node) as T;
  };
  return visit;
}

/** Every distinct node of some formulas, each after its arguments. It needs no stack, so they may be deep. */
export function nodesOf(roots: readonly Expr[], argsOf = (node: Expr) => node.args): Expr[] {
  const done = new Set<Expr>();
  const waiting = roots.toReversed();
  while (waiting.length > 0) {
    const node = waiting[waiting.length - 1];
    const next = argsOf(node).find((arg) => !done.has(arg));
    if (next) waiting.push(next);
    else done.add(waiting.pop() as Expr);
  }
  return [...done];
}

/** Some formulas with a term in place of each input. */
export function substitute(roots: readonly Expr[], terms: readonly Term[]): Expr[] {
  const visit = memoised<Expr>((node, visit) =>
    node.op ? node.op(...node.args.map(visit)) : exprOf(node.input === undefined ? node : terms[node.input]),
  );
  for (const node of nodesOf(roots)) visit(node);
  return roots.map(visit);
}
