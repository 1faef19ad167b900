import type { Storage } from "../protocol/dtype";
import { openBinary } from "./groups";
import { BLOCK_BYTES } from "./memory";

/** Whether two lists of one type and length are copies of each other. A copied NaN is the same, and −0 is not 0. */
export function identical(a: Storage | readonly number[], b: Storage | readonly number[]): boolean {
  const work = ArrayBuffer.isView(a) && openBinary(BLOCK_BYTES, a, b as Storage);
  if (!work) return a.every((value, i) => Object.is(value, b[i]));
  const left = work.port(a);
  const right = work.port(b as Storage);
  const block = BLOCK_BYTES / left.size;
  for (let start = 0; start < a.length; start += block) {
    const length = Math.min(block, a.length - start);
    if (!work.kernels.sameBytes(left.read(start, length), right.read(start, length), length * left.size))
      return false;
  }
  return true;
}
