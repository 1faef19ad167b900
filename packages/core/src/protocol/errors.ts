export type ErrorCode =
  | "shape"
  | "bounds"
  | "label"
  | "dtype"
  | "singular"
  | "notPositiveDefinite"
  | "device"
  | "autodiff"
  | "limit"
  | "format";

/** What every package throws. Tell errors apart by `code`: there is no class, as `instanceof` fails across copies. */
export interface ArrayError extends Error {
  readonly name: "ArrayError";
  readonly code: ErrorCode;
}

/** Throws an `ArrayError` that reads `verb: problem`. */
export function fail(code: ErrorCode, verb: string, problem: string): never {
  throw Object.assign(new Error(`${verb}: ${problem}`), { name: "ArrayError", code });
}

/** Whether a caught value is an `ArrayError`, with this `code` if one is given. */
export function isArrayError(error: unknown, code?: ErrorCode): error is ArrayError {
  const found = error as Partial<ArrayError> | null | undefined;
  return found?.name === "ArrayError" && (code === undefined || found.code === code);
}

/** A shape or an index as messages show it: `[3, 4]`. */
export function showList(list: readonly unknown[]): string {
  return `[${list.join(", ")}]`;
}

/** Runs `work`, and reports an array or a string that the engine cannot make as a `limit` error. */
export function withinMemory<T>(verb: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { name, code, message } = Object(error);
    if (name !== "RangeError" && code !== "ERR_STRING_TOO_LONG") throw error;
    return fail("limit", verb, `the data does not fit in memory (${message})`);
  }
}
