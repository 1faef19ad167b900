// Linear algebra on traced operands. The derivatives are core's, and the arithmetic is this package's.
import {
  type AnyArray,
  type Derivative,
  type DType,
  floating,
  type Layout,
  type Primitive,
  promote,
  type Shape,
} from "@structured-arrays/core/protocol";
import { batchAlike } from "../../../core/src/linalg/derivatives/helpers";
import { type Apply, gapDivider, triangleWeigher } from "../../../core/src/linalg/derivatives/weights";
import { allocate, type StaticArray } from "../array";
import { roundToFloat32 } from "../data";
import { applyPrimitive, onItems } from "../stacks";

export * from "../../../core/src/linalg/derivatives/factorisations";
export * from "../../../core/src/linalg/derivatives/functions";
export * from "../../../core/src/linalg/derivatives/solve";

export const weighTriangles = /* @__PURE__ */ triangleWeigher(applyPrimitive as Apply);
export const divideByGaps = /* @__PURE__ */ gapDivider(applyPrimitive as Apply);

/** A function `f` of a static matrix or a batch, as a primitive that takes a matrix of any kind or a stack of them. */
export function ofMatrices<R = AnyArray>(
  name: string,
  f: (a: never) => unknown,
  layoutOf: (shape: Shape, dtype: DType) => Layout | Layout[],
  derivative: Derivative<[AnyArray], []>,
  givesNumber = false,
): (a: AnyArray) => R {
  const run = (a: AnyArray): R => applyPrimitive(primitive, [a], []);
  const primitive: Primitive<[AnyArray], []> = {
    name,
    run,
    infer([a]) {
      const stacked = ({ shape, dtype }: Layout) => ({ shape: [...a.shape.slice(0, -2), ...shape], dtype });
      const layouts = layoutOf(a.shape.slice(-2), floating(a.dtype));
      return Array.isArray(layouts) ? layouts.map(stacked) : stacked(layouts);
    },
    host: (_, __, call) => onItems(call, [2], f),
    derivative,
    batch: "stacked",
    givesNumber,
  };
  return run;
}

export const likeOperand = (shape: Shape, dtype: DType): Layout => ({ shape, dtype });

/** A primitive that a derivative needs, from several square matrices of one shape to another like them. */
export function ofSquares<O extends AnyArray[]>(
  name: string,
  run: (...args: never[]) => AnyArray,
  write: (out: number[], matrices: number[][], n: number) => void,
  derivative: Derivative<O, []>,
  variadic = false,
): Primitive<O, []> {
  return {
    name,
    run,
    infer: (matrices) => ({
      shape: matrices[0].shape,
      dtype: floating(matrices.map((x) => x.dtype).reduce(promote)),
    }),
    host(matrices, _, call) {
      const ofItems = (...items: StaticArray[]) => {
        const out = allocate(name, call.dtype, items[0].shape);
        write(
          out.data,
          items.map((x) => x.data),
          out.shape[0],
        );
        if (out.dtype === "float32") roundToFloat32(out.data);
        return out;
      };
      return onItems(
        call,
        matrices.map(() => 2),
        ofItems,
        false,
      );
    },
    derivative,
    batch: batchAlike,
    variadic,
  };
}
