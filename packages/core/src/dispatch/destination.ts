import {
  type AnyArray,
  type Dense,
  type DType,
  fail,
  type HostArray,
  type Operand,
  overlaps,
  type Shape,
  type StaticFields,
  type Storage,
  sameShape,
  showList,
  toStandard,
} from "../protocol";
import { addEntries } from "../standard/accumulate";
import { elementsIn } from "../standard/elements";
import { isThin } from "../standard/structure";
import { operand } from "./operand";

/** Checks that a caller's array can be written to, from these operands, with a result of this shape. */
export function checkDestination(
  verb: string,
  given: AnyArray,
  shape: Shape,
  operands: readonly Operand[],
): AnyArray {
  const out =
    typeof given === "number" ? fail("dtype", verb, "cannot write to a number") : operand(verb, given);
  for (const x of operands) {
    if (out.tape || (x as AnyArray).tape) {
      fail("autodiff", verb, "cannot write to a destination inside grad; use the returned array");
    }
    if ((x as AnyArray).device && !out.device) fail("device", verb, "the destination is not on the GPU");
  }
  if (out.kind !== "dense" && out.kind !== "static" && out.kind !== "gpu") {
    fail("dtype", verb, `the destination is ${out.kind}; use a dense, static or GPU array`);
  }
  if (!sameShape(out.shape, shape)) {
    fail("shape", verb, `the destination is ${showList(out.shape)}, not ${showList(shape)}`);
  }
  return out;
}

export function checkDestinationDType(verb: string, out: AnyArray, dtype: DType): void {
  const expected = out.device && dtype === "float64" ? "float32" : dtype;
  if (out.dtype !== expected) fail("dtype", verb, `the destination is ${out.dtype}, not ${expected}`);
}

/** Whether `x`, or an array inside it, keeps values in any of the bytes of `data`. */
export function sharesMemory(x: Operand, data: Storage): boolean {
  if (typeof x === "number") return false;
  const fields = x as { data?: unknown; values?: unknown; parent?: unknown };
  const inner = fields.data ?? fields.values ?? fields.parent;
  if (ArrayBuffer.isView(inner)) return overlaps(inner, data);
  return (inner as AnyArray | undefined)?.kind !== undefined && sharesMemory(inner as AnyArray, data);
}

/** Whether a rule may write to `out` while it still reads the operands. */
export function isSafeToWrite(out: AnyArray, operands: readonly Operand[], elementwise: boolean): boolean {
  if (out.kind !== "dense") return out.kind === "gpu";
  const { data } = out as Dense;
  for (const x of operands) {
    if (!(elementwise && (x as Dense).data === data) && sharesMemory(x, data)) return false;
  }
  return true;
}

/** Copies a result into a dense or static destination. */
export function writeTo(verb: string, out: AnyArray, result: Operand): void {
  const { data } = out as Dense | StaticFields;
  if (typeof result === "number") {
    data[0] = result;
    return;
  }
  const x = toStandard(verb, result as HostArray);
  if (Array.isArray(data)) {
    const values = elementsIn(verb, x, out.dtype);
    for (let i = 0; i < values.length; i++) data[i] = values[i];
  } else if (isThin(x)) addEntries(verb, data.fill(0), x, 1);
  else data.set(elementsIn(verb, x, out.dtype));
}
