// The general way to the matrix of a linear function: run it on all unit vectors at once.
import { reshape, transpose, vmap } from "@structured-arrays/core";
import {
  type AnyArray,
  dtypeOf,
  floating,
  type Operand,
  shapeOf,
  sizeOf,
  type Tangents,
} from "@structured-arrays/core/protocol";
import { eye } from "@structured-arrays/fill";

/** A linear function with several results, of which `undefined` ones are zero. */
export type LinearFunction = (x: Operand) => Tangents;

/** For each result, the matrix whose rows are what `f` gives for each unit vector of the layout of `like`. */
export function imagesOfUnits(f: LinearFunction, like: Operand): (AnyArray | undefined)[] {
  const shape = shapeOf(like);
  const size = sizeOf(shape);
  const identity = eye(size, { dtype: floating(dtypeOf(like)) });
  const units = reshape((like as AnyArray).device?.upload(identity) ?? identity, [size, ...shape]);
  const images = vmap(f)(units) as (AnyArray | undefined)[];
  return images.map((all) => all && reshape(all, [size, sizeOf(all.shape, 1)]));
}

export const transposed = (x: AnyArray | undefined) => x && transpose(x);
