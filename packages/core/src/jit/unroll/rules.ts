// What a call does to the elements of one item, as formulas. Most rules follow from a primitive's facts, and the rest go
// by its name, as a family's do.
import { sourcePosition } from "../../kernels/broadcast";
import { type AnyArray, broadcastShapes, type DType, type Params, type Shape, sizeOf } from "../../protocol";
import { exp, log1p } from "../../scalar/exponential";
import { type Expr, exprOf, inputs, nodesOf, type ScalarOp } from "../../scalar/expression";
import * as s from "../../scalar/instructions";
import { lower } from "../../scalar/lower";
import { take } from "../../verbs/gather";
import { workingDTypeOf } from "../formulas";
import { kindOf, type Node } from "../graph";
import type { Algebra } from "./algebra";
import type { ItemLayout } from "./items";
import { cholesky, eliminate, identity, type Matrix } from "./linalg";
import { traceMoves } from "./moves";

export type Elements = readonly Expr[];

export interface Rule {
  /** Roughly how many instructions it writes, before any fold away. */
  readonly weight: number;
  write(algebra: Algebra, ...operands: Elements[]): Elements;
}

/** The rule of a call whose rows of a table the kernel reads for itself, as it does an input. */
export const LOOKUP: Rule = { weight: 0, write: () => [] };

/** A call, with the layouts of one item. */
export interface ItemCall {
  readonly node: Node;
  readonly params: Params;
  readonly dtype: DType;
  readonly operands: readonly ItemLayout[];
  readonly result: ItemLayout;
  readonly count: number;
}

type RuleMaker = (call: ItemCall) => Rule | undefined;

const ZERO = /* @__PURE__ */ exprOf(0);
/** Pivoting by choices costs the cube of the order, several times over. */
const MAX_ORDER = 6;

const times = <T>(length: number, f: (i: number) => T): T[] => Array.from({ length }, (_, i) => f(i));

const weights = /* @__PURE__ */ new WeakMap<ScalarOp, number>();

function weightOf(op: ScalarOp): number {
  if (!weights.has(op))
    weights.set(op, nodesOf(lower([op(...inputs(op.arity))], "float64")).length - op.arity);
  return weights.get(op) as number;
}

function elementwise(op: ScalarOp, { node, operands, result }: ItemCall): Rule | undefined {
  const dtype = workingDTypeOf(node);
  // Formulas cannot tell a stored zero from a structural one.
  const seesStructure = op.absorbs?.some((i) => op.value(...times(op.arity, (k) => +(k !== i))) !== 0);
  if (dtype === "int32" || seesStructure) return undefined;
  const isNarrowed = node.operands.map((x) => dtype === "float32" && x.dtype !== dtype && x.dtype !== "bool");
  return {
    weight: result.size * weightOf(op),
    write: (algebra, ...xs) =>
      times(result.size, (p) => {
        const args = xs.map((x, i) => x[sourcePosition(p, result.shape, operands[i].shape)]);
        return algebra.apply(op, ...args.map((x, i) => (isNarrowed[i] ? algebra.apply(s.fround, x) : x)));
      }),
  };
}

/** The lanes along an axis, or without one, all the elements. */
function lanesOf<T>(x: readonly T[], shape: Shape, axis: number | undefined): T[][] {
  if (axis === undefined) return [[...x]];
  const [length, inner] = [shape[axis], sizeOf(shape, axis + 1)];
  return times(x.length / length, (lane) =>
    times(length, (k) => x[(Math.floor(lane / inner) * length + k) * inner + (lane % inner)]),
  );
}

const reduction: RuleMaker = ({ node, params: [axis], operands: [{ shape, size }] }) => {
  const fold = node.primitive?.fold;
  if (!fold || fold.gives === "position") return undefined;
  const { combine, identity, gives } = fold;
  return {
    weight: size,
    write: (algebra, x) =>
      lanesOf(x, shape, axis as number | undefined).map((lane) => {
        const total = algebra.fold(combine, lane, identity);
        if (gives !== "mean") return total;
        // The verb finds a mean whose sum overflows.
        algebra.requireFinite(total);
        return algebra.div(total, lane.length);
      }),
  };
};

function sourcesOf({ node, operands }: ItemCall) {
  return node.operands.map((x, i) => ({
    whole: x.shape,
    layout: operands[i],
    isNumber: kindOf(x) === "number",
  }));
}

const moves: RuleMaker = (call) => {
  const { node, result, count } = call;
  if (node.primitive?.keepsOrder && call.operands[0].run === result.run)
    return { weight: 0, write: (_, x) => x };
  const indices = node.primitive?.hasIndices ? [node.operands.at(-1)?.constant as AnyArray] : [];
  const sources = sourcesOf(call).slice(0, node.operands.length - indices.length);
  const places = traceMoves((xs) => node.run([...xs, ...indices], [])[0], sources, result, count);
  const write: Rule["write"] = (_, ...xs) => {
    const all = xs.flat();
    return (places as number[]).map((place) => all[place] ?? ZERO);
  };
  return places && { weight: 0, write };
};

const matrixOf = (x: Elements, item: number, rows: number, columns: number): Matrix =>
  times(rows, (i) => x.slice((item * rows + i) * columns, (item * rows + i + 1) * columns));

/** A rule for two stacks that broadcast. A vector is a row on the left, and a column on the right. */
function ofPairs(
  { operands }: ItemCall,
  weight: (m: number, k: number, n: number) => number,
  f: (algebra: Algebra, a: Matrix, b: Matrix) => Matrix,
): Rule {
  const [left, right] = operands.map(({ shape }, i) => (shape.length > 1 ? shape : shape.toSpliced(i, 0, 1)));
  const [[m, k], n] = [left.slice(-2), right[right.length - 1]];
  const leads = [left.slice(0, -2), right.slice(0, -2)];
  const lead = broadcastShapes("jit", leads[0], leads[1]);
  return {
    weight: sizeOf(lead) * weight(m, k, n),
    write: (algebra, a, b) =>
      times(sizeOf(lead), (item) => {
        const [i, j] = leads.map((own) => sourcePosition(item, lead, own));
        return f(algebra, matrixOf(a, i, m, k), matrixOf(b, j, k, n));
      }).flat(2),
  };
}

/** The order of the matrices in the first operand, if they are square and small. */
function orderOf({ operands: [{ shape, axis }] }: ItemCall): number | undefined {
  const [m, n] = shape.slice(-2);
  return m === n && n <= MAX_ORDER && axis < shape.length - 2 ? n : undefined;
}

/** A rule for each matrix of a stack. */
function ofSquares(f: (algebra: Algebra, a: Matrix, call: ItemCall) => Matrix): RuleMaker {
  return (call) => {
    const [n, [{ size }]] = [orderOf(call), call.operands];
    if (!n || call.operands.length > 1) return undefined;
    const write: Rule["write"] = (algebra, x) =>
      times(size / n / n, (item) => f(algebra, matrixOf(x, item, n, n), call)).flat(2);
    return { weight: 6 * size * n, write };
  };
}

const inverted = (algebra: Algebra, a: Matrix, { dtype }: ItemCall) =>
  eliminate(algebra, a, identity(a.length), dtype);

function euclidean(algebra: Algebra, x: Elements, dtype: DType): Expr {
  const squares = algebra.sum(x.map((element) => algebra.mul(element, element)));
  const isInRange = s.logicalAnd(
    s.greater(squares, dtype === "float32" ? 1e-30 : 1e-290),
    s.less(squares, Infinity),
  );
  const zero = s.assume(s.equal(algebra.sum(x.map(algebra.abs)), 0), 0);
  return x.every(({ constant }) => constant === 0)
    ? ZERO
    : s.rarely(s.logicalNot(isInRange), zero, s.sqrt(squares));
}

/** A rule for each row, given with its largest element taken away, and the exponentials of that. */
function ofShiftedRows(f: (algebra: Algebra, shifted: Expr[], exps: Expr[]) => Expr[]): RuleMaker {
  return ({ result: { shape, size, axis } }) => {
    const write: Rule["write"] = (algebra, x) =>
      lanesOf(x, shape, shape.length - 1).flatMap((row) => {
        const largest = algebra.fold(s.maximum, row, -Infinity);
        algebra.requireFinite(largest);
        const shifted = row.map((element) => algebra.sub(element, largest));
        return f(
          algebra,
          shifted,
          shifted.map((element) => algebra.apply(exp, element)),
        );
      });
    return axis < shape.length - 1 ? { weight: size * (weightOf(exp) + 4), write } : undefined;
  };
}

/** A projection changes nothing but the kind, unless its primal has a structure. */
const projection: RuleMaker = ({ node, operands, result }) =>
  ["number", "dense", "static"].includes(kindOf(node.operands[1])) && operands[0].size === result.size
    ? { weight: 0, write: (_, x) => x }
    : undefined;

/** The rules that follow from no fact. A primitive without an entry is not unrolled, and runs as its verb. */
const BY_NAME: Readonly<Record<string, RuleMaker>> = {
  matmul: (call) =>
    ofPairs(
      call,
      (m, k, n) => 2 * m * k * n,
      ({ mul, sum }, a, b) => a.map((row) => b[0].map((_, j) => sum(row.map((x, k) => mul(x, b[k][j]))))),
    ),
  dot: ({ operands: [{ size }] }) => ({
    weight: 2 * size,
    write: ({ mul, sum }, a, b) => [sum(a.map((x, i) => mul(x, b[i])))],
  }),
  norm: ({ operands: [{ size }], result, dtype }) => ({
    weight: 3 * size + 8 * result.size,
    write: (algebra, x) =>
      matrixOf(x, 0, result.size, size / result.size).map((v) => euclidean(algebra, v, dtype)),
  }),
  softmax: /* @__PURE__ */ ofShiftedRows(({ div, mul, sum }, _, exps) => {
    const scale = div(1, sum(exps));
    return exps.map((x) => mul(x, scale));
  }),
  logSoftmax: /* @__PURE__ */ ofShiftedRows((algebra, shifted, exps) => {
    // The largest element's 1 stays out of the sum, in which it would swallow the digits of the others.
    const isLargest = shifted.map((x) => algebra.apply(s.equal, x, 0));
    const others = algebra.sum(exps.map((x, i) => algebra.sub(x, isLargest[i])));
    const logTotal = algebra.apply(log1p, algebra.add(others, algebra.sub(algebra.sum(isLargest), 1)));
    return shifted.map((x) => algebra.sub(x, logTotal));
  }),
  cumsum({ operands: [{ shape, size, axis: itemAxis }], params }) {
    const axis = params[0] as number;
    const [length, inner] = [shape[axis], sizeOf(shape, axis + 1)];
    const write: Rule["write"] = ({ add }, x) => {
      const sums = [...x];
      for (let p = 0; p < size; p++) if (Math.floor(p / inner) % length) sums[p] = add(sums[p - inner], x[p]);
      return sums;
    };
    return axis === itemAxis ? undefined : { weight: size, write };
  },
  scatterAdd(call) {
    const { node, params, operands, result, count } = call;
    const gather = ([x]: unknown[]) =>
      take(x as AnyArray, node.operands[1].constant as AnyArray, params[0] as number);
    const targets = traceMoves(
      gather,
      [{ whole: node.results[0].shape, layout: result }],
      operands[0],
      count,
    );
    const write: Rule["write"] = ({ sum }, x) =>
      times(result.size, (p) => sum(x.filter((_, i) => targets?.[i] === p)));
    return targets && operands[0].axis >= Math.min(result.axis, 0)
      ? { weight: operands[0].size, write }
      : undefined;
  },
  solve: (call) =>
    orderOf(call)
      ? ofPairs(
          call,
          (n, _, columns) => 3 * n * n * (n + columns),
          (algebra, a, b) => eliminate(algebra, a, b, call.dtype).x,
        )
      : undefined,
  inv: /* @__PURE__ */ ofSquares((...args) => inverted(...args).x),
  det: /* @__PURE__ */ ofSquares((...args) => [[inverted(...args).det]]),
  cofactors: /* @__PURE__ */ ofSquares((algebra, a, call) => {
    const { det, x } = inverted(algebra, a, call);
    return x.map((_, i) => x.map((row) => algebra.mul(row[i], det)));
  }),
  cholesky: /* @__PURE__ */ ofSquares((algebra, a, { dtype }) => cholesky(algebra, a, dtype)),
  weighTriangles: /* @__PURE__ */ ofSquares(({ mul }, a, { params: [weights] }) =>
    a.map((row, i) => row.map((x, j) => mul(x, (weights as number[])[Math.sign(j - i) + 1]))),
  ),
};

/** The rule for a call with one result, if it has one. */
export function ruleFor(call: ItemCall): Rule | undefined {
  const { primitive, operands } = call.node;
  if (!primitive || (primitive.hasIndices && !operands.at(-1)?.isFixed)) return undefined;
  if (call.dtype === "int32") return undefined;
  if (primitive.scalar) return elementwise(primitive.scalar, call);
  if (primitive.copies) {
    const [{ shape }, { result }] = [call.operands[0], call];
    return {
      weight: 0,
      write: (_, x) => times(result.size, (p) => x[sourcePosition(p, result.shape, shape)]),
    };
  }
  if (primitive.projects) return projection(call);
  return (primitive.fold ? reduction : primitive.moves ? moves : BY_NAME[primitive.name])?.(call);
}
