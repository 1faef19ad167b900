import type { Family } from "../protocol/family";
import { strict } from "../protocol/options";
import { isArrayLike } from "./fields";
import { rebuild, withCoreFamilies } from "./restore";
import { isRecord } from "./values";

/**
 * Restores the arrays in a tree of lists and records that came through `postMessage` or `structuredClone`. They
 * print again, and those of the given families get back their methods and shortcuts. Gives a new tree over the
 * same typed arrays. Arrays that are not revived still give the right values in core's verbs.
 * @example
 * import { revive } from "@structured-arrays/core/io";
 * import { fill, fillFamily } from "@structured-arrays/fill";
 * const message = structuredClone({ bias: fill(2, [1000, 1000]) });
 * const { bias } = revive(message, [fillFamily]);
 * bias.get([5, 7]); // => 2
 */
export const revive = /* @__PURE__ */ strict(
  "revive(tree, families)",
  <T>(tree: T, families?: readonly Family[]): T => {
    const known = withCoreFamilies("revive", families);
    const revived = new Map<unknown, unknown>();
    const visit = (value: unknown): unknown => {
      if (!Array.isArray(value) && !isRecord(value)) return value;
      if (isArrayLike(value) && (value.family || value.device)) return value;
      if (revived.has(value)) return revived.get(value);
      // Spreading makes `__proto__` an own key, which the assignment below then finds before the inherited setter.
      const copy = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
      revived.set(value, copy);
      for (const key of Array.isArray(copy) ? copy.keys() : Object.keys(copy)) {
        if (typeof copy[key] === "object") copy[key] = visit(copy[key]);
      }
      if (isArrayLike(copy)) revived.set(value, rebuild(copy, known) ?? copy);
      return revived.get(value);
    };
    return visit(tree) as T;
  },
);
