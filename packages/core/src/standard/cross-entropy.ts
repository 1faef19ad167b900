import { allocate, softmaxRows } from "../kernels";
import {
  type AnyArray,
  type Call,
  type CrossEntropySettings,
  entriesOf,
  makeDense,
  type Results,
  type Storage,
  sizeOf,
  toStandard,
} from "../protocol";
import { elementsIn } from "./elements";
import { isSparse } from "./structure";

/** The loss, and its gradient if the call has two results, from one softmax pass and one term for each entry of the target. */
export function crossEntropyStandard(
  [logits, target]: [AnyArray, AnyArray],
  [{ classWeights, labelSmoothing }]: [CrossEntropySettings],
  { verb, dtype, layouts }: Call,
): Results {
  const { shape } = logits;
  const classes = shape[shape.length - 1];
  const z = elementsIn(verb, logits, dtype);
  const rows = z.length && sizeOf(shape, 0, shape.length - 1);
  const standard = toStandard(verb, target);
  const entries = isSparse(standard) ? entriesOf(verb, standard) : undefined;
  const positions = entries?.positions;
  const t: Storage = entries?.values ?? elementsIn(verb, standard, standard.dtype);

  // One allocation holds a row's target sum, its scale for the softmax, and its maximum and log-sum.
  const perRow = new Float64Array(4 * rows);
  const totals = perRow.subarray(0, rows);
  const scales = perRow.subarray(rows, 2 * rows);
  const stats = perRow.subarray(2 * rows);
  const meanWeight = classWeights ? classWeights.reduce((sum, weight) => sum + weight, 0) / classes : 1;
  let divisor = 0;
  for (let row = 0, i = 0; row < rows; row++) {
    let weighted = 0;
    let isEmpty = true;
    for (const start = row * classes; i < t.length && (positions ? positions[i] : i) < start + classes; i++) {
      if (t[i] === 0) continue;
      isEmpty = false;
      totals[row] += t[i];
      weighted += classWeights ? t[i] * classWeights[(positions ? positions[i] : i) - start] : t[i];
    }
    if (!isEmpty) divisor += classWeights && totals[row] !== 0 ? weighted / totals[row] : 1;
    scales[row] = (1 - labelSmoothing) * weighted + labelSmoothing * totals[row] * meanWeight;
  }
  const perUnit = divisor === 0 ? 0 : 1 / divisor;
  for (let row = 0; row < rows; row++) scales[row] *= perUnit;

  const gradient = layouts && allocate(verb, dtype, z.length);
  softmaxRows(gradient, z, rows, classes, scales, stats);
  let loss = 0;
  const addTerm = (row: number, position: number, share: number, isFirst = false) => {
    const weight = classWeights ? share * classWeights[position - row * classes] : share;
    // A class that the target leaves out adds nothing, even if its logit is −Infinity.
    if (weight === 0) return;
    loss += weight * (stats[2 * row] - z[position] + stats[2 * row + 1]);
    if (!gradient) return;
    // A probability may have rounded to 1, so that of the best class comes from its logarithm.
    if (isFirst && z[position] === stats[2 * row])
      gradient[position] = scales[row] * Math.expm1(-stats[2 * row + 1]) + (scales[row] - weight);
    else gradient[position] -= weight;
  };
  for (let i = 0, row = 0; i < t.length; i++) {
    const position = positions ? positions[i] : i;
    while (position >= (row + 1) * classes) row++;
    addTerm(row, position, (1 - labelSmoothing) * t[i] * perUnit, true);
  }
  for (let row = 0; labelSmoothing > 0 && row < rows; row++) {
    const share = (labelSmoothing * totals[row] * perUnit) / classes;
    for (let position = row * classes; position < (row + 1) * classes; position++)
      addTerm(row, position, share);
  }
  return gradient ? [loss, makeDense(dtype, shape, gradient)] : loss;
}
