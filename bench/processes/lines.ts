// Processes exchange lines of JSON, in which an array is its dtype and its bytes.
import type { Elements } from "../workloads/tensor";
import type { Floats } from "./contender";

export interface Encoded {
  readonly dtype: string;
  readonly base64: string;
}

export const encode = (data: Elements | Floats): Encoded => ({
  dtype: data.constructor.name.replace("Array", "").toLowerCase(),
  base64: Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("base64"),
});

/** For answers, which are floats. The bytes are copied, since a `Buffer` need not be aligned. */
export function decode({ dtype, base64 }: Encoded): Floats {
  const { buffer } = new Uint8Array(Buffer.from(base64, "base64"));
  return dtype === "float32" ? new Float32Array(buffer) : new Float64Array(buffer);
}
