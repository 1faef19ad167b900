import {
  type AnyArray,
  bandLength,
  type Call,
  entriesOf,
  makeDense,
  type Operands,
  rerun,
  type Shape,
} from "@structured-arrays/core/protocol";
import { deviceDType } from "../arrays/base";
import { spread } from "../arrays/forms";
import { type Patterned, patterned } from "../arrays/patterned";
import { pick } from "../arrays/patterns";
import { originalOf } from "../arrays/transfer";
import { concatenate } from "../kernels/move";
import type { Runtime } from "../runtime/runtime";

/** The host makes the matrix from bands that hold each element's number, which says where the values go. */
export function banded(
  gpu: Runtime,
  [bands, offsets, shape]: [Operands, number[], Shape],
  call: Call,
): Patterned {
  const dtype = deviceDType(call.dtype);
  const lengths = offsets.map((offset) => bandLength(shape, offset));
  let count = 0;
  const numbered = lengths.map((length) =>
    makeDense(
      "int32",
      [length],
      new Int32Array(length).map(() => count++),
    ),
  );
  const host = rerun<AnyArray>(call, numbered, [offsets, shape, "int32"]);
  const { positions, values } = entriesOf(gpu.verb, host);
  const all = concatenate(
    bands.map((band, i) => spread(gpu, band, [lengths[i]], dtype)),
    0,
    [count],
    dtype,
  );
  return patterned("sparse", shape, positions, pick(all, values as Int32Array), originalOf(host));
}
