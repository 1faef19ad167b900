// Derivative and batching rules receive the verbs that they need as an argument. Two verbs can then be each other's
// derivative without importing each other, and a package without core can write such rules too.

import type { DType } from "./dtype";
import type { AnyArray, Operand } from "./kinds";
import type { Maker } from "./parts";
import type { Layout } from "./primitive";
import type { Index, Shape } from "./shape";

type Unary = (x: Operand) => Operand;
type Binary = (a: Operand, b: Operand) => Operand;

/** Core's commonest verbs, typed for operands that may be traced, on a GPU or plain numbers. */
export interface BasicVerbs {
  readonly add: Binary;
  readonly sub: Binary;
  readonly mul: Binary;
  readonly div: Binary;
  readonly equal: Binary;
  readonly neg: Unary;
  readonly exp: Unary;
  readonly sqrt: Unary;
  astype(x: Operand, dtype: DType): AnyArray;

  sum(x: Operand, axis?: number | readonly number[], options?: { keepDims?: boolean }): Operand;
  sumTo(x: Operand, shape: Shape): AnyArray;
  matmul(a: Operand, b: Operand): AnyArray;
  dot(a: Operand, b: Operand): Operand;

  reshape(x: Operand, shape: Shape): AnyArray;
  transpose(x: Operand, axes?: readonly number[]): AnyArray;
  broadcastTo(x: Operand, shape: Shape): AnyArray;
  concat(xs: readonly Operand[], axis: number): AnyArray;
  slice(x: Operand, axis: number, start?: number, end?: number): AnyArray;
  take(x: Operand, indices: Operand | ArrayLike<number>, axis: number): AnyArray;
  scatterAdd(x: Operand, indices: Operand | ArrayLike<number>, axis: number, length: number): AnyArray;
  get(x: Operand, index: Index): Operand;
  /** A caller's array as it is, or nested lists of numbers and arrays as a dense one. */
  arrayFrom(verb: string, x: unknown, dtype: DType | undefined): AnyArray;
  /** The array that a constructor's `make` gives for the elements of `parts`, one part after another. */
  assemble(parts: readonly Operand[], verb: string, layout: Layout, make: Maker): AnyArray;
}

/** What a derivative may also use: lazy constants, and a product that is computed only where it is wanted. */
export interface DerivativeVerbs extends BasicVerbs {
  zeros(shape: Shape, dtype: DType): AnyArray;
  fill(value: Operand, shape: Shape, dtype: DType): AnyArray;
  oneElement(value: number, index: Index, shape: Shape, dtype: DType): AnyArray;
  /** `p·qᵀ` for two matrices, at least at the positions that `support` stores. */
  sampledProduct(p: AnyArray, q: AnyArray, support: AnyArray): AnyArray;
}
