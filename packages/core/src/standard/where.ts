import {
  type AnyArray,
  type Call,
  type Dense,
  type HostArray,
  makeDense,
  makeSparse,
  type Operand,
  type StandardArray,
  toStandard,
} from "../protocol";
import { elementsIn } from "./elements";
import { elementwiseDense } from "./elementwise-dense";
import { sample, unionOf } from "./sample";
import { isSparse } from "./structure";

type Side = StandardArray | number;

function isSparseSide(x: Side): boolean {
  return typeof x !== "number" && isSparse(x);
}

export function whereStandard(
  operands: readonly [AnyArray, Operand, Operand],
  _: unknown,
  call: Call,
): HostArray {
  const { verb, shape, dtype } = call;
  const sides = operands.map((x) => (typeof x === "number" ? x : toStandard(verb, x)));
  const positions = sides.some(isSparseSide) ? candidates(sides, call) : undefined;
  if (positions) {
    const sampled = sides.map((x) => (typeof x === "number" ? x : sample(verb, x, shape, positions)));
    return makeSparse(dtype, shape, positions, (call.run(...sampled) as Dense).data);
  }
  // A condition in a wider dtype than the result's could round to 0.
  const condition = makeDense("bool", operands[0].shape, elementsIn(verb, sides[0] as StandardArray, "bool"));
  return elementwiseDense(sides.with(0, condition), call);
}

/** The only positions that can be other than zero, if operands with few entries rule out the rest. */
function candidates(sides: Side[], { verb, shape }: Call): Float64Array | undefined {
  const sparse = sides.map(isSparseSide);
  const isZero = (x: Side) =>
    (typeof x === "number" ? x : x.kind === "dense" && !x.shape.length && x.data[0]) === 0;
  const [condition, a, b] = sides;
  const chosen = sparse[0] ? condition : sparse[1] || isZero(a) ? a : undefined;
  if (chosen === undefined || !(sparse[2] || isZero(b))) return undefined;
  return unionOf(verb, [chosen, b].filter((x) => !isZero(x)) as StandardArray[], shape);
}
