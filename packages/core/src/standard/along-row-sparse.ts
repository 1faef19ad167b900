import type { Dense, HostArray, RowSparse, StandardArray } from "../protocol";
import { transposeStandard } from "./layout";
import { blockOf, placeBlock } from "./row-blocks";

/**
 * A verb along one axis of a rowSparse array, or of the transpose of one; `undefined` for other arrays, and if a rule
 * declines. `downRows` is its rule for the first axis, and `inBlock` what it does to a dense array on any other.
 */
export function alongRowSparse(
  x: StandardArray,
  axis: number,
  downRows: (x: RowSparse) => HostArray | undefined,
  inBlock?: (block: Dense, axis: number) => unknown,
): HostArray | undefined {
  if (x.kind === "transposed") {
    const result = alongRowSparse(x.parent, 1 - axis, downRows, inBlock);
    return result?.shape.length === 2 ? transposeStandard("transpose", result, [1, 0]) : result;
  }
  if (x.kind !== "rowSparse" || !x.values.length) return undefined;
  if (axis === 0) return downRows(x);
  return inBlock && placeBlock(inBlock(blockOf(x), axis) as Dense, x.rows.slice(), x.shape[0]);
}
