import {
  type AnyArray,
  elementsOf,
  entriesOf,
  isKind,
  newStorage,
  type Storage,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { isPatterned } from "../../pattern";

/** A gradient as the update kernels take it: some rows of `width` values, or without `rows`, every value. */
export type StoredRows = [values: Storage, rows: Int32Array | undefined, width: number];

/**
 * The stored part of a host gradient, never made dense. Single entries count as rows of one value, unless
 * `wholeRows` asks for each row that holds one. The rows of a transposed `rowSparse` gradient are its columns.
 */
export function storedRows(verb: string, gradient: AnyArray, wholeRows: boolean): StoredRows {
  const width = sizeOf(gradient.shape, 1);
  if (isKind(gradient, "rowSparse")) return [gradient.values, gradient.rows, width];
  if (!isPatterned(gradient)) return [elementsOf(verb, gradient).data, undefined, width];
  const { dtype, positions, values } = entriesOf(verb, gradient);
  if (!wholeRows || gradient.kind === "transposed") return [values, new Int32Array(positions), 1];
  const rows = Int32Array.from(new Set(positions.map((position) => Math.floor(position / width))));
  const filled = newStorage(verb, dtype, rows.length * width);
  for (let i = 0, slot = 0; i < values.length; i++) {
    if (positions[i] >= (rows[slot] + 1) * width) slot++;
    filled[slot * width + (positions[i] % width)] = values[i];
  }
  return [filled, rows, width];
}
