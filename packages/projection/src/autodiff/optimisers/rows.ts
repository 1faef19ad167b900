import type { StoredRows } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  elementsOf,
  entriesOf,
  hasStructuralZeros,
  isKind,
  newStorage,
  sizeOf,
} from "@structured-arrays/core/protocol";

/**
 * The stored part of a host gradient, never made dense. Single entries count as rows of one value, unless
 * `wholeRows` asks for each row that holds one. The rows of a transposed `rowSparse` gradient are its columns.
 */
export function storedRows(verb: string, gradient: AnyArray, wholeRows: boolean): StoredRows {
  const width = sizeOf(gradient.shape, 1);
  if (isKind(gradient, "rowSparse")) return { values: gradient.values, rows: gradient.rows, width };
  if (!hasStructuralZeros(gradient))
    return { values: elementsOf(verb, gradient).data, rows: undefined, width };
  const { dtype, positions, values } = entriesOf(verb, gradient);
  if (!wholeRows || gradient.kind === "transposed")
    return { values, rows: new Int32Array(positions), width: 1 };
  const rows = Int32Array.from(new Set(positions.map((position) => Math.floor(position / width))));
  const filled = newStorage(verb, dtype, rows.length * width);
  for (let i = 0, slot = 0; i < values.length; i++) {
    if (positions[i] >= (rows[slot] + 1) * width) slot++;
    filled[slot * width + (positions[i] % width)] = values[i];
  }
  return { values: filled, rows, width };
}
