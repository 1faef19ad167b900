import { allocate, broadcastCopy, select } from "../kernels";
import {
  type Call,
  cast,
  checkStorable,
  type Dense,
  type DType,
  type HostArray,
  makeSparse,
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

export function whereStandard(args: VerbArgs["where"], call: Call<"where">): HostArray {
  const { verb, shape, dtype } = call;
  const sides = args.map((x) => (typeof x === "number" ? x : toStandard(verb, x)));
  const positions = candidates(sides, call);
  if (positions) {
    const sampled = sides.map((x) => (typeof x === "number" ? x : sample(verb, x, shape, positions)));
    return makeSparse(dtype, shape, positions, (call.run(...(sampled as VerbArgs["where"])) as Dense).data);
  }
  const size = checkStorable(verb, sizeOf(shape));
  const expand = (x: StandardArray, to: DType): Storage => {
    const values = elementsIn(verb, x, to);
    if (values.length === size) return values;
    const repeated = allocate(verb, to, size);
    broadcastCopy(repeated, shape, values, x.shape);
    return repeated;
  };
  const condition = expand(sides[0] as StandardArray, "bool") as Uint8Array;
  const [a, b] = sides.slice(1).map((x) => (typeof x === "number" ? cast(x, dtype) : expand(x, dtype)));
  const result = resultFor(call);
  select(result.data, condition, a, b);
  return result;
}

/** The only positions that can be other than zero, if thin operands rule out the rest. */
function candidates(sides: Side[], { verb, shape }: Call<"where">): Float64Array | undefined {
  const thin = sides.map((x) => typeof x !== "number" && isThin(x));
  const isZero = (x: Side) =>
    (typeof x === "number" ? x : x.kind === "dense" && !x.shape.length && x.data[0]) === 0;
  const [condition, a, b] = sides;
  const chosen = thin[0] ? condition : thin[1] || isZero(a) ? a : undefined;
  if (!thin.includes(true) || chosen === undefined || !(thin[2] || isZero(b))) return undefined;
  const stored = (x: Side) =>
    isZero(x) ? sparseFromEntries("bool", shape, [], []) : broadcastEntries(verb, x as StandardArray, shape);
  return unite(verb, stored(chosen), stored(b))[0];
}
