// Rewrites formulas with instructions alone, for an emitter.
import { cast, type DType } from "../protocol/dtype";
import { valueIn } from "./evaluate";
import { type Expr, exprOf, memoised, nodesOf, type ScalarOp } from "./expression";

/** The names of the instructions. An emitter has a table over them, so one that it lacks is a compile error. */
export type Instruction = keyof typeof import("./instructions");

/** An instruction's result, where a constant operand decides it for every value of the others, NaN and −0 included. */
function shortcut({ name }: ScalarOp, [a, b, c]: readonly Expr[]): Expr | undefined {
  if (name === "select" || name === "rarely") {
    if (a.constant !== undefined) return a.constant !== 0 ? b : c;
    return b === c ? b : undefined;
  }
  if (name === "assume") return a.constant ? b : undefined;
  if (name === "mul" && a.constant === 1) return b;
  if ((name === "mul" || name === "div") && b.constant === 1) return a;
  if (name === "notEqual" && b.constant === 0 && a.op?.isTruth) return a;
  return name === "sub" && Object.is(b.constant, 0) ? a : undefined;
}

/**
 * The same formulas for lanes of this dtype, with constants folded and equal parts shared. Functions that the emitter
 * has `builtIn` stay as they are.
 */
export function lower(
  roots: readonly Expr[],
  dtype: DType,
  builtIn?: (op: ScalarOp, args: readonly Expr[]) => boolean,
): Expr[] {
  const shared = new Map<string, Expr>();
  const ids = new Map<Expr, number>();
  const share = (key: string, node: Expr): Expr => {
    if (!shared.has(key)) {
      shared.set(key, node);
      ids.set(node, ids.size);
    }
    return shared.get(key) as Expr;
  };
  const constant = (given: number) => {
    // A constant that int32 lanes cannot hold is kept, so that an emitter can refuse it.
    const value = dtype === "float32" ? cast(given, dtype) : given;
    return share(Object.is(value, -0) ? "-0" : `${value}`, exprOf(value));
  };
  const visit = memoised<Expr>((node, visit) => {
    const { op } = node;
    if (ids.has(node)) return node;
    if (!op)
      return node.input === undefined ? constant(node.constant as number) : share(`in ${node.input}`, node);
    if (op.name === "byPrecision") return visit(node.args[dtype === "float32" ? 0 : 1]);
    const args = node.args.map(visit);
    if (op.name === "fround" && (dtype === "float32" || args[0].op === op)) return args[0];
    if (op.name === "leadingBits" && dtype === "float32" && args[0].constant !== undefined) {
      const bits = new Int32Array(Float32Array.of(args[0].constant).buffer).map((all) => all & -4096);
      return constant(new Float32Array(bits.buffer)[0]);
    }
    if (op.name !== "assume" && args.every((arg) => arg.constant !== undefined)) {
      const value = valueIn(op, dtype)(...args.map((arg) => arg.constant as number));
      return constant(dtype === "int32" && Number.isInteger(value) ? value | 0 : value);
    }
    if (dtype === "int32" && op.integerExpr) return visit(exprOf(op.integerExpr(...args)));
    if (op.expr !== "instruction" && !builtIn?.(op, args)) return visit(exprOf(op.expr(...args)));
    return shortcut(op, args) ?? share(`${op.name} ${args.map((arg) => ids.get(arg))}`, op(...args));
  });
  for (const node of nodesOf(roots)) visit(node);
  return roots.map(visit);
}
