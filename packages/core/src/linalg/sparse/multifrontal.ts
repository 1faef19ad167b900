// Cholesky's method where it works, and L·U with threshold pivoting otherwise.
import { signOf } from "../forms";
import { timesPowerOfTwo, wideProduct } from "../scaling";
import { type Analysis, analyse, analyseOnce } from "./analysis";
import { firstFrontMemory } from "./front-kernels";
import { eliminateFronts, type Fronts } from "./fronts";
import { MAX_FILL } from "./limit";
import { matchRows } from "./matching";
import { diagonalOf, isSymmetric, type SparseFactors, type SparseMatrix } from "./matrix";
import { solvePanels } from "./panels";
import { type Method, Pivoting } from "./pivoting";
import { refined, solvesToRounding } from "./refine";
import { equilibrated, type Factored, reciprocalScale, type Scaled, scaledBy } from "./scaled";
import { selectedInverse } from "./selected-inverse";

/** In an equilibrated matrix, a diagonal with an element smaller than this is no plan for the pivots. */
const WEAK_DIAGONAL = 0.01;
/** A matching's scales can grow along a chain of rows. Past this power of two they would put solutions out of range. */
const MAX_MATCHING_LOG = 200;

function factorsOf(plan: Analysis, fronts: Fronts): SparseFactors {
  const { rowLabels, columnLabels } = plan;
  const n = rowLabels.length;
  return {
    solve(x, transposed) {
      const [from, to] = transposed ? [columnLabels, rowLabels] : [rowLabels, columnLabels];
      const [b, solution] = [new Float64Array(n), new Float64Array(n)];
      for (let i = 0; i < n; i++) b[from[i]] = x[i];
      solvePanels(fronts.panels, b, solution, transposed);
      for (let i = 0; i < n; i++) x[i] = solution[to[i]];
    },
    determinant() {
      const pivots = new Float64Array(n);
      const pivotColumns = new Int32Array(n);
      for (const { count, size, labels, rows, columns, data, lower, upper } of fronts.panels) {
        for (let k = 0; k < count; k++) {
          pivots[labels[rows + k]] = data[lower + k * (size + 1)] * data[upper + k * (size + 1)];
          pivotColumns[labels[rows + k]] = labels[columns + k];
        }
      }
      const mantissa = signOf(rowLabels) * signOf(pivotColumns) * signOf(columnLabels);
      return wideProduct(pivots, n, 1, { mantissa, exponent: 0 });
    },
    inverseAtEntries: () => selectedInverse(plan, fronts),
  };
}

function eliminate(
  verb: string,
  plan: Analysis,
  scaled: Scaled,
  method: Method,
  mayGrow: boolean,
): Factored | undefined {
  const pivoting = new Pivoting(method);
  const fronts = eliminateFronts(verb, plan, scaled.values, pivoting, firstFrontMemory());
  const plain = fronts && factorsOf(plan, fronts);
  const factors = plain && mayGrow ? refined(plain, scaled) : plain;
  if (method === "relaxed" && pivoting.isSuspect && !(factors && solvesToRounding(factors, scaled)))
    return eliminate(verb, plan, scaled, "strict", true);
  return factors && { scaled, factors, smallestPivot: pivoting.smallestPivot };
}

/** The matrix with a diagonal of about 1, if it is symmetric and may be definite, of either sign. */
function scaledIfDefinite(a: SparseMatrix): Scaled | undefined {
  if (!isSymmetric(a, a.values)) return undefined;
  const scales = diagonalOf(a);
  const sign = Math.sign(scales[0]);
  for (let i = 0; i < a.n; i++) {
    if (!(scales[i] * sign > 0)) return undefined;
    scales[i] = reciprocalScale(Math.sqrt(scales[i] * sign));
  }
  return scaledBy(a, sign > 0 ? scales : scales.map((scale) => -scale), scales);
}

/** The factors of a finite matrix, which `isDominant` if its rows are; `undefined` if it is exactly singular. */
export function factorByFronts(verb: string, a: SparseMatrix, isDominant: boolean): Factored | undefined {
  const definite = scaledIfDefinite(a);
  const cholesky = definite && eliminate(verb, analyseOnce(verb, a, MAX_FILL), definite, "cholesky", false);
  if (cholesky) return cholesky;

  const scaled = equilibrated(a);
  if (isDominant || diagonalOf(scaled).every((value) => Math.abs(value) >= WEAK_DIAGONAL))
    return eliminate(verb, analyseOnce(verb, a, MAX_FILL / 2), scaled, "relaxed", !isDominant);

  return factorByMatching(verb, a);
}

/** The most careful way, whose pivots and scaling do not depend on how the rows and columns of `a` are ordered or scaled. */
export function factorByMatching(verb: string, a: SparseMatrix): Factored | undefined {
  const scaled = equilibrated(a);
  const matching = matchRows(a);
  if (!matching) return undefined;
  const plan = analyse(verb, a, MAX_FILL / 2, matching.partners);
  const [rowScales, columnScales] = [matching.rowLogs, matching.columnLogs].map((logs) =>
    logs.map((log) => timesPowerOfTwo(1, Math.round(log))),
  );
  const isNear = (scales: Float64Array, others: Float64Array) =>
    scales.every((scale, i) => Math.abs(Math.log2(scale / others[i])) < MAX_MATCHING_LOG);
  const isUsable = isNear(rowScales, scaled.rowScales) && isNear(columnScales, scaled.columnScales);
  return eliminate(verb, plan, isUsable ? scaledBy(a, rowScales, columnScales) : scaled, "relaxed", true);
}
