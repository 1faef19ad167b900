// Sparse and banded matrices, and stacks of them, as solvers.
import {
  type AnyArray,
  type BandedFields,
  dtypeOfStorage,
  entriesOf,
  isSparseEnough,
  lowerBound,
  makeSparse,
  type Sparse,
  type Storage,
  sizeOf,
  toStandard,
} from "../../protocol";
import { isSparse } from "../../standard/structure";
import { isBanded, transposedBands } from "../banded/bands";
import { solveTridiagonal } from "../banded/tridiagonal";
import { FLOAT64_NOISE, noiseOf } from "../dense/singular";
import { once, type Solver } from "../solver";
import { factorSparse } from "./factor";
import { matrixOf } from "./matrix";

/** Solves for each column of `b[n, k]` in turn, until `solveVector` gives false. */
function byColumns(
  out: Storage,
  b: Storage,
  k: number,
  solveVector: (x: Float64Array, b: Storage) => boolean,
): boolean {
  if (k === 1 && dtypeOfStorage(out) === "float64") return solveVector(out as Float64Array, b);
  const n = b.length / k;
  const [x, column] = [new Float64Array(n), new Float64Array(n)];
  for (let j = 0; j < k; j++) {
    for (let i = 0; i < n; i++) column[i] = b[i * k + j];
    if (!solveVector(x, column)) return false;
    for (let i = 0; i < n; i++) out[i * k + j] = x[i];
  }
  return true;
}

function solverOf(verb: string, a: Sparse | BandedFields): Solver {
  const noise = noiseOf(a.dtype);
  const factorWith = (relative: number) => {
    const matrix = matrixOf(a);
    return matrix && factorSparse(verb, matrix, relative);
  };
  const factors = once(() => factorWith(noise));
  const bands = isBanded(a) && String(a.offsets) === "-1,0,1" ? a : undefined;
  const swapped = once(() => bands && transposedBands(verb, bands));
  let maySweep = true;
  return {
    solve: (out, b, k, transposed) =>
      k === 0 ||
      byColumns(out, b, k, (x, column) => {
        const { values } = (transposed ? swapped() : bands) ?? {};
        maySweep &&= values !== undefined && solveTridiagonal(x, values, column, noise);
        if (maySweep) return true;
        x.set(column);
        factors()?.solve(x, transposed);
        return factors() !== undefined;
      }),
    isWhole: () => a.values.every(Number.isInteger),
    determinant() {
      const regular = factors() ?? (noise === FLOAT64_NOISE ? undefined : factorWith(FLOAT64_NOISE));
      return regular?.determinant() ?? { mantissa: a.values.every(Number.isFinite) ? 0 : NaN, exponent: 0 };
    },
    inverseAtEntries: once(() => {
      const values = factors()?.inverseAtEntries();
      return values && makeSparse("float64", a.shape, entriesOf(verb, a).positions, values);
    }),
  };
}

/** Each matrix of a sparse stack. They view its values. */
export function itemsOf(x: Sparse): Sparse[] {
  if (x.shape.length === 2) return [x];
  const shape = x.shape.slice(-2);
  const size = sizeOf(shape);
  return Array.from({ length: sizeOf(x.shape.slice(0, -2)) }, (_, item) => {
    const [start, end] = [item, item + 1].map((i) => lowerBound(x.positions, i * size));
    const positions = x.positions.slice(start, end).map((position) => position - item * size);
    return makeSparse(x.dtype, shape, positions, x.values.subarray(start, end));
  });
}

/** The entries of a matrix or a stack, if it is sparse enough, and not so sparse that it needs no factors. */
export function sparseSystem(verb: string, x: AnyArray): Sparse | BandedFields | undefined {
  const standard = isBanded(x) ? x : toStandard(verb, x);
  if (standard.kind === "diagonal" || !(isBanded(standard) || isSparse(standard))) return undefined;
  const stored = isBanded(standard) ? standard : entriesOf(verb, standard);
  const count = stored.values.length;
  const isTrivial = x.shape.length === 2 && x.shape[0] === x.shape[1] && count <= x.shape[0];
  return !isTrivial && isSparseEnough(count, sizeOf(x.shape)) ? stored : undefined;
}

/** A solver for each matrix of a square `sparseSystem`. Its values must not change while they are in use. */
export function sparseSolvers(verb: string, x: Sparse | BandedFields): Solver[] {
  return (isBanded(x) ? [x] : itemsOf(x)).map((item) => solverOf(verb, item));
}
