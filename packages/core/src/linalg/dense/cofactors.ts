// The gradient of the determinant, and its derivatives. They are polynomials, so they exist at singular matrices too.
import { narrow, wideProduct } from "../scaling";
import { copy, fill, isFiniteMatrix, swapRows, writeTranspose } from "./elements";
import { substitute } from "./elimination";
import { factorise, pivotProduct } from "./factors";
import type { Floats, Scratch } from "./scratch";
import { invertFactored } from "./systems";

/** `L·D·U` is the matrix with elements `a[rows[i], columns[j]]`. Both triangles have ones on their diagonals. */
interface Pivoted {
  readonly l: Floats;
  readonly d: Floats;
  /** The transpose of U. */
  readonly ut: Floats;
  readonly rows: Floats;
  readonly columns: Floats;
  readonly sign: number;
}

/** Elimination with complete pivoting, which leaves all that is singular in D. */
function pivotCompletely(scratch: Scratch, a: Floats, n: number): Pivoted {
  const l = copy(scratch.take(n * n), a, n * n);
  const [d, rows, columns] = [0, 1, 2].map(() => scratch.take(n));
  for (let i = 0; i < n; i++) rows[i] = columns[i] = i;
  let sign = 1;
  for (let k = 0, top = 0; k < n; k++, top += n) {
    let best = top + k;
    for (let row = top; row < n * n; row += n) {
      for (let p = row + k; p < row + n; p++) if (Math.abs(l[p]) > Math.abs(l[best])) best = p;
    }
    const [i, j] = [Math.floor(best / n), best % n];
    if ((i === k) !== (j === k)) sign = -sign;
    swapRows(l, k, i, n);
    swapRows(rows, k, i, 1);
    for (let row = 0; row < n * n; row += n) swapRows(l, row + k, row + j, 1);
    swapRows(columns, k, j, 1);
    d[k] = l[top + k];
    if (d[k] === 0) continue;
    for (let row = top + n; row < n * n; row += n) {
      l[row + k] /= d[k];
      for (let column = k + 1; column < n; column++) l[row + column] -= l[row + k] * l[top + column];
    }
    for (let p = top + k + 1; p < top + n; p++) l[p] /= d[k];
  }
  return { l, d, ut: writeTranspose(scratch.take(n * n), l, n, n), rows, columns, sign };
}

/** Overwrites `x` with L⁻¹·x·U⁻¹, or with L⁻ᵀ·x·U⁻ᵀ. */
function divideByTriangles(
  scratch: Scratch,
  x: Floats,
  { l, ut }: Pivoted,
  n: number,
  transposed: boolean,
): Floats {
  substitute(scratch, x, l, n, n, "unitLower", transposed);
  const flipped = writeTranspose(scratch.take(n * n), x, n, n);
  substitute(scratch, flipped, ut, n, n, "unitLower", transposed);
  return writeTranspose(x, flipped, n, n);
}

/**
 * Adds the derivative of the cofactors at the diagonal matrix D to `out`. Each direction, and `out` last, takes the
 * place of D in one row, and their elements must pair those rows with the same columns.
 */
function addDiagonalTerms(out: Floats, { d, sign }: Pivoted, directions: readonly Floats[], n: number): void {
  const order = directions.length;
  const rows: number[] = [];
  const pairUp = (columns: number[], done: number, product: number) => {
    if (done === order) out[rows[done] * n + columns[done]] += product;
    for (let next = done; next <= order && done < order; next++) {
      swapRows(columns, done, next, 1);
      const element = directions[done][rows[done] * n + columns[done]];
      pairUp(columns, done + 1, (next === done ? product : -product) * element);
      swapRows(columns, done, next, 1);
    }
  };
  const chooseRow = () => {
    for (let row = 0; row < n; row++) {
      if (rows.includes(row)) continue;
      const pivot = d[row];
      d[row] = 1;
      if (rows.push(row) <= order) chooseRow();
      else pairUp([...rows], 0, narrow(wideProduct(d, n, 1, { mantissa: sign, exponent: 0 })));
      rows.pop();
      d[row] = pivot;
    }
  };
  chooseRow();
}

/** Writes the cofactors of an n×n matrix, differentiated once in each of the `directions`. */
export function writeCofactors(
  scratch: Scratch,
  out: Floats,
  a: Floats,
  directions: readonly Floats[],
  n: number,
): void {
  if (!isFiniteMatrix(a, n * n)) {
    fill(out, NaN, 0, n * n);
    return;
  }
  const factors = directions.length === 0 && factorise(scratch, a, n, "float64");
  if (factors) {
    invertFactored(scratch, out, factors, true, pivotProduct(factors));
    return;
  }
  const pivoted = pivotCompletely(scratch, a, n);
  const placeOf = (p: number) => pivoted.rows[Math.floor(p / n)] * n + pivoted.columns[p % n];
  const reduced = directions.map((direction) => {
    const x = scratch.take(n * n);
    for (let p = 0; p < n * n; p++) x[p] = direction[placeOf(p)];
    return divideByTriangles(scratch, x, pivoted, n, false);
  });
  const terms = fill(scratch.take(n * n), 0, 0, n * n);
  addDiagonalTerms(terms, pivoted, reduced, n);
  divideByTriangles(scratch, terms, pivoted, n, true);
  for (let p = 0; p < n * n; p++) out[placeOf(p)] = terms[p];
}
