import { expect } from "vitest";

export function expectError(action: () => unknown, code: string, text: string): void {
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringContaining(text) }));
}
