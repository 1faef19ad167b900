// Chooses how to factorise a sparse or banded matrix.
import { factorBand } from "../banded/lu";
import { dominanceOf } from "./dominance";
import { MAX_FILL } from "./limit";
import { bandwidthsOf, type SparseFactors, type SparseMatrix } from "./matrix";
import { factorByFronts, factorByMatching } from "./multifrontal";
import { equilibrated, type Factored, unscaled } from "./scaled";
import { factorInSteps, findSteps } from "./singletons";
import { judge } from "./singular";

/** Up to this many multiply-adds for each entry, eliminating inside a band is quicker than finding an order. */
const MAX_BAND_WORK = 100;

function factorInBand(verb: string, a: SparseMatrix, below: number, above: number): Factored | undefined {
  const scaled = equilibrated(a);
  const factors = factorBand(scaled, below, above);
  // The interchanges of a band's rows scatter the elements of its inverse, which fronts keep together.
  const inverseAtEntries = () => unscaled(factorByFronts(verb, scaled, false) as Factored).inverseAtEntries();
  return factors && { scaled, factors: { ...factors, inverseAtEntries }, smallestPivot: 0 };
}

function factorWhole(verb: string, a: SparseMatrix, noise: number): SparseFactors | undefined {
  const [below, above] = bandwidthsOf(a);
  const dominance = dominanceOf(a);
  const isNarrow =
    a.n * (below + 1) * (below + above) <= MAX_BAND_WORK * a.columns.length &&
    a.n * (2 * below + above + 1) <= MAX_FILL;
  const factored = isNarrow
    ? factorInBand(verb, a, below, above)
    : factorByFronts(verb, a, dominance !== undefined);
  if (!factored) return undefined;
  const { isSingular, hasPoorPivots } = judge(factored, noise, dominance);
  if (!hasPoorPivots) return isSingular ? undefined : unscaled(factored);
  const better = factorByMatching(verb, a);
  return better && !judge(better, noise).isSingular ? unscaled(better) : undefined;
}

function notFinite({ values }: SparseMatrix): SparseFactors {
  return {
    solve: (x) => x.fill(NaN),
    determinant: () => ({ mantissa: NaN, exponent: 0 }),
    inverseAtEntries: () => values.map(() => NaN),
  };
}

/** The factors of `a`, or `undefined` if it is singular to within this relative `noise` in its elements. */
export function factorSparse(verb: string, a: SparseMatrix, noise: number): SparseFactors | undefined {
  for (let e = 0; e < a.values.length; e++) if (!Number.isFinite(a.values[e])) return notFinite(a);
  const steps = findSteps(a);
  return steps
    ? factorInSteps(a, steps, (core) => factorWhole(verb, core, noise))
    : factorWhole(verb, a, noise);
}
