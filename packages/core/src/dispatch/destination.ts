import { ON_HEAP_BYTES } from "../kernels/allocate";
import {
  type AnyArray,
  checkWrite,
  type Dense,
  type DType,
  fail,
  type HostArray,
  type Operand,
  offerVerb,
  overlaps,
  type Shape,
  type StaticFields,
  type Storage,
  sameShape,
  showList,
  sizeOf,
  toStandard,
} from "../protocol";
import { addEntries } from "../standard/accumulate";
import { elementsIn } from "../standard/elements";
import { isSparse } from "../standard/structure";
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
  const { kind } = out;
  for (const x of operands) {
    if (kind === "dense" && (typeof x === "number" || x.kind === "dense")) continue;
    if (out.tracer || (x as AnyArray).tracer) {
      fail("autodiff", verb, "cannot write to or from a traced array; use the returned array");
    }
    if ((x as AnyArray).device && !out.device) fail("device", verb, "the destination is not on the GPU");
  }
  checkWrite(verb, out);
  if (kind !== "dense" && kind !== "static" && kind !== "gpu") {
    fail("dtype", verb, `the destination is ${kind}; use a dense, static or GPU array`);
  }
  if (!sameShape(out.shape, shape)) {
    fail("shape", verb, `the destination is ${showList(out.shape)}, not ${showList(shape)}`);
  }
  return out;
}

export function checkDestinationDType(verb: string, out: AnyArray, dtype: DType): void {
  const expected = dtype === "float64" && out.device ? "float32" : dtype;
  if (out.dtype !== expected) fail("dtype", verb, `the destination is ${out.dtype}, not ${expected}`);
}

/**
 * Whether `x`, or an array inside it, may keep values in any of the bytes of `data`. Tiny `data` gets a yes: asking
 * for its buffer would move it off the engine's heap, which costs far more than the copy that a yes leads to.
 */
export function mayShareMemory(x: Operand, data: Storage): boolean {
  if (typeof x === "number") return false;
  const fields = x as { data?: unknown; values?: unknown; parent?: unknown };
  const inner = fields.data ?? fields.values ?? fields.parent;
  if (ArrayBuffer.isView(inner)) return data.byteLength <= ON_HEAP_BYTES || overlaps(inner, data);
  return (inner as AnyArray | undefined)?.kind !== undefined && mayShareMemory(inner as AnyArray, data);
}

/** Whether `x` is a dense array of this shape and dtype, which starts at this byte of its buffer. */
function isLaidOut(x: Dense, shape: Shape, dtype: DType, start: number): boolean {
  return x.kind === "dense" && x.dtype === dtype && sameShape(x.shape, shape) && x.data.byteOffset === start;
}

/**
 * Whether `out` and the arrays among the operands are all laid out as an elementwise result is. Then `out` passes
 * every check, and each operand either holds the very same elements or lies apart from it.
 */
export function isInStep(out: Dense, operands: readonly Operand[], shape: Shape, dtype: DType): boolean {
  if (out?.kind !== "dense" || out.data?.length !== sizeOf(shape)) return false;
  const start = out.data.byteOffset;
  for (const x of operands)
    if (typeof x !== "number" && !isLaidOut(x as Dense, shape, dtype, start)) return false;
  return isLaidOut(out, shape, dtype, start);
}

/** Whether a rule may write to `out` while it still reads the operands. */
export function isSafeToWrite(out: AnyArray, operands: readonly Operand[], elementwise: boolean): boolean {
  if (out.kind !== "dense") return out.kind === "gpu";
  const { data } = out as Dense;
  for (const x of operands) {
    if (!(elementwise && (x as Dense).data === data) && mayShareMemory(x, data)) return false;
  }
  return true;
}

/** Copies a result into a destination. */
export function writeTo(verb: string, out: AnyArray, result: Operand): void {
  if (out.device) {
    offerVerb("astype", [result], [out.dtype], out, out);
    return;
  }
  const { data } = out as Dense | StaticFields;
  if (typeof result === "number") {
    data[0] = result;
    return;
  }
  const x = toStandard(verb, result as HostArray);
  if (Array.isArray(data)) {
    const values = elementsIn(verb, x, out.dtype);
    for (let i = 0; i < values.length; i++) data[i] = values[i];
  } else if (isSparse(x)) addEntries(verb, data.fill(0), x, 1);
  else data.set(elementsIn(verb, x, out.dtype));
}
