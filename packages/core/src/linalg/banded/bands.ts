// The bands of a matrix, and the shortcuts that only move them.
import {
  type AnyArray,
  type BandedFields,
  bandLength,
  type DType,
  entriesOf,
  lowerBound,
  newStorage,
  type Shape,
  type Storage,
  storedAt,
  toStandard,
} from "../../protocol";

export type Bands = Pick<BandedFields, "dtype" | "shape" | "offsets" | "values">;

export const isBanded = (x: unknown): x is BandedFields => (x as AnyArray).kind === "banded";

/** Where each band starts in the values, and where the last ends. */
export function bandStarts(shape: Shape, offsets: Iterable<number>): number[] {
  const starts = [0];
  for (const offset of offsets) starts.push(starts[starts.length - 1] + bandLength(shape, offset));
  return starts;
}

/** The row-major position of element `k` of a band. */
export function bandPosition(shape: Shape, offset: number, k: number): number {
  return (offset < 0 ? -offset * shape[1] : offset) + k * (shape[1] + 1);
}

/** Those of these offsets that lie inside the matrix, once each and in ascending order. */
export function offsetsIn(shape: Shape, offsets: Iterable<number>): Int32Array {
  return Int32Array.from([...new Set(offsets)].filter((offset) => bandLength(shape, offset) > 0)).sort();
}

export function zeroBands(verb: string, dtype: DType, shape: Shape, offsets: Int32Array): Bands {
  return {
    dtype,
    shape,
    offsets,
    values: newStorage(verb, dtype, bandStarts(shape, offsets)[offsets.length]),
  };
}

/** A view of each band, by its offset. */
export function bandsByOffset({ shape, offsets, values }: Bands): Map<number, Storage> {
  const starts = bandStarts(shape, offsets);
  return new Map(
    Array.from(offsets, (offset, band) => [offset, values.subarray(starts[band], starts[band + 1])]),
  );
}

/** The bands of a matrix whose structure is whole diagonals. They may share its memory. */
export function bandsOf(verb: string, x: AnyArray): Bands | undefined {
  if (isBanded(x)) return x;
  if (x.kind !== "diagonal" && x.kind !== "eye") return undefined;
  const { dtype, shape } = x;
  const standard = toStandard(verb, x);
  const { values } = entriesOf(verb, standard.kind === "diagonal" ? standard.values : standard);
  return values.length === bandLength(shape, 0)
    ? { dtype, shape, offsets: offsetsIn(shape, [0]), values }
    : undefined;
}

/** A copy of the bands at `offsets`, with zeros for those that `x` lacks. */
export function withOffsets(verb: string, x: Bands, offsets: Int32Array, dtype = x.dtype): Bands {
  const result = zeroBands(verb, dtype, x.shape, offsets);
  const own = bandsByOffset(x);
  for (const [offset, band] of bandsByOffset(result)) band.set(own.get(offset) ?? []);
  return result;
}

export function transposedBands(verb: string, x: Bands): Bands {
  const offsets = x.offsets.map((offset) => -offset).reverse();
  const result = zeroBands(verb, x.dtype, x.shape.toReversed(), offsets);
  const own = bandsByOffset(x);
  for (const [offset, band] of bandsByOffset(result)) band.set(own.get(-offset) as Storage);
  return result;
}

/** The elements of any matrix on these bands. */
export function sampleBands(verb: string, x: AnyArray, offsets: Int32Array, dtype: DType): Bands {
  if (isBanded(x)) return withOffsets(verb, x, offsets, dtype);
  const result = zeroBands(verb, dtype, x.shape, offsets);
  // A bare clone would convert itself for each element.
  const source = "stored" in x ? x : toStandard(verb, x);
  for (const [offset, band] of bandsByOffset(result)) {
    for (let k = 0; k < band.length; k++) band[k] = storedAt(source, bandPosition(x.shape, offset, k)) ?? 0;
  }
  return result;
}

export function bandElement({ shape, offsets, values }: Bands, position: number): number | undefined {
  const column = position % shape[1];
  const row = (position - column) / shape[1];
  const band = lowerBound(offsets, column - row);
  if (offsets[band] !== column - row) return undefined;
  let at = Math.min(row, column);
  for (let earlier = 0; earlier < band; earlier++) at += bandLength(shape, offsets[earlier]);
  return values[at];
}
