import { allocate, broadcastCopy, select } from "../kernels";
import {
  type Call,
  cast,
  checkStorable,
  type Dense,
  type DType,
  type HostArray,
  makeSparse,
  type Operand,
  type StandardArray,
  type Storage,
  sizeOf,
  sparseFromEntries,
  toStandard,
  type VerbArgs,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { broadcastEntries } from "./positions";
import { sample, unite } from "./sample";
import { isThin } from "./structure";

type Side = StandardArray | number;

function isThinSide(x: Side): boolean {
  return typeof x !== "number" && isThin(x);
}

export function whereStandard(args: VerbArgs["where"], call: Call<"where">): HostArray {
  const { verb, shape, dtype } = call;
  const sideOf = (x: Operand): Side => (typeof x === "number" ? x : toStandard(verb, x));
  const sides = [sideOf(args[0]), sideOf(args[1]), sideOf(args[2])];
  const positions = sides.some(isThinSide) ? candidates(sides, call) : undefined;
  if (positions) {
    const sampled = sides.map((x) => (typeof x === "number" ? x : sample(verb, x, shape, positions)));
    return makeSparse(dtype, shape, positions, (call.run(...(sampled as VerbArgs["where"])) as Dense).data);
  }
  const size = checkStorable(verb, sizeOf(shape));
  const expand = (x: Side, to: DType): Storage | number => {
    if (typeof x === "number") return cast(x, to);
    const values = elementsIn(verb, x, to);
    if (values.length === size) return values;
    const repeated = allocate(verb, to, size);
    broadcastCopy(repeated, shape, values, x.shape);
    return repeated;
  };
  const condition = expand(sides[0], "bool") as Uint8Array;
  const a = expand(sides[1], dtype);
  const b = expand(sides[2], dtype);
  const result = resultFor(call);
  select(result.data, condition, a, b);
  return result;
}

/** The only positions that can be other than zero, if thin operands rule out the rest. */
function candidates(sides: Side[], { verb, shape }: Call<"where">): Float64Array | undefined {
  const thin = sides.map(isThinSide);
  const isZero = (x: Side) =>
    (typeof x === "number" ? x : x.kind === "dense" && !x.shape.length && x.data[0]) === 0;
  const [condition, a, b] = sides;
  const chosen = thin[0] ? condition : thin[1] || isZero(a) ? a : undefined;
  if (chosen === undefined || !(thin[2] || isZero(b))) return undefined;
  const stored = (x: Side) =>
    isZero(x) ? sparseFromEntries("bool", shape, [], []) : broadcastEntries(verb, x as StandardArray, shape);
  return unite(verb, stored(chosen), stored(b))[0];
}
