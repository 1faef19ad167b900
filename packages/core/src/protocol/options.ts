// Other libraries take bare values where this one takes options. Untyped code may do so here, and must not be ignored.
import type { DType, DTypeOption } from "./dtype";
import { fail } from "./errors";

/** A function's options, or none. Anything but an object is a `dtype` error. */
export function checkOptions<Options extends object>(
  verb: string,
  options: Options | undefined,
): Partial<Options> {
  if (typeof (options ?? {}) !== "object") fail("dtype", verb, "options go in an object");
  return options ?? {};
}

/** The dtype that a constructor's last argument asks for, unchecked: in an option, or by its bare name. */
export function dtypeIn(options: DTypeOption | undefined): DType | undefined {
  return typeof options === "string" ? options : options?.dtype;
}
