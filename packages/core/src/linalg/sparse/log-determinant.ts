// The derivative of log |det A| along T is the dot product of T and A⁻ᵀ. The inverse of a sparse matrix is full, but only
// its elements at the entries of T are wanted, and the factors give those.
import { apply } from "../../dispatch/dispatch";
import {
  type AnyArray,
  type Call,
  entriesOf,
  floating,
  type HostArray,
  innermost,
  makeSparse,
  newStorage,
  type Operand,
  type Primitive,
  type Sparse,
  sizeOf,
  sparseFromEntries,
  storedAt,
  toStandard,
} from "../../protocol";
import { isSparse } from "../../standard/structure";
import { mul } from "../../verbs/arithmetic";
import { broadcastTo, swapLastAxes, withItemRank } from "../../verbs/layout";
import { sum } from "../../verbs/reduce";
import { failSingular } from "../singular";
import { inv } from "../solve";
import type { Solver } from "../solver";
import { withSolvers } from "../solvers";
import { itemsOf, sparseSolvers, sparseSystem } from "./solver";

type Pair = [a: AnyArray, t: AnyArray];

/** Whether `a` is one matrix that the sparse solver takes, however it is traced. */
export function isSparseMatrix(a: AnyArray): boolean {
  return a.shape.length === 2 && !a.device && sparseSystem("slogdet", innermost(a) as AnyArray) !== undefined;
}

/** `A⁻ᵀ`, broadcast to the shape of `t`. It is right at least where `t` stores an entry. */
const inverseAt = (a: AnyArray, t: AnyArray): AnyArray => apply(INVERSE_AT, [a, t], []);

const wholeInverse = ([a, t]: Pair): AnyArray => broadcastTo(swapLastAxes(inv(a)), t.shape);

/** The same matrix, with a stored zero at each of these positions where it has no entry. */
function widened({ dtype, shape, positions, values }: Sparse, more: Float64Array): Sparse {
  const all = new Float64Array(positions.length + more.length);
  all.set(positions);
  all.set(more, positions.length);
  const padded = new Float64Array(all.length);
  padded.set(values);
  return sparseFromEntries(dtype, shape, all, padded);
}

function inverseAtStandard([a, t]: Pair, _: [], { verb, dtype, shape }: Call): HostArray {
  const system = sparseSystem(verb, a);
  if (!system || !isSparse(toStandard(verb, t))) return wholeInverse([a, t]) as HostArray;
  const { positions } = entriesOf(verb, t);
  const size = sizeOf(shape.slice(-2));
  const wanted = positions.map((position) => position % size);
  const inverseOf = (solver: Solver, item: number) => {
    const own = solver.inverseAtEntries?.();
    if (own && wanted.every((position) => storedAt(own, position) !== undefined)) return own;
    const [wider] = sparseSolvers(verb, widened(itemsOf(entriesOf(verb, system))[item], wanted));
    return wider.inverseAtEntries?.() ?? failSingular(verb, a.shape, item);
  };
  const inverses = withSolvers(verb, a, (solvers) => solvers.map(inverseOf)) as Sparse[];
  const values = newStorage(verb, dtype, positions.length);
  for (let e = 0; e < values.length; e++)
    values[e] = storedAt(inverses[Math.floor(positions[e] / size) % inverses.length], wanted[e]) ?? 0;
  return makeSparse(dtype, shape, positions, values);
}

const INVERSE_AT: Primitive<Pair, []> = {
  name: "inverseAt",
  run: inverseAt,
  infer: ([a, t]) => ({ shape: t.shape, dtype: floating(a.dtype) }),
  host: inverseAtStandard,
  derivative: { forward: () => undefined, backward: () => undefined, reads: () => false, covers: [1] },
  composite: wholeInverse,
  batch({ operands: [a, t], isBatched, size }) {
    if (!isBatched[0]) return inverseAt(a, t);
    // The host rule repeats a stack along the leading axes of `t`, so both get all of them.
    const shape = isBatched[1] ? t.shape : [size, ...t.shape];
    return inverseAt(broadcastTo(withItemRank(a, shape.length - 1), shape), broadcastTo(t, shape));
  },
};

/** The dot product of the matrices `t` and `A⁻ᵀ`. */
export const dotWithInverse = (a: AnyArray, t: AnyArray): Operand => apply(DOT_WITH_INVERSE, [a, t], []);

const sumOfTerms = ([a, t]: Pair): Operand => sum(mul(t, inverseAt(a, t)));

const DOT_WITH_INVERSE: Primitive<Pair, []> = {
  name: "dotWithInverse",
  run: dotWithInverse,
  infer: ([a]) => ({ shape: [], dtype: floating(a.dtype) }),
  host: sumOfTerms,
  derivative: {
    forward: ([, dt], { operands: [a] }) => dotWithInverse(a, dt as AnyArray),
    backward: (dy, { operands: [a] }, _, __, support) =>
      mul(dy, support ? inverseAt(a, support) : swapLastAxes(inv(a))),
    reads: (_, operand) => operand === 0,
    covers: [1],
  },
  composite: sumOfTerms,
  batch: "composite",
  givesNumber: true,
};
