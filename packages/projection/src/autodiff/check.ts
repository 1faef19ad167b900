import { add, dot, mul, randn } from "@structured-arrays/core";
import {
  type AnyArray,
  asOperand,
  entriesOf,
  fail,
  type HostArray,
  makeOffset,
  makeSparse,
  mapLeaves,
  type Operand,
  shapeOf,
  type Traced,
} from "@structured-arrays/core/protocol";
import { projectorOf } from "../leaf";
import { isPatterned, withoutOrigin } from "../pattern";
import { vjp } from "./grad";
import { inDType } from "./operands";
import type { Untraced } from "./types";

export interface CheckOptions {
  /** The half-width of the central difference; 1e-6 by default. */
  readonly step?: number;
  /** The error allowed, relative to the slope where that exceeds 1; 1e-5 by default. */
  readonly tolerance?: number;
  /** Fixes the random directions; 1 by default. */
  readonly seed?: number;
}

const VERB = "checkGradient";
const DIRECTIONS = 2;

/** A leaf that can vary, in float64. */
function widen(leaf: unknown): Operand | undefined {
  const x = asOperand(VERB, leaf);
  if (typeof x !== "object") return x;
  if (x.device) fail("device", VERB, "needs float64, which a GPU lacks; download the parameters");
  if (x.dtype === "bool") return undefined;
  const wide = inDType(withoutOrigin(x), "float64");
  return x.origin ? makeOffset(wide as HostArray, x.origin) : wide;
}

/** Normal noise wherever `x` can vary, at the cost of those positions. */
function noiseLike(x: Operand, seed: number): AnyArray {
  const array = withoutOrigin(x) as AnyArray;
  if (array.family || !isPatterned(array)) return randn(shapeOf(x), { seed });
  const { shape, positions } = entriesOf(VERB, array);
  return makeSparse("float64", shape, positions, randn([positions.length], { seed }).data);
}

function inner(a: Operand, b: Operand): number {
  return dot(withoutOrigin(a) as HostArray, withoutOrigin(b) as HostArray);
}

/**
 * Compares the gradient of `f` at `params` with central differences, in float64, along seeded random
 * directions in each leaf's own structure. `f` may return an array. Throws `autodiff`, naming the leaf, where
 * they disagree, and otherwise returns the largest error. It calls `f` four times for each leaf.
 * @example
 * import type { Operand } from "@structured-arrays/core/protocol";
 * checkGradient((x) => tanh(x), dense([0.5, -1])) < 1e-8; // => true
 * const wrong = customVjp((x: Operand) => mul(x, x), (x) => ({ value: mul(x, x), pullback: (dy) => [mul(dy, x)] }));
 * checkGradient(wrong, dense([0.5, -1])); // throws "checkGradient: the gradient of params"
 */
export function checkGradient<P = Traced>(
  f: (params: P) => Operand,
  params: NoInfer<Untraced<P>>,
  { step = 1e-6, tolerance = 1e-5, seed = 1 }: CheckOptions = {},
): number {
  const point = mapLeaves(VERB, params, (leaf) => widen(leaf) ?? leaf);
  const call = f as (params: unknown) => Operand;
  const { value, pullback } = vjp(call, point);
  const weights = randn(shapeOf(value), { seed });
  let nextSeed = seed + 1;
  let largest = 0;
  const checkLeaf = (leaf: unknown, gradient: unknown, path: string) => {
    const x = widen(leaf);
    for (let i = 0; x !== undefined && i < DIRECTIONS; i++) {
      const project = projectorOf(VERB, x);
      const direction = withoutOrigin(project(noiseLike(x, nextSeed++)));
      const along = (t: number) => {
        const moved = project(add(withoutOrigin(x), mul(direction, t)));
        return inner(
          weights,
          call(mapLeaves(VERB, point, (other, _, place) => (place === path ? moved : other))),
        );
      };
      const expected = (along(step) - along(-step)) / (2 * step);
      const actual = inner(gradient as Operand, direction);
      const error = Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
      if (!(error <= tolerance)) {
        fail(
          "autodiff",
          VERB,
          `the gradient of params${path} gives a slope of ${actual}, but finite differences give ${expected}`,
        );
      }
      largest = Math.max(largest, error);
    }
    return leaf;
  };
  mapLeaves(VERB, point, checkLeaf, pullback(weights)[0]);
  return largest;
}
