// The loop that takes arrays a row at a time, and makes several passes over each while it is in the cache. Between the
// passes lie the row's reductions, and what is computed from them.
import { bytesPerElement, type DType } from "../protocol/dtype";
import type { Fold } from "../protocol/fold";
import { type Expr, nodesOf } from "../scalar/expression";
import { lower } from "../scalar/lower";
import { costOf, TABLE_ENTRY } from "./elementwise";
import {
  type Lanes,
  laneCount,
  laneNumbers,
  load,
  loadSplat,
  splat,
  splatFirst,
  store,
  storeFirst,
} from "./lanes";
import {
  ADD_I32,
  at,
  type Code,
  DIV_U32,
  doWhile,
  FunctionBuilder,
  get,
  I32,
  int,
  LESS_U32,
  LOAD_I32,
  MUL_I32,
  REM_U32,
  STORE_I32,
  set,
  simd,
} from "./module";
import { ANY_TRUE, BIT_SELECT, OR, VectorCode } from "./vector-code";

/** A term `(row / divisor % length) · stride` of the element at which an array's part for a row starts. */
export type RowTerm = readonly [divisor: number, length: number, stride: number];

/** Where a formula's input comes from, or its result goes. */
export type Slot =
  /** An array, with a whole row or with one element for each row. Without terms, all rows have the same part. */
  | {
      readonly place: "array";
      readonly dtype: DType;
      readonly isWide: boolean;
      readonly terms: readonly RowTerm[];
    }
  /** A row that one pass leaves for a later one, after the table. */
  | { readonly place: "scratch"; readonly dtype: DType }
  /** A number in the table. */
  | { readonly place: "number" }
  /** One value for the present row, in a register. */
  | { readonly place: "register" };

export interface Write {
  readonly slot: number;
  readonly formula: Expr;
  /** Reduces the row into a register. */
  readonly fold?: Fold | undefined;
}

/** A pass over a row's elements, or if it is not wide, a step on the row's own values. */
export interface Pass {
  readonly isWide: boolean;
  readonly writes: readonly Write[];
}

export interface RowProgram {
  readonly lanes: Lanes;
  readonly width: number;
  /** A formula's inputs are these, by their number. */
  readonly slots: readonly Slot[];
  readonly passes: readonly Pass[];
}

/** After the slots' entries, a table has the kernel's flag, a vector of scratch, and the scratch of the first `count` slots. */
export function tableBytes({ slots, width }: RowProgram, count = slots.length): number {
  // An odd number of cache lines keeps the rows out of each other's cache sets.
  const linesOf = (slot: Slot) =>
    slot.place === "scratch" ? Math.ceil((width * bytesPerElement(slot.dtype)) / 64) | 1 : 0;
  return (
    64 *
    slots
      .slice(0, count)
      .reduce((lines, slot) => lines + linesOf(slot), Math.ceil((slots.length * TABLE_ENTRY + 32) / 64))
  );
}

/** The vector in a local, with its lanes moved round by so many bytes. */
function rotated(local: number, bytes: number): Code {
  return [get(local), get(local), simd(0x0d), Array.from({ length: 16 }, (_, byte) => (byte + bytes) % 16)];
}

const [ADD_F64, MUL_F64, DIV_F64, WIDEN, NARROW] = [0xf0, 0xf2, 0xf3, 0x5f, 0x5e];

/** The running reduction of a row. Floats add up in float64, as they do in `sum`. */
function reducer(
  builder: FunctionBuilder,
  code: VectorCode,
  { combine, identity, gives }: Fold,
  width: number,
) {
  const { lanes } = code;
  const [total, other, term] = [builder.local(), builder.local(), builder.local()];
  const adds = identity === 0;
  const widens = adds && lanes === "float32";
  // A power of two keeps the sum in range wherever the mean is.
  const scale = gives === "mean" && !widens ? 2 ** -Math.ceil(Math.log2(width)) : 1;
  const join = adds ? simd(ADD_F64) : code.instruction(combine.name as never);
  // An extreme that ignores NaN takes one instruction instead of eight, so NaNs are noted apart, as all ones.
  const step = adds ? join : code.instruction(identity < 0 ? "atLeast" : "atMost");
  const noteNaN = [get(other), get(term), get(term), code.instruction("notEqual"), simd(OR), set(other)];
  const rotations = adds || lanes === "float64" ? [8] : [8, 4];
  return {
    start: [splat(identity, lanes), set(total), splat(0, lanes), set(other)],
    add: (vector: Code, inUse?: Code): Code => [
      inUse ? [vector, code.constant(identity), inUse, simd(BIT_SELECT)] : vector,
      scale < 1 ? [splat(scale, "float64"), simd(MUL_F64)] : [],
      set(term),
      [get(total), get(term), widens ? simd(WIDEN) : [], step, set(total)],
      adds ? [] : noteNaN,
      widens ? [get(other), rotated(term, 8), simd(WIDEN), join, set(other)] : [],
    ],
    /** Gives the result in every lane. */
    finish: [
      adds ? [] : [get(total), get(other), simd(OR), set(total)],
      widens ? [get(total), get(other), join, set(total)] : [],
      rotations.map((bytes) => [get(total), rotated(total, bytes), join, set(total)]),
      gives === "mean" ? [get(total), splat(width * scale, "float64"), simd(DIV_F64), set(total)] : [],
      widens ? [get(total), simd(NARROW), splatFirst(lanes)] : get(total),
    ],
  };
}

/**
 * Exports `run(table, first, end)` for the rows from `first` up to `end`. The table has an entry for each slot: a
 * number as the lanes store it, or the address that an array's element 0 would have. It writes nothing past a row's
 * end, and sets the flag if an assumption failed.
 */
export function emitRows(program: RowProgram): { bytes: Uint8Array; cost: number } | undefined {
  const { lanes, width, slots, passes } = program;
  const builder = new FunctionBuilder(3);
  const [table, row, end, column] = [0, 1, 2, builder.local(I32)];
  const flag = slots.length * TABLE_ENTRY;
  // An array has the address of its part for this row, and any other slot its value in every lane.
  const locals = slots.map(({ place }) => builder.local(place === "array" ? I32 : undefined));
  const rowValues = slots.map((slot, i) =>
    slot.place === "array" && !slot.isWide ? builder.local() : locals[i],
  );
  const inRow = (start: number, dtype: DType): Code => [
    get(start),
    get(column),
    int(bytesPerElement(dtype)),
    MUL_I32,
    ADD_I32,
  ];
  const address = (slot: Slot & { place: "array" }, i: number): Code =>
    slot.isWide ? inRow(locals[i], slot.dtype) : get(locals[i]);
  const code = new VectorCode(builder, lanes, (i) => {
    const slot = slots[i];
    if (slot.place === "scratch")
      return [inRow(table, slot.dtype), load(slot.dtype, lanes, tableBytes(program, i))];
    return slot.place === "array" && slot.isWide
      ? [address(slot, i), load(slot.dtype, lanes)]
      : get(rowValues[i]);
  });

  const numbers = slots.map((slot, i) =>
    slot.place === "number" ? [get(table), loadSplat(lanes, i * TABLE_ENTRY), set(locals[i])] : [],
  );
  const startRow = slots.map((slot, i) => {
    if (slot.place !== "array") return [];
    const size = bytesPerElement(slot.dtype);
    const terms = slot.terms.map(([divisor, length, stride]) => [
      [get(row), int(divisor), DIV_U32, int(length), REM_U32],
      [int(stride * size), MUL_I32, ADD_I32],
    ]);
    const spread = slot.isWide
      ? []
      : [get(locals[i]), load(slot.dtype, lanes), splatFirst(lanes), set(rowValues[i])];
    return [get(table), LOAD_I32, at(i * TABLE_ENTRY), terms, set(locals[i]), spread];
  });

  let steps = 0;
  const body = passes.map(({ isWide, writes }) => {
    const formulas = lower(
      writes.map(({ formula }) => formula),
      lanes,
    );
    const reducers = writes.map(({ fold }) => fold && reducer(builder, code, fold, width));
    if (isWide) steps += nodesOf(formulas).length + 2 * writes.length;
    /** The code for one vector, of which `count` lanes hold elements. */
    const vector = (count: number): Code => {
      const isWhole = count === laneCount(lanes);
      code.forget();
      code.inUse = isWhole ? undefined : [laneNumbers(lanes), splat(count, "int32"), simd(0x39)];
      const computed = formulas.map((formula) => code.prepare(formula));
      const written = writes.map(({ slot: i }, k) => {
        const slot = slots[i];
        if (slot.place === "scratch")
          return [
            inRow(table, slot.dtype),
            code.value(formulas[k]),
            store(slot.dtype, lanes, tableBytes(program, i)),
          ];
        if (slot.place !== "array")
          return (
            reducers[k]?.add(code.value(formulas[k]), code.inUse) ?? [code.value(formulas[k]), set(locals[i])]
          );
        const value = slot.dtype === "bool" ? code.mask(formulas[k]) : code.value(formulas[k]);
        if (isWhole) return [address(slot, i), value, store(slot.dtype, lanes)];
        return storeFirst(count, slot.dtype, lanes, address(slot, i), value, [
          get(table),
          int(flag + 16),
          ADD_I32,
        ]);
      });
      return [computed, written];
    };
    if (!isWide) return vector(1);
    const step = laneCount(lanes);
    const rest = width % step;
    const advance = [get(column), int(step), ADD_I32, set(column), get(column), int(width - rest), LESS_U32];
    return [
      reducers.map((each) => each?.start ?? []),
      [int(0), set(column)],
      width >= step ? doWhile(vector(step), advance) : [],
      rest > 0 ? vector(rest) : [],
      reducers.map((each, k) => (each ? [each.finish, set(locals[writes[k].slot])] : [])),
    ];
  });

  const nextRow = [get(row), int(1), ADD_I32, set(row), get(row), get(end), LESS_U32];
  const failed = code.failed === undefined ? int(0) : [get(code.failed), simd(ANY_TRUE)];
  const whole = [
    numbers,
    code.prelude,
    doWhile([startRow, body], nextRow),
    get(table),
    failed,
    STORE_I32,
    at(flag),
  ];
  return code.isRefused ? undefined : { bytes: builder.module(whole), cost: width * costOf(steps, lanes) };
}
