import type { Storage } from "../protocol/dtype";
import type { BinaryVerb } from "../protocol/verbs";
import { type BinaryKernels, openBinary } from "./groups";
import { addRun } from "./loops/rows.gen";
import { BLOCK_BYTES } from "./memory";
import { plainBinary, plainSelect } from "./plain/elementwise";
import { power } from "./power";
import { BOOL, typeIndex, type Values } from "./types";
import type { Workspace } from "./workspace";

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

/** Up to this length a plain loop is done before a kernel has its operands. */
const PLAIN_LENGTH = 64;

/** Gives the address of an operand's elements for a block of the result. */
export interface Source {
  read(start: number, length: number): number;
}

/**
 * Runs `op` over `out` in blocks, none of which crosses a multiple of `span`.
 * `type` is that of the operands, as comparisons write bytes.
 */
export function sweep(
  work: Workspace<BinaryKernels>,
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
  const target = work.port(out);
  for (let start = 0, length = 0; start < out.length; start += length) {
    length = Math.min(block, span - (start % span));
    const left = a.read(start, length);
    const right = b.read(start, length);
    if (code < GREATER) work.kernels.binary(type, code, target.at(start), left, right, length, scale);
    else work.kernels.binary(type, code - 2, target.at(start), right, left, length, scale);
    target.write(start, length);
  }
}

/** Whether there is a kernel for `op` on this type. */
export function hasKernel(op: string, type: number): boolean {
  return op !== "pow" && (type !== BOOL || (op !== "add" && op !== "sub" && op !== "addScaled"));
}

/** An array's port, or a slot with a block of copies of a number. */
function sourceOf(work: Workspace<BinaryKernels>, x: Values, type: number, block: number): Source {
  if (typeof x !== "number") return work.port(x);
  const slot = work.slot();
  const view = work.home.views[type];
  view[slot / view.BYTES_PER_ELEMENT] = x;
  work.kernels.repeat(slot, slot, 1, view.BYTES_PER_ELEMENT, block);
  return { read: () => slot };
}

function binaryInBlocks(op: string, out: Storage, a: Values, b: Values, scale?: number): boolean {
  const array = (typeof a === "number" ? b : a) as Storage;
  const type = typeIndex(array);
  const work = hasKernel(op, type) && openBinary(BLOCK_BYTES, out, a, b);
  if (!work) return false;
  const block = Math.min(BLOCK_BYTES / array.BYTES_PER_ELEMENT, out.length);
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
  );
  return true;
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
  const work = out.length > PLAIN_LENGTH && openBinary(BLOCK_BYTES, out, a, b);
  if (!work) {
    plainSelect(out, condition, a, b);
    return;
  }
  const target = work.port(out);
  const flags = work.port(condition);
  const block = Math.min(BLOCK_BYTES / target.size, out.length);
  const [left, right] = [a, b].map((x) => sourceOf(work, x, typeIndex(out), block));
  for (let start = 0; start < out.length; start += block) {
    const length = Math.min(block, out.length - start);
    work.kernels.select(
      target.at(start),
      flags.read(start, length),
      left.read(start, length),
      right.read(start, length),
      length,
      target.size,
    );
    target.write(start, length);
  }
}

/** `dst += scale·x`. */
export function axpy(dst: Storage, x: Storage, scale: number): void {
  if (dst.length <= PLAIN_LENGTH || !binaryInBlocks("addScaled", dst, dst, x, scale))
    addRun[typeIndex(dst)](dst, 0, x, 0, dst.length, scale);
}
