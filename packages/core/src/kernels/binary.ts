import type { Storage } from "../protocol/dtype";
import type { BinaryVerb } from "../protocol/verbs";
import { type BinaryKernel, binaryKernels } from "./groups";
import { addRun } from "./loops/rows.gen";
import { BLOCK_BYTES, PLAIN_LENGTH } from "./memory";
import { plainBinary, plainSelect } from "./plain/elementwise";
import { power } from "./power";
import { BOOL, typeIndex, type Values } from "./types";
import type { Workspace } from "./workspace";
import { withWorkspace } from "./workspace";

/** In the order of `Op` in assembly/binary.ts, which has the last two as the two before with operands swapped. */
const BINARY = [
  "add",
  "sub",
  "mul",
  "div",
  "maximum",
  "minimum",
  "tanhPullback",
  "sigmoidPullback",
  "reluPullback",
  "addScaled",
  "equal",
  "notEqual",
  "less",
  "lessEqual",
  "greater",
  "greaterEqual",
];
const GREATER = 14;

/** Gives the address of an operand's elements for a block of the result. */
export interface Source {
  read(start: number, length: number): number;
}

/**
 * Runs `op` over `out` in blocks, none of which crosses a multiple of `span`.
 * `type` is that of the operands, as comparisons write bytes.
 */
export function sweep(
  work: Workspace<BinaryKernel>,
  op: string,
  type: number,
  out: Storage,
  a: Source,
  b: Source,
  block: number,
  span: number,
  scale = 0,
): void {
  const code = BINARY.indexOf(op);
  for (let first = 0; first < out.length; first += span) {
    work.forEachBlock(
      span,
      0,
      (start, length) => {
        const [left, right] = [a.read(first + start, length), b.read(first + start, length)];
        const target = work.write(out, first + start, length);
        if (code < GREATER) work.kernels.binary(type, code, target, left, right, length, scale);
        else work.kernels.binary(type, code - 2, target, right, left, length, scale);
      },
      block,
    );
  }
}

/** Whether there is a kernel for `op` on this type. */
export function hasKernel(op: string, type: number): boolean {
  return op !== "pow" && (type !== BOOL || (op !== "add" && op !== "sub" && op !== "addScaled"));
}

/** An array, or a block of copies of a number. */
export function sourceOf(work: Workspace<BinaryKernel>, x: Values, type: number, block: number): Source {
  if (typeof x !== "number") return { read: (start, length) => work.read(x, start, length) };
  const view = work.heap.views[type];
  const slot = work.reserve(block * view.BYTES_PER_ELEMENT);
  view[slot / view.BYTES_PER_ELEMENT] = x;
  work.kernels.repeat(slot, slot, 1, view.BYTES_PER_ELEMENT, block);
  return { read: () => slot };
}

function binaryInBlocks(op: string, out: Storage, a: Values, b: Values, scale?: number): boolean {
  const array = (typeof a === "number" ? b : a) as Storage;
  const type = typeIndex(array);
  const block = Math.min(BLOCK_BYTES / array.BYTES_PER_ELEMENT, out.length);
  return (
    hasKernel(op, type) &&
    withWorkspace(binaryKernels, [out, a, b], {}, (work) =>
      sweep(
        work,
        op,
        type,
        out,
        sourceOf(work, a, type, block),
        sourceOf(work, b, type, block),
        block,
        out.length,
        scale,
      ),
    )
  );
}

/** `out[i] = op(a[i], b[i])`, where one operand may be a number. `out` may be an operand; for a comparison it holds bytes. */
export function binary(op: BinaryVerb, out: Storage, a: Values, b: Values): void {
  if (out.length > PLAIN_LENGTH) {
    if (op === "pow" ? typeof b === "number" && power(out, a as Storage, b) : binaryInBlocks(op, out, a, b))
      return;
  }
  plainBinary(op, out, 0, out.length, a, 0, 1, b, 0, 1);
}

/** Takes each element from `a` where the condition holds, else from `b`. */
export function select(out: Storage, condition: Uint8Array, a: Values, b: Values): void {
  const size = out.BYTES_PER_ELEMENT;
  const done =
    out.length > PLAIN_LENGTH &&
    withWorkspace(binaryKernels, [out, condition, a, b], {}, (work) => {
      const block = Math.min(BLOCK_BYTES / size, out.length);
      const [left, right] = [a, b].map((x) => sourceOf(work, x, typeIndex(out), block));
      work.forEachBlock(
        out.length,
        0,
        (start, length) =>
          work.kernels.select(
            work.write(out, start, length),
            work.read(condition, start, length),
            left.read(start, length),
            right.read(start, length),
            length,
            size,
          ),
        block,
      );
    });
  if (!done) plainSelect(out, condition, a, b);
}

/** `dst += scale·x`. */
export function axpy(dst: Storage, x: Storage, scale: number): void {
  if (dst.length <= PLAIN_LENGTH || !binaryInBlocks("addScaled", dst, dst, x, scale))
    addRun[typeIndex(dst)](dst, 0, x, 0, dst.length, scale);
}
