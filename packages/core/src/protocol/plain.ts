import { checkReadable } from "./convert";
import { dtypeOfStorage } from "./dtype";
import { fail, showList } from "./errors";
import type { AnyArray, Dense, DenseData } from "./kinds";
import { sizeOf } from "./shape";
import { makeDense } from "./standard";

/** Other libraries' arrays also have a shape and data, with these fields to say that the order may differ. */
type MaybeStrided = Partial<AnyArray> &
  DenseData & { stride?: unknown; strides?: unknown; fortranOrder?: unknown };

/** Whether `x` is a row-major `{ shape, data }` over a typed array of a supported dtype. */
export function isDenseData(x: unknown): x is DenseData {
  const found = x as MaybeStrided | undefined;
  if (!Array.isArray(found?.shape)) return false;
  const stored = dtypeOfStorage(found.data);
  // Bytes are `bool` only if they say so: otherwise they may be pixels.
  if (!stored || (stored === "bool" && found.dtype !== "bool")) return false;
  return !(found.stride || found.strides || found.fortranOrder);
}

/** A caller's `{ shape, data }` as a dense array over the same memory, for functions that work without core. */
export function checkDenseData(verb: string, x: DenseData): Dense {
  if (!isDenseData(x)) {
    checkReadable(verb, Object(x));
    fail("dtype", verb, "expected a row-major { shape, data } over a typed array; see core/interop");
  }
  if (x.data.length !== sizeOf(x.shape)) {
    fail("shape", verb, `${x.data.length} values do not fill ${showList(x.shape)}`);
  }
  return makeDense(dtypeOfStorage(x.data) as Dense["dtype"], x.shape, x.data);
}
