import { expect } from "vitest";

export function expectCode(f, code, message = "") {
  expect(f).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
}
