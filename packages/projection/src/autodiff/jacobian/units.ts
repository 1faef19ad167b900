// The general way to the matrix of a linear function: run it on all unit vectors at once.
import { reshape, transpose, vmap } from "@structured-arrays/core";
import {
  type AnyArray,
  type Device,
  type Layout,
  type Operand,
  type Shape,
  sizeOf,
  type Tangents,
} from "@structured-arrays/core/protocol";
import { eye } from "@structured-arrays/fill";

/** A linear function with several results, of which `undefined` ones are zero. */
export type LinearFunction = (x: Operand) => Tangents;

/** For each result of a linear function, a matrix with a row for each of its elements, or `undefined` for zeros. */
export type Matrices = readonly (AnyArray | undefined)[];

/** Runs `f` on the rows of some matrices at once, each row in its shape. The results are columns. */
export function mapRows(
  f: (...xs: Operand[]) => Tangents,
  matrices: readonly AnyArray[],
  shapes: readonly Shape[],
): Matrices {
  const count = matrices[0].shape[0];
  const images = vmap(f)(...matrices.map((rows, i) => reshape(rows, [count, ...shapes[i]]))) as Matrices;
  return images.map((all) => all && transpose(reshape(all, [count, sizeOf(all.shape, 1)])));
}

/** The matrices of `f`. Nothing can write to the unit vectors, so `jit` folds them away. */
export function fromUnits(f: LinearFunction, { shape, dtype }: Layout, device?: Device): Matrices {
  const units = eye(sizeOf(shape), { dtype });
  return mapRows(f, [device?.upload(units) ?? units], [shape]);
}
