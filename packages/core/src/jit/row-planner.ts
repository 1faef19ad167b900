// Turns a group of calls over the same rows into passes over each row. A value that needs a row's reduction belongs to
// a later pass than that reduction does.
import type { Lanes } from "../emit/lanes";
import type { Pass, RowTerm, Slot, Write } from "../emit/rows";
import {
  type DType,
  type FloatDType,
  type Fold,
  newStorage,
  type Operand,
  type Shape,
  type Storage,
  sizeOf,
} from "../protocol";
import { type Expr, exprOf, input, memoised } from "../scalar/expression";
import { add, div, mul, select } from "../scalar/instructions";
import { lower } from "../scalar/lower";
import { formulaOf, isLength } from "./formulas";
import type { Graph, Node, Value } from "./graph";
import { kernelInput } from "./operands";
import type { Access } from "./row-kernel";
import { inStages } from "./stages";

export interface Rows {
  readonly rows: number;
  readonly width: number;
}

/** What stages pass on along a wider row would leave the cache. */
const MAX_STAGED_WIDTH = 32768;

/** Where an operand's part for each row starts, if it broadcasts to `shape` and the first `rank` axes number the rows. */
function termsOf(operand: Shape, shape: Shape, rank: number): RowTerm[] {
  const terms: [divisor: number, length: number, stride: number][] = [];
  for (let axis = 0, own = operand.length - shape.length; axis < rank; axis++, own++) {
    if (own < 0 || operand[own] === 1) continue;
    const [divisor, length, stride] = [sizeOf(shape, axis + 1, rank), shape[axis], sizeOf(operand, own + 1)];
    const joins = terms.at(-1)?.[0] === divisor * length && terms.at(-1)?.[2] === stride * length;
    terms.push([divisor, joins ? (terms.pop() as RowTerm)[1] * length : length, stride]);
  }
  return terms;
}

/** A value of the group: its formula, and the pass that computes it. */
export interface Computed {
  readonly formula: Expr;
  readonly pass: number;
  /** The slot from which later passes read it. */
  slot?: number;
  /** The slot of the array that it is stored in. */
  stored?: number;
}

/** Narrow steps have even numbers, and each is followed by a pass over the row's elements. */
const isWide = (pass: number) => pass % 2 === 1;

export class Planner {
  readonly slots: Slot[] = [];
  /** For each slot: what the kernel does with it, and the group's input or the constant that it reads. */
  readonly uses: { access: Access; source?: number | Storage }[] = [];
  private readonly passes: Write[][] = [];
  private readonly known = new Map<Value, Computed>();
  /** The registers that hold a square root. */
  private readonly lengths = new Set<number | undefined>();
  private readonly shared = new Map<string, number>();

  constructor(
    private readonly group: Graph,
    private readonly loop: Rows,
    private readonly dtype: FloatDType,
  ) {}

  slot(slot: Slot, access: Access, source?: number | Storage): number {
    this.uses.push({ access, source });
    return this.slots.push(slot) - 1;
  }

  write(pass: number, slot: number, formula: Expr, fold?: Fold): number {
    this.passes[pass] ??= [];
    this.passes[pass].push({ slot, formula, fold });
    return slot;
  }

  /** Stores a value for all rows, once. */
  store(value: Computed, dtype: DType): number {
    const length = isWide(value.pass) ? this.loop.width : 1;
    const slot: Slot = { place: "array", dtype, isWide: length > 1, terms: [[1, this.loop.rows, length]] };
    value.stored ??= this.write(value.pass, this.slot(slot, "write"), value.formula);
    return value.stored;
  }

  /** The passes as a kernel runs them. */
  finish(lanes: Lanes): Pass[] {
    return this.passes.flatMap((writes, pass): Pass | Pass[] => {
      if (!isWide(pass)) return { isWide: false, writes };
      const stages: Write[][] = [];
      const lowered = lower(
        writes.map(({ formula }) => formula),
        lanes,
      );
      const formulas = lowered.map(this.withReciprocals);
      const last =
        this.loop.width > MAX_STAGED_WIDTH
          ? formulas
          : inStages(formulas, (stage, formula) => {
              const slot = this.scratch(lanes);
              stages[stage] ??= [];
              stages[stage].push({ slot, formula });
              return input(slot);
            });
      stages.push(writes.map((write, i) => ({ ...write, formula: last[i] })));
      return stages.flatMap((own) => ({ isWide: true, writes: own }));
    });
  }

  /** A quotient by a row's length as a product. The engine moves the one division that is left out of the loop. */
  private readonly withReciprocals = memoised<Expr>((node, visit) => {
    if (!node.op) return node;
    const args = node.args.map(visit);
    const isByLength = node.op === div && this.lengths.has(args[1].input);
    return isByLength ? mul(args[0], div(1, args[1])) : node.op(...args);
  });

  private scratch(dtype: DType): number {
    return this.slot({ place: "scratch", dtype }, "none");
  }

  /** The formula of an operand in a pass, for a call over this shape. */
  read(value: Value, pass: number, shape: Shape): Expr {
    const computed = this.known.get(value);
    const uniform = value.isFixed && kernelInput(value.example as Operand);
    if (typeof uniform === "number") return exprOf(uniform);
    if (!computed) return input(this.inputSlot(value, isWide(pass), shape));
    if (computed.pass === pass) return computed.formula;
    if (isWide(computed.pass))
      computed.slot ??=
        computed.stored ?? this.write(computed.pass, this.scratch(this.dtype), computed.formula);
    computed.slot ??= this.write(computed.pass, this.slot({ place: "register" }, "none"), computed.formula);
    if (!isWide(computed.pass) && isLength(computed.formula)) this.lengths.add(computed.slot);
    return input(computed.slot);
  }

  /** The first pass of this width in which all the operands of a call are known. */
  passFor({ operands }: Node, wide: boolean): number {
    const latest = Math.max(0, ...operands.map((x) => this.known.get(x)?.pass ?? 0));
    return latest + +(isWide(latest) !== wide);
  }

  /** Plans a call whose result is known within the loop. */
  compute(node: Node): Computed {
    const {
      primitive,
      operands: [first],
      results: [result],
    } = node;
    const same = primitive?.keepsOrder && this.known.get(first);
    const computed =
      same || (primitive?.fold ? this.reduceRow(node, primitive.fold) : this.elementwise(node));
    this.known.set(result, computed);
    return computed;
  }

  reduceRow(node: Node, fold: Fold): Computed {
    const [x] = node.operands;
    const pass = this.passFor(node, true);
    const slot = this.write(
      pass,
      this.slot({ place: "register" }, "none"),
      this.read(x, pass, x.shape),
      fold,
    );
    return { formula: input(slot), pass: pass + 1, slot };
  }

  /** Adds each row to the sums of its block. */
  sumColumns(node: Node, divisor: number): number {
    const [x] = node.operands;
    const pass = this.passFor(node, true);
    const slot = this.slot({ place: "array", dtype: this.dtype, isWide: true, terms: [] }, "totals");
    return this.write(pass, slot, add(input(slot), div(this.read(x, pass, x.shape), divisor)));
  }

  /** Adds each row to the sums of its run, which the first row of the run starts afresh. */
  sumRuns(node: Node, length: number, divisor: number): number {
    const [x] = node.operands;
    const { dtype, loop } = this;
    const pass = this.passFor(node, true);
    const flags = newStorage("jit", dtype, length).fill(1, 1);
    const isLater = this.slot(
      { place: "array", dtype, isWide: false, terms: [[1, length, 1]] },
      "read",
      flags,
    );
    const slot = this.slot(
      { place: "array", dtype, isWide: true, terms: [[length, loop.rows / length, loop.width]] },
      "write",
    );
    return this.write(
      pass,
      slot,
      add(select(input(isLater), input(slot), 0), div(this.read(x, pass, x.shape), divisor)),
    );
  }

  private elementwise(node: Node): Computed {
    const { shape } = node.primitive?.keepsOrder ? node.operands[0] : node.results[0];
    const pass = this.passFor(node, sizeOf(shape) > this.loop.rows);
    return { formula: formulaOf(node, (x) => this.read(x, pass, shape)), pass };
  }

  private inputSlot(value: Value, wide: boolean, shape: Shape): number {
    const source = this.group.inputs.indexOf(value);
    const isNumber = sizeOf(value.shape) === 1 || typeof kernelInput(value.example as Operand) === "number";
    const { rows, width } = this.loop;
    const isWhole = sizeOf(value.shape) === rows * width;
    const terms: RowTerm[] = isWhole ? [[1, rows, width]] : termsOf(value.shape, shape, shape.length - +wide);
    const slot: Slot = isNumber
      ? { place: "number" }
      : { place: "array", dtype: value.dtype, isWide: isWhole || (wide && value.shape.at(-1) !== 1), terms };
    const key = JSON.stringify([source, slot]);
    if (!this.shared.has(key)) this.shared.set(key, this.slot(slot, "read", source));
    return this.shared.get(key) as number;
  }
}
