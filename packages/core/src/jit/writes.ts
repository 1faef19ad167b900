// A trace notes which constant a call read, and not its values. So `f` must not change one between two uses.
import { type AnyArray, fail, storageOf } from "../protocol";

/** A larger array is compared only when the trace ends, so that a loop over a table does not read all of it each time. */
const MAX_COMPARED = 4096;

function fingerprintOf(x: AnyArray): number {
  const data = storageOf(x);
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(data) ? data : Float64Array.from(data);
  const words =
    x.dtype === "bool"
      ? new Uint8Array(buffer, byteOffset, byteLength)
      : new Int32Array(buffer, byteOffset, byteLength / 4);
  let hash = 0;
  for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ words[i] ^ (hash >>> 15), 0x2c1b3c6d);
  return hash;
}

export function refuseWrite(verb: string): never {
  return fail(
    "autodiff",
    verb,
    "cannot write to an array inside jit, as only the first call would; return a new one, and write outside",
  );
}

/** Finds the writes that no verb sees, such as an assignment to `data`. */
export class Writes {
  private readonly seen = new Map<AnyArray, number>();

  used(x: AnyArray): void {
    if (x.device || x.tracer) return;
    if (!this.seen.has(x)) this.seen.set(x, fingerprintOf(x));
    else if (storageOf(x).length <= MAX_COMPARED) this.check([x]);
  }

  check(arrays: Iterable<AnyArray> = this.seen.keys()): void {
    for (const x of arrays) if (fingerprintOf(x) !== this.seen.get(x)) refuseWrite("jit");
  }
}
