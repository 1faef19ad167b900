import { accumulate, add, get, mul } from "@structured-arrays/core";
import { allocateZeros } from "@structured-arrays/core/kernels";
import {
  type AnyArray,
  choose,
  floating,
  hasStructuralZeros,
  indexAt,
  isNumberLike,
  isSparseEnough,
  MAX_STORED,
  makeDense,
  type Operand,
  savesMemory,
  sizeOf,
  sparseFromEntries,
  storageOf,
  tracing,
} from "@structured-arrays/core/protocol";
import { oneElement } from "@structured-arrays/fill";
import { exampleOf, inDType } from "./operands";
import { joinSlices, reachOf, type Slice } from "./slices";
import type { TapeArray } from "./traced";

type Primal = Pick<TapeArray, "dtype" | "shape" | "device" | "support" | "borrowed" | "tracer">;

/** Fewer entries than this cost little in any form. */
const FEW_ENTRIES = 1024;

/** Adds in pairs, so that each stored entry takes part in few sums however many terms there are. */
function sumInPairs(terms: readonly AnyArray[], start: number, end: number): AnyArray {
  const middle = (start + end) >> 1;
  return middle === start
    ? terms[start]
    : add(sumInPairs(terms, start, middle), sumInPairs(terms, middle, end));
}

const isZeros = (x: Operand) => (x as AnyArray).kind === "zeros";
const isDense = (x: Operand) => (x as AnyArray).kind === "dense";

/** Whether its rows could be those of a parameter, for whose optimiser it matters which rows are stored. */
function mayBeTable({ shape, tracer }: Primal): boolean {
  for (const { source, shape: other } of tracer.nodes) {
    // The parameters come first.
    if (source) break;
    if (other.includes(shape[0]) || sizeOf(other) === sizeOf(shape)) return true;
  }
  return false;
}

/**
 * Whether dense arithmetic is quicker than some patterned terms, whose entries each cost tens of times as much. Whole
 * rows are quick as they are, until they are most of the array. A parameter, or a view of one, keeps its gradient's kind unless kinds are mixed.
 */
function isBetterDense(primal: Primal): (terms: AnyArray[]) => boolean {
  const { shape, borrowed } = primal;
  const size = sizeOf(shape);
  const keepsRows = !borrowed && mayBeTable(primal);
  return (terms) => {
    const count = terms.reduce((total, term) => total + storageOf(term).length, 0);
    const staysSparse =
      count < FEW_ENTRIES || size >= MAX_STORED || (borrowed ? savesMemory : isSparseEnough)(count, size);
    const keptKind = borrowed ? terms[0]?.kind : (keepsRows || savesMemory(count, size)) && "rowSparse";
    return !staysSparse && terms.some((term) => term.kind !== keptKind);
  };
}

/** The sum of the contributions to one value's cotangent. It writes only to memory that it owns. */
export class Cotangent {
  /** Whether nothing else refers to the memory of the sum. */
  owned = false;
  /** Whether the sum stores zeros at positions that no term stores. */
  hasFilledZeros = false;
  /** The sum of the terms that store every position. */
  private full: Operand | undefined;
  /** The other terms and the single elements, which wait to be merged or to be added into a dense sum. */
  private readonly patterned: AnyArray[] = [];
  private patternedOwned = false;
  /** By axis. */
  private readonly slices: Slice[][] = [];
  private readonly positions: number[] = [];
  private readonly values: number[] = [];

  constructor(private readonly primal: Primal) {}

  /** Adds a term of the primal's shape. It is `fresh` if nothing else refers to its memory. */
  add(given: Operand, fresh: boolean): void {
    const term = typeof given === "number" ? given : this.normalise(given);
    if (!hasStructuralZeros(exampleOf(term))) this.addFull(term, fresh);
    else if (!choose(term, isZeros)) {
      this.patterned.push(term as AnyArray);
      this.patternedOwned = fresh;
    }
  }

  /** Adds to one element, by its row-major position. */
  addElement(position: number, value: number): void {
    this.positions.push(position);
    this.values.push(value);
  }

  addSlice(axis: number, slice: Slice): void {
    this.slices[axis] ??= [];
    this.slices[axis].push(slice);
  }

  /**
   * The whole sum, or `undefined` if it is structurally zero. Nothing may be added after it. With `mayFillZeros`, a
   * sum with many entries is made dense.
   */
  total(mayFillZeros: boolean): Operand | undefined {
    const { patterned, positions, values } = this;
    const { shape, device, support, borrowed } = this.primal;
    const dtype = floating(this.primal.dtype);
    const mayFill = mayFillZeros && !device && !support && sizeOf(shape) >= FEW_ENTRIES;
    this.slices.forEach((slices, axis) => {
      const isFull = this.full !== undefined;
      const fills = mayFill && !isFull && !borrowed && axis > 0;
      this.hasFilledZeros ||= fills && reachOf(slices) < shape[axis];
      for (const term of joinSlices(slices, axis, shape[axis], isFull || fills)) this.add(term, true);
    });
    if (positions.length === 1)
      this.add(oneElement(values[0], indexAt(positions[0], shape), shape, { dtype }), true);
    // In the order in which they were read, the elements are often sorted already.
    else if (positions.length)
      this.add(sparseFromEntries(dtype, shape, positions.reverse(), values.reverse()), true);
    if (mayFill && !choose(this.full ?? 0, isDense) && choose(patterned, isBetterDense(this.primal))) {
      this.hasFilledZeros ||= this.full === undefined;
      this.addFull(makeDense(dtype, shape, allocateZeros("grad", dtype, sizeOf(shape))), true);
    }
    if (isDense(exampleOf(this.full ?? 0)) || this.isWritable()) {
      for (const term of patterned) this.addFull(term, false);
    } else if (patterned.length) {
      this.addFull(sumInPairs(patterned, 0, patterned.length), patterned.length > 1 || this.patternedOwned);
    }
    return this.full;
  }

  private normalise(term: AnyArray): Operand {
    const { shape, device, support } = this.primal;
    const dtype = floating(this.primal.dtype);
    if (device || term.device) return inDType(term.device ? term : (device?.upload(term) ?? term), dtype);
    if (!shape.length) return isNumberLike(term) ? term : get(term, []);
    return inDType(support && !choose(term, hasStructuralZeros) ? mul(support, term) : term, dtype);
  }

  private isWritable(): boolean {
    const { kind } = (this.full ?? 0) as AnyArray;
    return this.owned && !tracing.takingAll && (kind === "dense" || kind === "gpu");
  }

  private addFull(term: Operand, fresh: boolean): void {
    const { full } = this;
    if (typeof term !== "number" && !term.tracer && this.isWritable()) accumulate(full as AnyArray, term);
    else {
      this.full = full === undefined ? term : add(full, term);
      this.owned = fresh || full !== undefined;
    }
  }
}
