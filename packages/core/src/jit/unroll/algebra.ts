// Arithmetic on the formulas of single elements. It folds zeros and ones away, and notes what must hold for that to be right.
import { type Guarded, usualArgsOf } from "../../emit/items";
import {
  type Expr,
  exprOf,
  inputs,
  memoised,
  nodesOf,
  type ScalarOp,
  type Term,
} from "../../scalar/expression";
import * as s from "../../scalar/instructions";
import { lower } from "../../scalar/lower";
import { isLength } from "../formulas";

const ZERO = /* @__PURE__ */ exprOf(0);

/** Where an operand of one of these is infinite or NaN, so is the result. */
const PROPAGATING = ["add", "sub", "mul", "neg", "abs", "sqrt", "fround"];

export class Algebra {
  private readonly conditions: Expr[] = [];
  private readonly positive = new Set<Expr>();
  private readonly finite = new Set<Expr>();

  /** Where this is false, the verbs have to give the answer, or the error. */
  require(condition: Expr): void {
    const {
      op,
      args: [a, b],
    } = condition;
    if (op === s.logicalAnd) for (const part of [a, b]) this.require(part);
    else if (op === s.less && b.constant === Infinity) this.requireFinite(a.op === s.abs ? a.args[0] : a);
    else this.conditions.push(condition);
    if (op === s.greater && (b.constant ?? -1) >= 0) this.positive.add(a);
  }

  requireFinite(x: Expr): void {
    this.finite.add(x);
  }

  apply(op: ScalarOp, ...terms: Term[]): Expr {
    const args = terms.map(exprOf);
    if (op !== s.assume && args.every(({ constant }) => constant !== undefined))
      return exprOf(op.value(...args.map(({ constant }) => constant as number)));
    if (op.expr === "instruction") return this.folded(op.name, args) ?? op(...args);
    if (!op.absorbs?.some((i) => args[i].constant === 0 || args[i].constant === 1)) return op(...args);
    // This is a tangent times a slope, and the product inside it can fold.
    return memoised<Expr>((node, visit) =>
      node.op ? this.apply(node.op, ...node.args.map(visit)) : (args[node.input ?? -1] ?? node),
    )(exprOf(op.expr(...inputs(op.arity))));
  }

  add = (a: Term, b: Term): Expr => this.apply(s.add, a, b);
  sub = (a: Term, b: Term): Expr => this.apply(s.sub, a, b);
  mul = (a: Term, b: Term): Expr => this.apply(s.mul, a, b);
  div = (a: Term, b: Term): Expr => this.apply(s.div, a, b);
  abs = (x: Term): Expr => this.apply(s.abs, x);
  sum = (terms: readonly Expr[]): Expr => this.fold(s.add, terms, 0);

  /** Combines the halves of a long list first, so that a processor can work on both at once. */
  fold(op: ScalarOp, terms: readonly Expr[], identity: number): Expr {
    if (terms.length <= 4)
      return terms.length ? terms.reduce((a, b) => this.apply(op, a, b)) : exprOf(identity);
    const half = terms.length >> 1;
    return this.apply(op, this.fold(op, terms.slice(0, half), 0), this.fold(op, terms.slice(half), 0));
  }

  private folded(name: string, [a, b, c]: readonly Expr[]): Expr | undefined {
    switch (name) {
      case "add":
        if (a.constant === 0 || b.constant === 0) return a.constant === 0 ? b : a;
        if (b.op === s.neg) return s.sub(a, b.args[0]);
        return a.op === s.neg ? s.sub(b, a.args[0]) : undefined;
      case "sub":
        return b.constant === 0 ? a : a.constant === 0 ? this.apply(s.neg, b) : undefined;
      case "neg":
        return a.op === s.neg ? a.args[0] : undefined;
      case "mul": {
        const [factor, x] = a.constant === undefined ? [b.constant, a] : [a.constant, b];
        if (factor === 0) this.requireFinite(x);
        if (factor === 0.5 && x.op === s.add && x.args[0] === x.args[1]) return x.args[0];
        // A sign is free once it reaches a sum.
        if (factor === undefined && (a.op === s.neg || b.op === s.neg))
          return this.apply(s.neg, a.op === s.neg ? this.mul(a.args[0], b) : this.mul(a, b.args[0]));
        return factor === 0 ? ZERO : factor === 1 ? x : factor === -1 ? this.apply(s.neg, x) : undefined;
      }
      case "div":
        // A length usually divides a whole vector, and one division takes as long as ten products.
        if (a.constant !== 0) return isLength(b) ? this.mul(a, s.div(1, b)) : undefined;
        this.require(s.greater(s.abs(b), 0));
        return ZERO;
      case "equal":
        return b.constant === 0 && a.op === s.sqrt && this.positive.has(a.args[0]) ? ZERO : undefined;
      case "select":
        if (a.constant !== undefined) return a.constant !== 0 ? b : c;
        return b.constant === 0 && c.constant === 0 ? ZERO : undefined;
      default:
        return undefined;
    }
  }

  /** The formulas as instructions, and one condition for all that was required. */
  finish(formulas: readonly Expr[], lanes: "float32" | "float64"): Guarded {
    const lowered = lower([...formulas, ...this.conditions, ...this.finite], lanes);
    const finite = [...new Set(lowered.splice(formulas.length + this.conditions.length))];
    const conditions = new Set(lowered.splice(formulas.length));
    // A value needs no check of its own if it would spoil another that is checked.
    const spoilers = ({ op, args }: Expr) => (op && PROPAGATING.includes(op.name) ? args : []);
    const implied = new Set(nodesOf(finite.flatMap(spoilers), spoilers));
    const total = this.sum(finite.filter((x) => !implied.has(x)));
    const condition = this.fold(s.logicalAnd, [s.less(s.abs(total), Infinity), ...conditions], 1);
    return { formulas: lowered, condition };
  }
}

/** Lowered formulas without their rare cases, if they have any. Much else then folds away. */
export function withoutRareCases(
  { formulas, condition }: Guarded,
  lanes: "float32" | "float64",
): Guarded | undefined {
  const nodes = nodesOf([...formulas, condition], usualArgsOf);
  if (!nodes.some(({ op }) => op === s.rarely)) return undefined;
  const algebra = new Algebra();
  const known = new Map<Expr, Expr>();
  const usualOf = (node: Expr) => known.get(node) ?? node;
  for (const node of nodes) {
    const args = usualArgsOf(node).map(usualOf);
    if (node.op === s.rarely) {
      algebra.require(args[0].op === s.logicalNot ? args[0].args[0] : s.logicalNot(args[0]));
      known.set(node, args[1]);
    } else if (node.op) known.set(node, algebra.apply(node.op, ...args));
  }
  algebra.require(usualOf(condition));
  return algebra.finish(formulas.map(usualOf), lanes);
}
