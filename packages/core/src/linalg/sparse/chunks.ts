// Storage for factors. Fresh memory costs a page fault for each 4 kB, which is a tenth of a factorisation, so that of
// factors which are used once is used again.
import { type Weak, weakly } from "../../kernels/memory";

export const CHUNK = 1 << 20;
const MAX_SPARE = 32;

let spare: Weak<Float64Array[]> | undefined;
let lent: Float64Array[] | undefined;

/** Room for `length` numbers, not zeroed. */
export function newChunk(length: number): Float64Array {
  if (!lent || length !== CHUNK) return new Float64Array(length);
  const chunk = spare?.deref()?.pop() ?? new Float64Array(CHUNK);
  lent.push(chunk);
  return chunk;
}

/** Calls `f`, whose factors are of no use once it returns. */
export function withBriefFactors<T>(f: () => T): T {
  lent = [];
  try {
    return f();
  } finally {
    if (lent.length > 0) {
      const chunks = spare?.deref() ?? [];
      chunks.push(...lent.slice(0, MAX_SPARE - chunks.length));
      spare = weakly(chunks);
    }
    lent = undefined;
  }
}
