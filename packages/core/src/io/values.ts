// Questions about values that nothing has checked yet.
import type { Shape } from "../protocol/shape";

export type UnknownRecord = Record<string, unknown>;

/** Whether this is a plain object from any realm, and not a list or an instance of a class. */
export function isRecord(value: unknown): value is UnknownRecord {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function isIntegerList(value: unknown): value is number[] {
  return Array.isArray(value) && value.every(Number.isSafeInteger);
}

/** Whether `checkShape` would accept this. */
export function isShape(value: unknown): value is Shape {
  return (
    isIntegerList(value) &&
    value.every((length) => length >= 0) &&
    Number.isSafeInteger(value.reduce((size, length) => size * (length || 1), 1))
  );
}

/** The value of a JSON text, or `undefined` if it is not one. */
export function parseJson(text: string | Uint8Array): unknown {
  try {
    return JSON.parse(
      typeof text === "string" ? text : new TextDecoder("utf-8", { fatal: true }).decode(text),
    );
  } catch {
    return undefined;
  }
}

/** A value for a message: short, and with no control characters, whatever the file held. */
export function quote(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > 120 ? `${value.slice(0, 120)}…` : value);
  if (Array.isArray(value)) {
    const items = value.slice(0, 8).map((item) => (Array.isArray(item) ? "[…]" : quote(item)));
    return `[${items.join(", ")}${value.length > 8 ? ", …" : ""}]`;
  }
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}
