import { isArrayError } from "@structured-arrays/core/protocol";
import { expect } from "vitest";

/** What `f` returns, or the library's error that it throws. */
export function outcomeOf(f: () => unknown) {
  try {
    return { value: f() };
  } catch (error) {
    if (!isArrayError(error)) throw error;
    return { error };
  }
}

export const codeOf = (f: () => unknown): string | undefined => outcomeOf(f).error?.code;

/** `f` throws the library's error with this code, and `text` in its message. */
export function expectError(f: () => unknown, code: string, text: string | RegExp = ""): void {
  const { error } = outcomeOf(f);
  expect(error?.code, error?.message).toBe(code);
  expect(error.message).toMatch(text);
}
