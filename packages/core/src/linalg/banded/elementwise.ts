// Elementwise verbs that leave the zeros outside the bands as they are run on the bands' values alone.
import {
  type AnyArray,
  type Call,
  type Dense,
  type DType,
  elementsOf,
  makeDense,
  newStorage,
  type Operand,
  rerun,
  type Storage,
  sameShape,
  sizeOf,
  storedAt,
} from "../../protocol";
import { type Bands, bandsOf, offsetsIn, withOffsets } from "./bands";

const vectorOf = (dtype: DType, values: Storage): Dense => makeDense(dtype, [values.length], values);

/** What a verb is to get in place of an operand: its bands, or itself if it is a scalar. */
function partOf(verb: string, x: Operand, call: Call): Bands | Dense | number | undefined {
  if (typeof x === "number" || (x.kind === "dense" && x.shape.length === 0)) return x as Dense | number;
  if (x.kind === "fill" || x.kind === "ones" || (x.kind === "dense" && sizeOf(x.shape) === 1))
    return makeDense(x.dtype, [], newStorage(verb, x.dtype, 1).fill(storedAt(x, 0) ?? 0));
  return sameShape(x.shape, call.shape) ? bandsOf(verb, x) : undefined;
}

const hasBands = (part: Bands | Dense | number): part is Bands =>
  typeof part === "object" && "offsets" in part;

export function mapBands(operands: readonly Operand[], call: Call): Bands | undefined {
  const { verb, dtype, shape } = call;
  const parts = operands.map((x) => partOf(verb, x, call));
  if (!parts.every((part) => part !== undefined)) return undefined;
  const run = (valuesOf: (bands: Bands) => Storage) => {
    const vectors = parts.map((part) => (hasBands(part) ? vectorOf(part.dtype, valuesOf(part)) : part));
    return elementsOf(verb, rerun<AnyArray>(call, vectors)).data;
  };
  // The factors of a product limit the result to the bands that they all have.
  const factors = (call.primitive.scalar?.absorbs ?? []).map((i) => parts[i]).filter(hasBands);
  if (factors.length === 0 && run((bands) => newStorage(verb, bands.dtype, 1))[0] !== 0) return undefined;
  const all = offsetsIn(
    shape,
    parts.filter(hasBands).flatMap((bands) => [...bands.offsets]),
  );
  const offsets = all.filter((offset) => factors.every((bands) => bands.offsets.includes(offset)));
  const values = run((bands) => {
    const isAligned = String(bands.offsets) === String(offsets);
    return isAligned ? bands.values : withOffsets(verb, bands, offsets).values;
  });
  return { dtype, shape, offsets, values };
}
