// Elementwise verbs that leave the zeros outside the bands as they are run on the bands' values alone.
import {
  type AnyArray,
  type BinaryVerb,
  type Call,
  type Dense,
  type DType,
  elementsOf,
  makeDense,
  newStorage,
  type Operand,
  type Storage,
  sameShape,
  sizeOf,
  storedAt,
  type UnaryVerb,
} from "../../protocol";
import { type Bands, bandsOf, offsetsIn, withOffsets } from "./bands";

export type ElementwiseCall = Call<UnaryVerb> | Call<BinaryVerb>;

const vectorOf = (dtype: DType, values: Storage): Dense => makeDense(dtype, [values.length], values);

/** What a verb is to get in place of an operand: its bands, or itself if it is a scalar. */
function partOf(verb: string, x: Operand, call: ElementwiseCall): Bands | Dense | number | undefined {
  if (typeof x === "number" || (x.kind === "dense" && x.shape.length === 0)) return x as Dense | number;
  if (x.kind === "fill" || x.kind === "ones" || (x.kind === "dense" && sizeOf(x.shape) === 1))
    return makeDense(x.dtype, [], newStorage(verb, x.dtype, 1).fill(storedAt(x, 0) ?? 0));
  return sameShape(x.shape, call.shape) ? bandsOf(verb, x) : undefined;
}

const hasBands = (part: Bands | Dense | number): part is Bands =>
  typeof part === "object" && "offsets" in part;

export function mapBands(operands: readonly Operand[], call: ElementwiseCall): Bands | undefined {
  const { verb, dtype, shape } = call;
  const parts = operands.map((x) => partOf(verb, x, call));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const run = (valuesOf: (bands: Bands) => Storage) => {
    const vectors = parts.map((part) => (hasBands(part) ? vectorOf(part.dtype, valuesOf(part)) : part));
    return elementsOf(verb, (call.run as (...xs: Operand[]) => AnyArray)(...vectors)).data;
  };
  const isProduct = verb === "mul";
  if (!isProduct && run((bands) => newStorage(verb, bands.dtype, 1))[0] !== 0) return undefined;
  const lists = parts.filter(hasBands).map((bands) => [...bands.offsets]);
  const all = offsetsIn(shape, lists.flat());
  const offsets = isProduct ? all.filter((offset) => lists.every((list) => list.includes(offset))) : all;
  const values = run((bands) => {
    const isAligned = bands.offsets.length === offsets.length;
    return isAligned ? bands.values : withOffsets(verb, bands, offsets).values;
  });
  return { dtype, shape, offsets, values };
}
