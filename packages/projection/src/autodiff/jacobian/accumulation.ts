// Multiplies out a linear program, at the cost of the entries along the way. See terms.ts for the form of its values.
import { astype, broadcastTo, concat, mul, scatterAdd, toDense } from "@structured-arrays/core";
import { createArena, withAllocator } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  entriesOf,
  hasStructuralZeros,
  isKind,
  isSparseEnough,
  makeDense,
  makeSparse,
  type Operand,
  type Operands,
  rerun,
  sizeOf,
  storageOf,
} from "@structured-arrays/core/protocol";
import { linksOf, type ScalarOp } from "@structured-arrays/core/scalar";
import { fill } from "@structured-arrays/fill";
import { itemTerms } from "./items";
import { gathered, joined, moved, picking, sourcesOf, targetsOf } from "./moves";
import { interpret, type LinearCall, type LinearProgram, runCall, type Variable } from "./program";
import {
  fitted,
  isRankOne,
  listed,
  matrixOf,
  merged,
  numbers,
  type Targets,
  Term,
  termOf,
  withWeight,
} from "./terms";
import { type Matrices, mapColumns } from "./units";

const verb = "jacobian";

/** Every call works on each term, so more than this many are multiplied out. */
const MOST_TERMS = 24;
/** The terms of a value that is used several times multiply, as when a stencil is applied again. */
const MOST_SHARED_TERMS = 8;
/** Rows shorter than this cost little as entries, however few the columns are. */
const LONG_ROW = 16;

type Sum = readonly Term[];
type Sums = readonly (Sum | undefined)[];

const sizeOfVariable = (x: Variable | number) => sizeOf((x as Variable).shape);

/** Whole matrices are large, and one may be a result, so only the terms' lists are in reused memory. */
const outsideArena = <T>(f: () => T): T => withAllocator(undefined, f);

export class Accumulation {
  /** Whether some zeros that were structural have been stored. */
  hasFilledZeros = false;

  /** `width` is the number of columns, and `sparseVariables` stand for arrays with too many elements to list. */
  constructor(
    private readonly constants: Operands,
    private readonly sparseVariables: ReadonlySet<unknown>,
    private readonly width: number,
    private readonly mayFillZeros: boolean,
  ) {}

  /** The matrices of a program's results, given that of its argument. */
  run(program: LinearProgram, argument: Term): Matrices {
    const arena = createArena();
    const [used, shared] = [new Set<unknown>(), new Set<unknown>()];
    for (const { operands } of program.calls) for (const x of operands) (used.has(x) ? shared : used).add(x);
    const step = (call: LinearCall, sums: Sums) =>
      this.step(call, sums).map((sum, i) => {
        const y = call.results[i];
        return this.shortened(merged(sum), sizeOf(y.shape), shared.has(y) ? MOST_SHARED_TERMS : MOST_TERMS);
      });
    try {
      const sums = arena.run(() => interpret<Sum>(program, [argument], step));
      return sums.map(
        (sum, i) => sum && matrixOf(sum, sizeOfVariable(program.outputs[i] as Variable), this.width),
      );
    } finally {
      arena.reset();
    }
  }

  private step(call: LinearCall, sums: Sums): Sum[] {
    const { primitive, operands, results } = call;
    if (sums.every((sum) => !sum?.length) || results.every((y) => sizeOfVariable(y) === 0))
      return results.map(() => []);
    const canList = ![...operands, ...results].some((x) => this.sparseVariables.has(x));
    if (canList && primitive.scalar) return [this.scaled(call, sums)];
    if (canList && primitive.moves && results.length === 1) return [this.rearranged(call, sums)];
    // A term of rank one is the same row times a plain tangent, which the call itself carries forward.
    const others = sums.map((sum) => sum?.filter((term) => !isRankOne(term)));
    const rest = others.some((sum) => sum?.length) ? this.combined(call, others, canList) : [];
    const carried = sums.flatMap((sum = [], i) =>
      sum.filter(isRankOne).map((term) => this.carried(call, term, i)),
    );
    return results.map((_, i) => [...(rest[i] ?? []), ...carried.map((terms) => terms[i])]);
  }

  private combined(call: LinearCall, sums: Sums, canList: boolean): Sum[] {
    const { primitive, operands } = call;
    if (canList && (primitive.fold || primitive.scatters)) return [this.summed(call, sums[0] as Sum)];
    const index = sums.findIndex((sum) => sum?.length);
    const isProduct = primitive.scalar?.absorbs && !this.sparseVariables.has(operands[index]);
    return outsideArena(() => {
      const product = isProduct && this.masked(call, sums[index] as Sum, index);
      return product ? [product] : this.mapped(call, sums, canList);
    });
  }

  private scaled(call: LinearCall, sums: Sums): Sum {
    const { shape, dtype } = call.results[0];
    const links = linksOf(call.primitive.scalar as ScalarOp);
    const hasSeveralTerms = sums.some((sum) => sum && sum.length > 1);
    const constants = call.operands.map((x) => {
      const constant = typeof x === "number" ? this.constants[x] : 0;
      // Each term would otherwise broadcast it again.
      return hasSeveralTerms && isKind(constant, "dense") && constant.data.length > 1
        ? fitted(constant, shape)
        : constant;
    });
    // A plain number would take the dtype of a narrower constant.
    const isMixed = constants.some((x) => typeof x !== "number" && x.dtype !== dtype);
    return sums.flatMap((sum = [], i) =>
      this.broadcast(sum, call.operands[i] as Variable, call.results[0]).map((term) => {
        const { factor } = links[i];
        if (factor === 1) return term;
        const weight = isMixed ? astype(term.weight, dtype) : term.weight;
        return withWeight(
          term,
          fitted(factor ? mul(weight, factor) : rerun(call, constants.with(i, weight)), shape),
        );
      }),
    );
  }

  private broadcast(sum: Sum, from: Variable, to: Variable): Sum {
    return sum.map((term) => {
      const weight = fitted(term.weight, to.shape);
      if (isRankOne(term) || sizeOfVariable(from) === sizeOfVariable(to))
        return weight === term.weight ? term : withWeight(term, weight);
      const rows = makeDense("int32", from.shape, listed(term, sizeOfVariable(from)).rows);
      return new Term(term.base, broadcastTo(rows, to.shape).data as Int32Array, weight);
    });
  }

  private rearranged(call: LinearCall, sums: Sums): Sum {
    const { primitive, operands, results } = call;
    const { shape } = results[0];
    const parts = sums.filter((sum) => sum !== undefined);
    const variables = operands.filter((x) => typeof x !== "number");
    if (primitive.keepsOrder) return parts[0].map((term) => withWeight(term, fitted(term.weight, shape)));
    if (primitive.copies) return this.broadcast(parts[0], variables[0], results[0]);
    const sizes = variables.map(sizeOfVariable);
    const [first] = parts[0];
    if (parts.length === 1 && parts[0].length === 1 && typeof first.weight === "number")
      return picking(first.base, moved(call, this.constants, listed(first, sizes[0]).rows), first.weight);
    const sources = moved(call, this.constants, numbers(sizes.reduce((a, b) => a + b)));
    if (parts.length === 1)
      return parts[0].flatMap((term) => gathered(term.base, listed(term, sizes[0]), sources, shape));
    const joints = joined(parts, sizes, MOST_TERMS);
    if (joints) return joints.flatMap((joint) => gathered(joint.base, joint, sources, shape));
    const matrices = parts.map((sum, k) => matrixOf(sum, sizes[k], this.width));
    return picking(this.stored(concat(matrices, 0)), sources, 1);
  }

  private summed(call: LinearCall, sum: Sum): Sum {
    const { shape } = call.results[0];
    const size = sizeOfVariable(call.operands[0]);
    const targets = targetsOf(call, this.constants);
    const terms = sourcesOf(targets, Math.floor(MOST_TERMS / sum.length))?.flatMap((sources) =>
      sum.flatMap((term) => gathered(term.base, listed(term, size), sources, shape)),
    ) ?? [termOf(this.matrix(sum, size, targets))];
    return targets.factor === 1
      ? terms
      : terms.map((term) => withWeight(term, mul(term.weight, targets.factor)));
  }

  private carried(call: LinearCall, term: Term, index: number): Term[] {
    const { shape, dtype } = call.operands[index] as Variable;
    const values: Operand[] = [];
    values[index] = typeof term.weight === "number" ? fill(term.weight, shape, { dtype }) : term.weight;
    return runCall(call, values, this.constants).map((weight, i) =>
      withWeight(term, fitted(weight, call.results[i].shape)),
    );
  }

  /** A product of a broadcast operand and a sparse constant is worked out at the constant's entries alone. */
  private masked(call: LinearCall, sum: Sum, index: number): Sum | undefined {
    const [slopes] = this.carried(call, new Term(undefined, 1), index);
    if (!hasStructuralZeros(slopes.weight)) return undefined;
    const from = call.operands[index] as Variable;
    const { shape, dtype, positions, values } = entriesOf(verb, slopes.weight as AnyArray);
    const mask = makeSparse("int32", shape, positions, new Int32Array(positions.length).fill(1));
    const sources = entriesOf(verb, mul(mask, makeDense("int32", from.shape, numbers(sizeOfVariable(from)))));
    const terms = sum.flatMap((term) =>
      gathered(term.base, listed(term, sizeOfVariable(from)), sources.values as Int32Array, [
        positions.length,
      ]),
    );
    const rows = mul(this.matrix(terms, positions.length), makeDense(dtype, [positions.length, 1], values));
    return [termOf(scatterAdd(entriesOf(verb, rows), positions, 0, sizeOf(shape)))];
  }

  /** Any other call runs on probes if it works item by item, and otherwise on all columns at once. */
  private mapped(call: LinearCall, sums: Sums, canList: boolean): Sum[] {
    const places = [...sums.keys()].filter((i) => sums[i]?.length);
    const shapes = places.map((i) => (call.operands[i] as Variable).shape);
    const matrices = places.map((i, k) => this.matrix(sums[i] as Sum, sizeOf(shapes[k])));
    const run = (...xs: Operand[]) =>
      runCall(
        call,
        sums.map((_, i) => xs[places.indexOf(i)]),
        this.constants,
      );
    // A sparse constant makes the blocks sparse, which the verbs see by themselves.
    const isFull = call.operands.every(
      (x) => typeof x !== "number" || !hasStructuralZeros(this.constants[x]),
    );
    if (
      canList &&
      isFull &&
      places.length === 1 &&
      call.results.length === 1 &&
      hasStructuralZeros(matrices[0])
    ) {
      const f = (x: AnyArray) => run(x)[0] as AnyArray;
      const terms = itemTerms(f, shapes[0], call.results[0].shape, matrices[0], this.width / 2);
      if (terms) return [terms];
    }
    return mapColumns(run, matrices, shapes).map((matrix) => [termOf(this.stored(matrix as AnyArray))]);
  }

  /** Terms of rank one stay apart for as long as they are cheaper than the matrix that they add up to. */
  private shortened(sum: Sum, size: number, most: number): Sum {
    if (sum.length <= most) return sum;
    const rankOne = sum.filter(isRankOne);
    const kept = rankOne.length <= MOST_SHARED_TERMS || isSparseEnough(rankOne.length, size) ? rankOne : [];
    const others = kept.length > 0 ? sum.filter((term) => !isRankOne(term)) : sum;
    return others.length <= most ? sum : [termOf(this.matrix(others, size)), ...kept];
  }

  private matrix(sum: Sum, size: number, targets?: Targets): AnyArray {
    return outsideArena(() => this.stored(matrixOf(sum, size, this.width, targets)));
  }

  /** A matrix in the form in which it is quickest to multiply. */
  private stored(matrix: AnyArray): AnyArray {
    if (!hasStructuralZeros(matrix) || !this.mayFillZeros) return matrix;
    const count = storageOf(matrix).length;
    if (count < LONG_ROW * matrix.shape[0] || isSparseEnough(count, sizeOf(matrix.shape))) return matrix;
    this.hasFilledZeros = true;
    return toDense(matrix);
  }
}
