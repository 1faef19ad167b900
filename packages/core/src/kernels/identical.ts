import type { Storage } from "../protocol/dtype";
import { copyKernels } from "./groups";
import { withWorkspace } from "./workspace";

/** Whether two lists of one type are copies of each other. A copied NaN is the same, and −0 is not 0. */
export function identical(a: Storage | readonly number[], b: Storage | readonly number[]): boolean {
  if (a.length !== b.length) return false;
  let same = true;
  const done =
    ArrayBuffer.isView(a) &&
    withWorkspace(copyKernels, [a, b as Storage], {}, (work) => {
      const size = a.BYTES_PER_ELEMENT;
      work.forEachBlock(a.length, 2 * size, (start, length) => {
        same &&= !!work.kernels.sameBytes(
          work.read(a, start, length),
          work.read(b as Storage, start, length),
          length * size,
        );
      });
    });
  return done ? same : a.every((value, i) => Object.is(value, b[i]));
}
