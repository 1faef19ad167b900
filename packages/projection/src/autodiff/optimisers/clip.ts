import { div, hypot, maximum, mul, norm } from "@structured-arrays/core";
import {
  type AnyArray,
  asOperand,
  fail,
  mapLeaves,
  type Operand,
  strict,
} from "@structured-arrays/core/protocol";
import { withoutOrigin } from "../../pattern";
import type { ScalarOf } from "../types";

function uncheckedGlobalNorm<T>(tree: T): ScalarOf<T> {
  let onHost = 0;
  let elsewhere: Operand = 0;
  mapLeaves("globalNorm", tree, (node) => {
    const length = norm(withoutOrigin(asOperand("globalNorm", node) ?? 0) as AnyArray);
    if (typeof length === "number") onHost = Math.hypot(onHost, length);
    else elsewhere = hypot(elsewhere, length);
    return node;
  });
  return (elsewhere === 0 ? onHost : hypot(elsewhere, onHost)) as ScalarOf<T>;
}

/**
 * The Euclidean norm of all the leaves of a tree together, at the cost of their stored entries. It is a
 * number, or a 0-d array if a leaf is on a GPU.
 * @example
 * globalNorm({ w: dense([3, 0]), b: 4 }); // => 5
 */
export const globalNorm = /* @__PURE__ */ strict("globalNorm(tree)", uncheckedGlobalNorm);

function uncheckedClipByGlobalNorm<T>(grads: T, maxNorm: number): T {
  const verb = "clipByGlobalNorm";
  if (!(typeof maxNorm === "number" && maxNorm > 0))
    fail("bounds", verb, `maxNorm is ${String(maxNorm)}; use a number above 0`);
  const scale = div(1, maximum(div(globalNorm(grads) as Operand, maxNorm), 1));
  return mapLeaves(verb, grads, (node) => {
    const leaf = asOperand(verb, node);
    return leaf === undefined ? node : mul(leaf, scale);
  }) as T;
}

/**
 * A copy of the gradients, scaled down if their global norm exceeds `maxNorm`. Each leaf keeps its
 * structure, and nothing is read back from a GPU.
 * @example
 * clipByGlobalNorm({ a: 3, b: 4 }, 1); // => { a: 0.6, b: 0.8 }
 */
export const clipByGlobalNorm = /* @__PURE__ */ strict(
  "clipByGlobalNorm(grads, maxNorm)",
  uncheckedClipByGlobalNorm,
);
