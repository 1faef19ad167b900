// The loop that runs some formulas over the elements of arrays.
import { bytesPerElement, type DType } from "../protocol/dtype";
import { type Expr, nodesOf } from "../scalar/expression";
import { lower } from "../scalar/lower";
import {
  type Lanes,
  laneCount,
  laneNumbers,
  load,
  loadSplat,
  splatFirst,
  store,
  storeElement,
} from "./lanes";
import {
  ADD_I32,
  at,
  type Code,
  doWhile,
  FunctionBuilder,
  get,
  I32,
  int,
  LESS_U32,
  LOAD_I32,
  MUL_I32,
  STORE_I32,
  SUB_I32,
  set,
  simd,
  when,
} from "./module";
import { ANY_TRUE, VectorCode } from "./vector-code";

/** The bytes that each operand has in a kernel's table. */
export const TABLE_ENTRY = 8;

/** Roughly the nanoseconds for each element of a loop with so many vector instructions. */
export function costOf(steps: number, lanes: Lanes): number {
  return (0.05 * steps) / laneCount(lanes);
}

export interface ElementwiseModule {
  /**
   * Exports `run(table, count, rows)`, for some rows of `count` elements, both from 1. The table has an entry for each
   * input and then each output: an array's address and the bytes from one row to the next, or a number as the lanes
   * store it. After them it sets an int32 to other than 0 if an assumption failed. An output may be an input. It reads
   * up to a vector past a row's end, and unless rows are whole vectors it also rewrites what is there.
   */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly lanes: Lanes;
  readonly assumes: boolean;
  /** Roughly the nanoseconds that an element takes. */
  readonly cost: number;
}

/**
 * An input is an array of a dtype, or one number. The arrays that `columns` marks have one element for each row. It is
 * `undefined` if these lanes cannot compute the formulas.
 */
export function emitElementwise(
  formulas: readonly Expr[],
  lanes: Lanes,
  inputs: readonly (DType | "number")[],
  outputs: readonly DType[],
  columns: readonly boolean[] = [],
): ElementwiseModule | undefined {
  const builder = new FunctionBuilder(3);
  const [table, count, rows, index] = [0, 1, 2, builder.local(I32)];
  const operands = [...inputs, ...outputs].map((dtype, i) => ({
    dtype,
    local: builder.local(dtype === "number" ? undefined : I32),
    /** The vector of a column's element in this row. */
    repeated: columns[i] ? builder.local() : undefined,
  }));
  const readTable = operands.map(({ dtype, local }, i) => [
    get(table),
    dtype === "number" ? loadSplat(lanes, i * TABLE_ENTRY) : [LOAD_I32, at(i * TABLE_ENTRY)],
    set(local),
  ]);
  const readColumns = operands.map(({ dtype, local, repeated }) =>
    repeated === undefined ? [] : [get(local), load(dtype as DType, lanes), splatFirst(lanes), set(repeated)],
  );
  const nextRow = operands.map(({ dtype, local }, i) =>
    dtype === "number"
      ? []
      : [get(local), get(table), LOAD_I32, at(i * TABLE_ENTRY + 4), ADD_I32, set(local)],
  );
  const address = (operand: number, element: number): Code => {
    const { dtype, local } = operands[operand];
    return [get(local), get(element), int(bytesPerElement(dtype as DType)), MUL_I32, ADD_I32];
  };
  const code = new VectorCode(builder, lanes, (i) => {
    const { dtype, local, repeated } = operands[i];
    if (dtype === "number" || repeated !== undefined) return get(repeated ?? local);
    return [address(i, index), load(dtype, lanes)];
  });
  const [splatInt, lessInt] = [simd(0x11), simd(0x39)];
  code.inUse = [laneNumbers(lanes), get(count), get(index), SUB_I32, splatInt, lessInt];

  // All results are computed before any is stored, as an output may be an input.
  const results = lower(formulas, lanes);
  const computed = results.map((result) => code.prepare(result));
  const stored = outputs.map((dtype, i) => [
    address(inputs.length + i, index),
    dtype === "bool" ? code.mask(results[i]) : code.value(results[i]),
    store(dtype, lanes),
  ]);
  const advance = [get(index), int(laneCount(lanes)), ADD_I32, set(index), get(index), get(count), LESS_U32];

  // The last vector may reach past an output's end, so what lies there is put back.
  const behind = outputs.map((_, i) => ({ end: address(inputs.length + i, count), local: builder.local() }));
  const putBack = Array.from({ length: laneCount(lanes) - 1 }, (_, k) =>
    when(
      [get(count), int(k), ADD_I32, get(index), LESS_U32],
      behind.map(({ end, local }, i) => [end, get(local), storeElement(outputs[i], k)]),
    ),
  );
  const row = [
    readColumns,
    [int(0), set(index)],
    behind.map(({ end, local }) => [end, load(lanes, lanes), set(local)]),
    doWhile([computed, stored], advance),
    putBack,
    nextRow,
  ];
  const report =
    code.failed === undefined
      ? []
      : [get(table), get(code.failed), simd(ANY_TRUE), STORE_I32, at(operands.length * TABLE_ENTRY)];
  const body = [
    readTable,
    code.prelude,
    doWhile(row, [get(rows), int(1), SUB_I32, set(rows), get(rows)]),
    report,
  ];
  if (code.isRefused) return undefined;
  const cost = costOf(nodesOf(results).length, lanes);
  return { bytes: builder.module(body), lanes, assumes: code.failed !== undefined, cost };
}
