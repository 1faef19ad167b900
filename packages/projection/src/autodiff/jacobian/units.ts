// The general way to the matrix of a linear function: run it on all unit vectors at once.
import { reshape, scatterAdd, take, transpose, vmap } from "@structured-arrays/core";
import {
  type AnyArray,
  type Device,
  isKind,
  type Layout,
  type Operand,
  type Shape,
  savesMemory,
  sizeOf,
  type Tangents,
} from "@structured-arrays/core/protocol";
import { eye } from "@structured-arrays/fill";

/** A linear function with several results, of which `undefined` ones are zero. */
export type LinearFunction = (x: Operand) => Tangents;

/** For each result of a linear function, a matrix with a row for each of its elements, or `undefined` for zeros. */
export type Matrices = readonly (AnyArray | undefined)[];

/** Runs `f` on the rows of some matrices at once, each row in its shape. The results are columns. */
function mapRows(
  f: (...xs: Operand[]) => Tangents,
  matrices: readonly AnyArray[],
  shapes: readonly Shape[],
): Matrices {
  const count = matrices[0].shape[0];
  const images = vmap(f)(...matrices.map((rows, i) => reshape(rows, [count, ...shapes[i]]))) as Matrices;
  return images.map((all) => all && transpose(reshape(all, [count, sizeOf(all.shape, 1)])));
}

/** The columns in which sparse matrices have entries, if they are at most half of all. */
function usedColumns(transposes: readonly AnyArray[]): Float64Array | undefined {
  if (!transposes.every((x) => isKind(x, "sparse"))) return undefined;
  const isUsed = new Uint8Array(transposes[0].shape[0]);
  for (const { positions, shape } of transposes)
    for (let i = 0; i < positions.length; i++) isUsed[Math.floor(positions[i] / shape[1])] = 1;
  const used: number[] = [];
  for (let column = 0; column < isUsed.length; column++) if (isUsed[column]) used.push(column);
  return savesMemory(used.length, isUsed.length) ? Float64Array.from(used) : undefined;
}

/** Runs `f` on the columns of some matrices at once, leaving out those that are empty. */
export function mapColumns(
  f: (...xs: Operand[]) => Tangents,
  matrices: readonly AnyArray[],
  shapes: readonly Shape[],
): Matrices {
  const transposes = matrices.map((matrix) => transpose(matrix));
  const used = usedColumns(transposes);
  if (!used) return mapRows(f, transposes, shapes);
  const results = mapRows(
    f,
    transposes.map((rows) => take(rows, used, 0)),
    shapes,
  );
  return results.map((result) => result && scatterAdd(result, used, 1, matrices[0].shape[1]));
}

/** The matrices of `f`. Nothing can write to the unit vectors, so `jit` folds them away. */
export function fromUnits(f: LinearFunction, { shape, dtype }: Layout, device?: Device): Matrices {
  const units = eye(sizeOf(shape), { dtype });
  return mapRows(f, [device?.upload(units) ?? units], [shape]);
}
