// What follows from a scalar function's slopes: the step of the chain rule, which both modes take.
import { type DType, floating } from "../protocol/dtype";
import { evaluator } from "./evaluate";
import {
  defineScalar,
  type Expr,
  exprOf,
  input,
  inputs,
  memoised,
  nodesOf,
  type ScalarOp,
  substitute,
  type Term,
} from "./expression";
import { add, div, mul, neg, select } from "./instructions";

/** `t · slope`. Where the slope is 0 because a branch is not taken, so is this, even for an infinite `t`. */
function times(t: Expr, slope: Expr): Expr {
  const { op, args, constant } = slope;
  if (constant === 0 || constant === 1) return constant ? t : slope;
  if (op?.isTruth) return select(slope, t, 0);
  if (op === select) return select(args[0], times(t, args[1]), times(t, args[2]));
  if (op === neg) return neg(times(t, args[0]));
  if (op === div && args[0].constant !== undefined) return div(times(t, args[0]), args[1]);
  return mul(t, slope);
}

/** The derivative of a formula in one of its inputs. */
function differentiate(root: Expr, index: number): Expr {
  const visit = memoised<Expr | undefined>((node, visit) => {
    const { op, args } = node;
    if (!op || op.slopes === "flat") return node.input === index ? exprOf(1) : undefined;
    const terms = op.slopes(node, ...args).flatMap((slope, i) => {
      const inner = visit(args[i]);
      return inner && slope !== 0 ? [inner.constant === 1 ? exprOf(slope) : times(inner, exprOf(slope))] : [];
    });
    return terms.length > 0 ? terms.reduce((a, b) => add(a, b)) : undefined;
  });
  return visit(root) ?? exprOf(0);
}

export interface CompositeOptions {
  /** The result's dtype; by default a float. */
  readonly dtype?: (operands: DType) => DType;
  readonly absorbs?: readonly number[];
}

/**
 * A scalar function that is a formula of others. Its value and its slopes follow from theirs.
 * @example
 * import { add, composeScalar, mul, sub } from "@structured-arrays/core/scalar";
 * const lerp = composeScalar("lerp", 3, (a, b, t) => add(a, mul(sub(b, a), t)));
 * lerp.value(10, 20, 0.25); // => 12.5
 */
export function composeScalar(
  name: string,
  arity: number,
  expr: (...xs: Expr[]) => Term,
  { dtype = floating, absorbs }: CompositeOptions = {},
): ScalarOp {
  const body = exprOf(expr(...inputs(arity)));
  const evaluate = evaluator([body], "float64");
  const slopes = (_: Expr, ...xs: Expr[]) =>
    substitute(
      xs.map((_, i) => differentiate(body, i)),
      xs,
    );
  const nodes = nodesOf([body]);
  const wide = nodes.some((node) => node.op?.wide);
  return defineScalar(
    { name, dtype, value: (...xs) => evaluate(xs)[0], expr, slopes, absorbs, wide, steps: nodes.length },
    arity,
  );
}

/** How a tangent or a cotangent passes through one operand of a scalar function. */
export interface Link {
  /** The slope, if it is the same everywhere. */
  readonly factor: number | undefined;
  /** The operand that is itself the slope, as in a product. */
  readonly operand: number | undefined;
  /** What the slope is computed from: operands by their index, and −1 for the result. */
  readonly reads: readonly number[];
  /** The product with the slope, from the tangent and then what it `reads`. Structural zeros of the tangent stay. */
  readonly op: ScalarOp;
  /** As `op`, but a stored zero of the tangent stays too, even beside an infinite slope. */
  readonly exactOp: ScalarOp;
}

function linkOf(op: ScalarOp, slope: Expr, index: number): Link {
  const read = [...new Set(nodesOf([slope]).flatMap((node) => node.input ?? []))].sort((a, b) => a - b);
  const product = (t: Expr, ...xs: Expr[]) =>
    times(
      t,
      substitute(
        [slope],
        inputs(op.arity + 1).map((_, i) => xs[read.indexOf(i)] ?? 0),
      )[0],
    );
  const compose = (name: string, expr: typeof product, absorbs: ScalarOp["absorbs"]) =>
    composeScalar(`${op.name}${name}${index || ""}`, read.length + 1, expr, { absorbs });
  // Where a structural zero makes the function 0 whatever this operand is, it makes the slope 0 too.
  const masks = (op.absorbs ?? [])
    .filter((i) => i !== index && read.includes(i))
    .map((i) => read.indexOf(i) + 1);
  const usual = slope.input === undefined ? compose("′", product, [0, ...masks]) : mul;
  return {
    factor: slope.constant,
    operand: slope.input === op.arity ? undefined : slope.input,
    reads: read.map((i) => (i === op.arity ? -1 : i)),
    op: usual,
    exactOp: compose("′ at stored zeros", (t, ...xs) => select(t, product(t, ...xs), 0), usual.absorbs),
  };
}

const known = /* @__PURE__ */ new WeakMap<ScalarOp, Link[]>();

/** The link for each operand; none if the function is flat. */
export function linksOf(op: ScalarOp): readonly Link[] {
  let links = known.get(op);
  if (!links) {
    const slopes = op.slopes === "flat" ? [] : op.slopes(input(op.arity), ...inputs(op.arity));
    links = slopes.map((slope, index) => linkOf(op, exprOf(slope), index));
    known.set(op, links);
  }
  return links;
}

/** The factors 1 and ±1, if the function is a sum or a difference. */
export function signsOf(op: ScalarOp): readonly number[] | undefined {
  const [a, b] = op.arity === 2 ? linksOf(op).map((link) => link.factor) : [];
  return a === 1 && (b === 1 || b === -1) && op.value(0, 0) === 0 ? [a, b] : undefined;
}
