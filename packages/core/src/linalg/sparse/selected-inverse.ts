// Elements of the inverse from the factors, without the rest of it (Takahashi, Fagan and Chen, 1973; Erisman and Tinney,
// 1975). W = (L·U)⁻ᵀ is needed only on the rows and columns of each front, and follows there from its values on the
// front's border, so the fronts are visited from the top down.
import { subtractProduct } from "../../kernels/product/dense";
import { matrixIn, partOf } from "../../kernels/product/matrix";
import type { Analysis } from "./analysis";
import type { Fronts } from "./fronts";
import type { Panel } from "./panels";
import { substitute } from "./substitute";

/** Fills in the first rows and columns of `w`, a square of the panel's size, from the zeros there and the rest. */
function extend({ count, size, data, lower, upper }: Panel, w: Float64Array): void {
  if (count === 0) return;
  const rest = size - count;
  const [l, u] = [matrixIn(data, lower, size), matrixIn(data, upper, size)];
  const whole = matrixIn(w, 0, size);
  // From W·Uᵀ = L⁻ᵀ come the first columns, as the rows of `side`.
  const side = matrixIn(new Float64Array(count * size), 0, size);
  const border = matrixIn(w, count * (size + 1), size, true);
  subtractProduct(partOf(side, 0, count), partOf(u, 0, count), border, count, rest, rest);
  substitute(u, partOf(side, 0, count), count, rest, false, false);
  for (let k = 0; k < count; k++)
    for (let i = count; i < size; i++) w[i * size + k] = side.data[k * size + i];
  // From Lᵀ·W = U⁻ᵀ come the first rows.
  for (let k = 0; k < count; k++) w[k * (size + 1)] = 1;
  substitute(matrixIn(data, upper, size, true), whole, count, count, true, false);
  subtractProduct(whole, partOf(l, 0, count), partOf(whole, count, 0), count, size, rest);
  substitute(l, whole, count, size, false, false);
}

/** The elements of `A⁻ᵀ` at the entries of the matrix `A` that was factorised. */
export function selectedInverse(plan: Analysis, { panels, panelStarts }: Fronts): Float64Array {
  const { childCounts, entryStarts, entries, entryRows, entryColumns } = plan;
  const result = new Float64Array(entries.length);
  const rowPlaces = new Int32Array(plan.rowLabels.length);
  const columnPlaces = rowPlaces.slice();
  const place = ({ labels, rows, columns, size }: Panel) => {
    for (let i = 0; i < size; i++) rowPlaces[labels[rows + i]] = columnPlaces[labels[columns + i]] = i;
  };
  /** W for a panel, with its border read from W for the panel last placed. */
  const inherit = ({ count, size, labels, rows, columns }: Panel, above: Float64Array, stride: number) => {
    const w = new Float64Array(size * size);
    for (let i = count; i < size; i++) {
      const row = rowPlaces[labels[rows + i]] * stride;
      for (let j = count; j < size; j++) w[i * size + j] = above[row + columnPlaces[labels[columns + j]]];
    }
    return w;
  };
  const subtreeStarts = new Int32Array(childCounts.length);
  for (let f = 0; f < childCounts.length; f++) {
    subtreeStarts[f] = f;
    for (let c = 0; c < childCounts[f]; c++) subtreeStarts[f] = subtreeStarts[subtreeStarts[f] - 1];
  }
  const waiting = new Array<Float64Array | undefined>(childCounts.length);
  for (let f = childCounts.length - 1; f >= 0; f--) {
    let p = panelStarts[f + 1] - 1;
    let w = waiting[f] ?? new Float64Array(panels[p].size ** 2);
    waiting[f] = undefined;
    for (; ; p--) {
      extend(panels[p], w);
      place(panels[p]);
      if (p === panelStarts[f]) break;
      w = inherit(panels[p - 1], w, panels[p].size);
    }
    const { size } = panels[p];
    for (let e = entryStarts[f]; e < entryStarts[f + 1]; e++)
      result[entries[e]] = w[rowPlaces[entryRows[e]] * size + columnPlaces[entryColumns[e]]];
    for (let c = 0, child = f - 1; c < childCounts[f]; c++, child = subtreeStarts[child] - 1)
      waiting[child] = inherit(panels[panelStarts[child + 1] - 1], w, size);
  }
  return result;
}
