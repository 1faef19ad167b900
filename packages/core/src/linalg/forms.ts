// Sorts a matrix by the cheapest way to invert it.
import {
  type AnyArray,
  entriesOf,
  fail,
  type HostArray,
  isKind,
  makeDense,
  type Sparse,
  type Storage,
  showList,
  toStandard,
} from "../protocol";
import { elementsIn } from "../standard/elements";
import { isSparse } from "../standard/structure";
import { abs } from "../verbs/arithmetic";
import { min } from "../verbs/reduce";

export type Form =
  /** A row or a column is empty. */
  | { readonly form: "deficient"; readonly entries: Sparse }
  | { readonly form: "diagonal"; readonly values: HostArray }
  /** Row `i` has only `values[i]`, in column `columns[i]`, and so has that column. */
  | { readonly form: "permuted"; readonly values: HostArray; readonly columns: Int32Array }
  | { readonly form: "upper" | "lower"; readonly data: Storage }
  | { readonly form: "full"; readonly data: Storage };

/** A sparse matrix is factorised as a dense one, which at this size takes gigabytes and minutes. */
const MAX_DENSIFIED = 2 ** 28;

export function checkSquare(verb: string, x: AnyArray): number {
  const { shape } = x;
  const n = shape[shape.length - 1];
  if (shape.length < 2 || shape[shape.length - 2] !== n) {
    fail("shape", verb, `expected a square matrix or a stack of them, got ${showList(shape)}`);
  }
  return n;
}

/** Every element of `x`, to be read only. */
export function fullElements(verb: string, x: AnyArray): Storage {
  const standard = toStandard(verb, x);
  const [m, n] = x.shape.slice(-2);
  if (isSparse(standard) && m * n > MAX_DENSIFIED) {
    fail(
      "limit",
      verb,
      `a sparse ${showList(x.shape)} matrix is too large to factorise densely; use an iterative method`,
    );
  }
  return elementsIn(verb, standard, x.dtype);
}

function sparseForm(entries: Sparse): Form | undefined {
  const { dtype, shape, positions, values } = entries;
  const n = shape[0];
  if (positions.length < n) return { form: "deficient", entries };
  const columns = new Int32Array(n).fill(-1);
  const isUsed = new Uint8Array(n);
  for (let e = 0; e < positions.length; e++) {
    const row = Math.floor(positions[e] / n);
    columns[row] = positions[e] - row * n;
    isUsed[columns[row]] = 1;
  }
  if (columns.includes(-1) || isUsed.includes(0)) return { form: "deficient", entries };
  return positions.length === n
    ? { form: "permuted", values: makeDense(dtype, [n], values), columns }
    : undefined;
}

/** The form of a square matrix. A stack is always full. Nothing in it may be written to. */
export function formOf(verb: string, array: AnyArray): Form {
  const x = toStandard(verb, array);
  if (x.kind === "dense") return { form: "full", data: x.data };
  if (x.kind === "diagonal") return { form: "diagonal", values: x.values };
  if (x.kind === "upper" || x.kind === "lower") return { form: x.kind, data: x.values };
  const sparse = isSparse(x) && x.shape.length === 2 && sparseForm(entriesOf(verb, x));
  return sparse || { form: "full", data: fullElements(verb, x) };
}

/** Whether a vector of any kind has a 0, at the cost of its structure. */
export function hasZero(v: HostArray): boolean {
  return isKind(v, "dense") ? v.data.includes(0) : v.shape[0] > 0 && min(abs(v)) === 0;
}

/** The sign of a permutation, from the lengths of its cycles. */
export function signOf(permutation: Int32Array): number {
  const seen = new Uint8Array(permutation.length);
  let sign = 1;
  for (let start = 0; start < seen.length; start++) {
    if (seen[start]) continue;
    for (let i = permutation[start]; i !== start; i = permutation[i], sign = -sign) seen[i] = 1;
  }
  return sign;
}
