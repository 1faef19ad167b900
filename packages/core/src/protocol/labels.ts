// What everything that numbers labels agrees on.
import { fail } from "./errors";

/** The most keys that a `Map` holds in V8. */
export const MAX_LABELS = 16_777_216;

export function checkLabelCount(verb: string, count: number): void {
  if (count > MAX_LABELS) {
    fail("limit", verb, `there are more than ${MAX_LABELS} labels; hash them into buckets, and use oneHot`);
  }
}

/** The time of a `Date` from any realm, by which dates compare as labels; `undefined` for any other value. */
export function timeOf(label: unknown): number | undefined {
  const isDate = typeof label === "object" && Object.prototype.toString.call(label) === "[object Date]";
  return isDate ? (label as Date).getTime() : undefined;
}
