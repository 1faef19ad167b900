// The derivative of an array in all inputs at once is a matrix, with a row for each element. It is kept as a sum of
// terms, each of which picks and scales the rows of some other matrix. Elementwise calls then change only the scales,
// and rearrangements only the picks, whatever the rows hold.
import { add, broadcastTo, matmul, reshape, take } from "@structured-arrays/core";
import { allocate, identical } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  elementsOf,
  hasStructuralZeros,
  type Operand,
  type Shape,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { eye, zeros } from "@structured-arrays/fill";
import { inDType } from "../operands";
import { entriesByElement, entriesByTarget, type Listed } from "./entries";

const verb = "jacobian";

export class Term {
  /** Set by `listed`, since scalar code reads one array many times. */
  list: Listed | undefined = undefined;

  constructor(
    /** The matrix whose rows are picked, which has a column for each input; `undefined` is the identity. */
    readonly base: AnyArray | undefined,
    /** Each element's row, from 1, or 0 for none. A number serves all elements, and `undefined` gives each its own. */
    readonly rows: Int32Array | number | undefined,
    /** What each element's row is multiplied by: a number, or an array in the shape of the elements. */
    readonly weight: Operand = 1,
  ) {}
}

let counting = /* @__PURE__ */ new Int32Array(0);
/** Longer lists than this are not worth keeping between calls. */
const MOST_KEPT = 2 ** 20;

/** The numbers from 1, which must not be written to. */
export function numbers(count: number): Int32Array {
  if (count <= counting.length) return counting.subarray(0, count);
  const list = new Int32Array(count);
  for (let i = 0; i < count; i++) list[i] = i + 1;
  if (count <= MOST_KEPT) counting = list;
  return list;
}

/** Whether a term is one row times a weight for each element, as a mean or a shared parameter gives. */
export const isRankOne = (term: Term): boolean => typeof term.rows === "number";

/** The term that is this matrix. */
export const termOf = (base: AnyArray): Term => new Term(base, base.shape[0] === 1 ? 1 : undefined);

export const withWeight = ({ base, rows }: Term, weight: Operand): Term => new Term(base, rows, weight);

/** A weight for an array of this shape. */
export function fitted(weight: Operand, shape: Shape): Operand {
  if (typeof weight === "number") return weight;
  if (sizeOf(weight.shape) === 1) return elementsOf(verb, weight).data[0];
  if (sameShape(weight.shape, shape)) return weight;
  return sizeOf(weight.shape) === sizeOf(shape) ? reshape(weight, shape) : broadcastTo(weight, shape);
}

/**
 * A weight of zero leaves out a row that may be long, such as a total that `where` puts in one place. It does not leave
 * out a single entry, so that the pattern of a stencil does not depend on its values.
 */
export function listed(term: Term, size: number): Listed {
  const { base, weight } = term;
  if (term.list) return term.list;
  const weights =
    typeof weight === "number"
      ? Float64Array.of(weight)
      : (elementsOf(verb, inDType(weight, "float64")).data as Float64Array);
  let rows =
    typeof term.rows === "number"
      ? allocate(verb, "int32", size).fill(term.rows)
      : (term.rows ?? numbers(size));
  if ((base || isRankOne(term) || hasStructuralZeros(weight)) && weights.includes(0))
    rows = rows.map((row, i) => (weights[weights.length > 1 ? i : 0] === 0 ? 0 : row));
  term.list = { rows, weights };
  return term.list;
}

function picksSameRows({ rows: a }: Term, { rows: b }: Term): boolean {
  if (a === b || typeof a === "number" || typeof b === "number") return a === b;
  const { length } = (a ?? b) as Int32Array;
  const middle = length >> 1;
  const [x, y] = [a ?? numbers(length), b ?? numbers(length)];
  return x[middle] === y[middle] && identical(x, y);
}

/** The same sum, with one term for those that differ only in their weights. */
export function merged(terms: readonly Term[]): Term[] {
  const sum: Term[] = [];
  for (const term of terms) {
    const at = sum.findIndex((other) => other.base === term.base && picksSameRows(other, term));
    if (at < 0) sum.push(term);
    else sum[at] = withWeight(term, add(sum[at].weight, term.weight));
  }
  return sum;
}

/** Adds in pairs, so that each entry takes part in few sums. */
function total(parts: readonly AnyArray[]): AnyArray {
  const half = parts.length >> 1;
  return half === 0 ? parts[0] : add(total(parts.slice(0, half)), total(parts.slice(half)));
}

/** Where the elements of an array are added up: the row of each, counted from 1, and the number of rows. */
export interface Targets {
  readonly of: ArrayLike<number>;
  readonly count: number;
}

/**
 * The matrix that some terms add up to, for `size` elements and `width` inputs. The weights of each row of a base are
 * summed before they meet it, so a long row that many elements share is read once for each row of the result.
 */
export function matrixOf(terms: readonly Term[], size: number, width: number, targets?: Targets): AnyArray {
  const height = targets?.count ?? size;
  const parts: AnyArray[] = [];
  const byBase = new Map<AnyArray | undefined, Listed[]>();
  for (const term of terms) {
    const { base, rows, weight } = term;
    if (!targets && base && rows === undefined && weight === 1) parts.push(base);
    else if (!targets && typeof rows === "number" && hasStructuralZeros(weight))
      parts.push(matmul(reshape(weight as AnyArray, [size, 1]), take(base ?? eye(width), [rows - 1], 0)));
    else byBase.set(base, [...(byBase.get(base) ?? []), listed(term, size)]);
  }
  for (const [base, group] of byBase) {
    const shape = [height, base?.shape[0] ?? width];
    const picks = targets ? entriesByTarget(group, shape, targets.of) : entriesByElement(group, shape);
    parts.push(base ? matmul(picks, base) : picks);
  }
  return parts.length > 0 ? total(parts) : zeros([height, width]);
}
