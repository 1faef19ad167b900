// The operands and results of an unrolled kernel.
import {
  type AnyArray,
  type Dense,
  type DType,
  isBatch,
  makeDense,
  type Operand,
  type Shape,
  type Storage,
} from "../../protocol";
import type { Expr } from "../../scalar/expression";
import { kindOf, type Value } from "../graph";
import type { ItemLayout } from "./items";

export interface KernelArray {
  /** Its place among the operands or the results. */
  readonly index: number;
  readonly constant: Operand | undefined;
  readonly kind: string;
  readonly dtype: DType;
  readonly shape: Shape;
  readonly layout: ItemLayout;
  /** For a table, the indices of the rows that each item reads. The layout is then that of those rows. */
  readonly indices?: KernelArray;
  /** An array like it, if its family makes those. */
  readonly like: AnyArray | undefined;
  /** The dense array or the batch with these elements. */
  wrap(data: Storage): Dense;
}

/** A formula for each element of an item of the outputs. Its inputs are the elements of an item of the `inputs`. */
export interface Unrolled {
  readonly lanes: "float32" | "float64";
  readonly inputs: readonly KernelArray[];
  readonly outputs: readonly KernelArray[];
  readonly formulas: readonly Expr[];
  readonly condition: Expr;
}

export function kernelArrayOf(value: Value, index: number, layout: ItemLayout): KernelArray {
  const { dtype, shape, constant } = value;
  const example = value.example as AnyArray;
  const asBatch = isBatch(example) ? example.asBatch : (x: AnyArray) => x;
  const like = example.family?.allocateLike && example;
  const wrap = (data: Storage) => asBatch(makeDense(dtype, shape, data)) as Dense;
  return { index, constant, kind: kindOf(value), dtype, shape, layout, like, wrap };
}
