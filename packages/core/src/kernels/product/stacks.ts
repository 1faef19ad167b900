// Products of stacks whose matrices lie anywhere in their arrays, as those of a transposed or sliced stack do.
import { withWorkspace } from "../workspace";
import { multiplyBlocks } from "./blocks";
import { costOf, isOneTask, PANEL_BYTES, productKernels, reservePanels } from "./kernels";
import { type Matrix, matrixIn } from "./matrix";
import { tileFor } from "./tiles";

/** Matrices that differ only in where they start. */
export interface Stack extends Omit<Matrix, "at"> {
  readonly starts: Float64Array;
}

/** Larger arrays might not fit the scratch whole, so their matrices are multiplied one by one. */
const MAX_COPIED_BYTES = 16777216;

const flipped = (x: Stack): Stack => ({ ...x, transposed: !x.transposed });

/**
 * Each matrix of `out[m, n]`, which together fill its array, is that of `a[m, k]` times that of `b[k, n]`. No side is
 * below 2. It is false where WebAssembly cannot do it.
 */
export function stackedProduct(out: Stack, a: Stack, b: Stack, m: number, n: number, k: number): boolean {
  if (out.transposed) return stackedProduct(flipped(out), flipped(b), flipped(a), n, m, k);
  const size = out.data.BYTES_PER_ELEMENT;
  const arrays = [out.data, a.data, b.data];
  const bytes = out.data.byteLength + a.data.byteLength + b.data.byteLength;
  if (bytes > MAX_COPIED_BYTES || !isOneTask(size, m, n)) {
    const item = (x: Stack, i: number) => matrixIn(x.data, x.starts[i], x.stride, x.transposed);
    return out.starts.every((_, i) => multiplyBlocks(size, item(out, i), item(a, i), item(b, i), m, n, k, 0));
  }
  const cost = out.starts.length * costOf(size, m * n * k, m * n + m * k + k * n);
  const tile = tileFor(cost);
  return withWorkspace(productKernels, arrays, { cost, scratchBytes: bytes + PANEL_BYTES }, (work) => {
    const panels = reservePanels(work, tile);
    const [sums, x, y] = [work.write(out.data), work.read(a.data), work.read(b.data)];
    const at = (address: number, { starts, stride }: Stack, i: number) => [
      address + starts[i] * size,
      stride * size,
    ];
    for (let i = 0; i < out.starts.length; i++) {
      const [left, right] = [
        [...at(x, a, i), +a.transposed],
        [...at(y, b, i), +b.transposed],
      ];
      work.run("multiply", size, ...at(sums, out, i), ...left, ...right, m, n, k, 0, 0, panels);
    }
  });
}
