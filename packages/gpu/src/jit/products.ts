// A compiled product is planned once. It reads its operands where they lie and writes its result where it belongs.
import { type Operand, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { rowMajorStrides, type Stored } from "../arrays/stored";
import { mergeAxes } from "../kernels/elementwise";
import { LONGEST_PART, type Matrices, type Product, productOf } from "../kernels/product";
import type { Runtime } from "../runtime/runtime";
import { formOf } from "./group";
import type { Multiplier, View } from "./shared";

type Layout = Pick<View, "shape" | "offset" | "strides">;

function flipped({ shape, offset, strides }: Layout): Layout {
  const swap = (list: readonly number[]) => [...list.slice(0, -2), ...list.slice(-2).reverse()];
  return { shape: swap(shape), offset, strides: swap(strides) };
}

/** The strides on the leading axes, broadcast to `batch`. */
function stepsOf({ shape, strides }: Layout, batch: Shape): number[] {
  const missing = batch.length + 2 - shape.length;
  return batch.map((_, axis) =>
    axis < missing || shape[axis - missing] === 1 ? 0 : strides[axis - missing],
  );
}

/** It is `undefined` if the stacks have more leading axes than a shader walks. */
function describe(a: Layout, b: Layout, out: Layout): Product | undefined {
  // The transpose of a product is that of the transposes, in the other order.
  if (out.strides.at(-1) !== 1) return describe(flipped(b), flipped(a), flipped(out));
  const [batch, [k, n]] = [out.shape.slice(0, -2), b.shape.slice(-2)];
  // Leading axes along which `b` stays the same join the rows of `a`.
  const walks = [a, b, out].map((x, i) => ({
    strides: [...stepsOf(x, batch), i === 1 ? 0 : x.strides[x.strides.length - 2]],
  }));
  const { lengths, strides } = mergeAxes(out.shape.slice(0, -1), walks);
  const isRowMajor = `${out.strides}` === `${rowMajorStrides(out.shape)}`;
  if (lengths.length > 3 || (k > LONGEST_PART && !isRowMajor)) return undefined;
  const [left, right, sums] = [a, b, out].map((x, i): Matrices => {
    const [down, across] = x.strides.slice(-2);
    return { offset: x.offset, steps: [0, 0, ...strides[i]].slice(-3, -1), down, across };
  });
  return {
    dtype: "float32",
    batch: [1, 1, ...lengths].slice(-3, -1),
    sizes: [lengths[lengths.length - 1], k, n],
    a: left,
    b: right,
    out: isRowMajor ? undefined : sums,
  };
}

export function multiplier(gpu: Runtime): Multiplier {
  const isPlain = (x: Operand | undefined) => x !== undefined && formOf(gpu, x) === "gpu";
  return {
    isPlain,
    suits: ({ operands, results }) =>
      [...operands, ...results].every(
        ({ shape, dtype }) =>
          dtype === "float32" && shape.length >= 2 && sizeOf(shape) > 0 && Math.min(...shape.slice(-2)) > 1,
      ),
    compile(a, b, out) {
      const product = describe(a, b, out);
      if (!product) return undefined;
      const multiply = productOf(gpu, product, out.base.shape);
      const [left, right] = out.strides.at(-1) === 1 ? [0, 1] : [1, 0];
      return (xs) =>
        xs.every(isPlain)
          ? [gpu.produce("matmul", () => multiply((xs[left] as Stored).buffer, (xs[right] as Stored).buffer))]
          : undefined;
    },
  };
}
