// Forward mode: each value carries its tangent along.
import {
  type AnyArray,
  asOperand,
  type Call,
  canVary,
  type DType,
  dtypeOf,
  fail,
  floating,
  innermost,
  isBatch,
  isMarker,
  isNumberLike,
  isTraced,
  listOf,
  mapLeaves,
  nextLevel,
  type Operand,
  type Results,
  shapeOf,
  strict,
  TracedArray,
  type Tracer,
  trace,
  withStandIns,
} from "@structured-arrays/core/protocol";
import { checkTangentShape } from "../conform";
import { ordinary } from "../pattern";
import { noTangent } from "../tangents";
import { checkNotParameter, copyOf, inDType, ownCopy } from "./operands";
import { project } from "./project";
import { checkOutput } from "./reverse";
import { derivativeOrResults, innerOperands, ownOperands, runForward, withoutOrigins } from "./rules";
import type { ArrayOf, Gradient, Tangents, TracedTree, Value } from "./types";
import { derivativeVerbs } from "./verbs";

/** A tangent as `value` carries it: a number if the value is one, and otherwise in the value's float dtype. */
export function tangentFor(value: Operand, tangent: Operand | undefined): Operand | undefined {
  if (tangent === undefined || !canVary(value)) return undefined;
  const { astype, get } = derivativeVerbs;
  if (isNumberLike(value)) return isNumberLike(tangent) ? tangent : get(tangent, []);
  const wanted = floating(dtypeOf(value));
  return isNumberLike(tangent) ? astype(tangent, wanted) : inDType(tangent, wanted);
}

export class Dual extends TracedArray<ForwardMode> {
  constructor(
    tracer: ForwardMode,
    inner: Operand,
    numberDType: DType,
    readonly tangent: Operand,
  ) {
    super(tracer, inner, numberDType);
  }
}

export class ForwardMode implements Tracer {
  readonly level = nextLevel();
  readonly verbs = derivativeVerbs;
  readonly parameters: Operand[] = [];
  isRunning = false;

  constructor(readonly verb: string) {}

  pair(value: Operand, tangent: Operand | undefined, dtype: DType): Operand {
    const fitted = tangentFor(value, tangent);
    return fitted === undefined ? value : new Dual(this, value, dtype, fitted);
  }

  checkWrite(verb: string, destination: AnyArray): void {
    for (const parameter of this.parameters) checkNotParameter(verb, destination, parameter, this.verb);
  }

  process(call: Call): Results {
    const own = ownOperands<Dual>(this, call);
    const derivative = derivativeOrResults(this, call, own);
    if ("results" in derivative) return derivative.results;
    const { primitive, params, layouts } = call;
    const operands = innerOperands(call, own);
    const results = runForward(call, derivative, operands);
    const plain = withoutOrigins(results);
    const step = { primitive, operands: withoutOrigins(operands), params, value: plain[0], results: plain };
    const tangents = listOf(
      derivative.forward(
        own.map((x) => x?.tangent),
        step,
        this.verbs,
      ),
    );
    const pairs = (layouts ?? [call]).map(({ dtype }, i) => this.pair(results[i], tangents[i], dtype));
    return layouts ? pairs : pairs[0];
  }
}

/**
 * The value of `f(...primals)`, and how it changes when the arguments move along `tangents`. Both are lists with an
 * entry for each argument, which may be a tree. The cost is two to three times that of `f`.
 * @example
 * jvp((x, y) => mul(x, y), [2, 10], [1, 0]); // => { value: 20, tangent: 10 }
 */
export const jvp = /* @__PURE__ */ strict(
  "jvp(f, primals, tangents)",
  <const Args extends readonly unknown[], Output>(
    f: (...args: NoInfer<TracedTree<Args>> & unknown[]) => Output,
    primals: Args,
    tangents: NoInfer<Tangents<Args>>,
  ): { value: Value<Output, ArrayOf<Args>>; tangent: Gradient<Value<Output, ArrayOf<Args>>> } => {
    const verb = "jvp";
    if (!Array.isArray(primals) || !Array.isArray(tangents)) {
      fail("dtype", verb, "primals and tangents are lists, with an entry for each argument");
    }
    const mode = new ForwardMode(verb);
    const enter = (leaf: unknown, given: unknown) => {
      const primal = asOperand(verb, leaf);
      if (!canVary(primal) || isMarker(given)) return leaf;
      const tangent =
        asOperand(verb, given) ?? fail("dtype", verb, "each tangent must be an array or a number");
      checkTangentShape(verb, shapeOf(tangent), shapeOf(primal));
      // Static's own functions are too quick to check their writes.
      const held = (primal as AnyArray).kind === "static" ? copyOf(primal) : primal;
      mode.parameters.push(held);
      return mode.pair(held, ordinary(project(tangent, primal, verb)), "float64");
    };
    const args = withStandIns(verb, checkOutput(verb, primals), enter, tangents) as unknown[];
    const output = trace(mode, () => checkOutput(verb, (f as (...args: unknown[]) => unknown)(...args)));
    const isOwn = (leaf: unknown): leaf is Dual => isTraced(leaf) && leaf.tracer === mode;
    const tangentOf = (leaf: unknown) => {
      const x = asOperand(verb, leaf);
      if (!canVary(x)) return noTangent;
      const value = isOwn(x) ? x.inner : x;
      const tangent = isOwn(x)
        ? x.tangent
        : isNumberLike(x)
          ? 0
          : mode.verbs.zeros(shapeOf(x), floating(dtypeOf(x)));
      // The kind that a result happens to have is no constraint, but a static result or a batch has a tangent like it.
      const shaped =
        (innermost(value) as AnyArray).kind === "static" || isBatch(value)
          ? project(tangent, value, verb)
          : tangent;
      return ownCopy(shaped);
    };
    return {
      value: mapLeaves(verb, output, (leaf) => (isOwn(leaf) ? leaf.inner : leaf)) as never,
      tangent: mapLeaves(verb, output, tangentOf) as never,
    };
  },
);
