import { add, dot, get, mul, randn } from "@structured-arrays/core";
import {
  type AnyArray,
  asOperand,
  entriesOf,
  fail,
  type HostArray,
  hasStructuralZeros,
  indexAt,
  isArrayError,
  isTraced,
  makeOffset,
  makeSparse,
  mapLeaves,
  type Operand,
  shapeOf,
  strict,
  type Traced,
} from "@structured-arrays/core/protocol";
import { projectorOf } from "../leaf";
import { withoutOrigin } from "../pattern";
import { zeroTangent } from "../tangents";
import { grad } from "./grad";
import { jvp } from "./jvp";
import { inDType } from "./operands";
import type { Untraced } from "./types";

export interface CheckOptions {
  /** The half-width of the central difference; 1e-6 by default. */
  readonly step?: number;
  /** The error allowed, relative to the slope where that exceeds 1; 1e-5 by default. */
  readonly tolerance?: number;
  /** Fixes the random directions; 1 by default. */
  readonly seed?: number;
  /** With 2, the second derivatives are checked too; 1 by default. */
  readonly order?: 1 | 2;
}

type Scalar = (params: unknown) => Operand;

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
  if (array.family || !hasStructuralZeros(array)) return randn(shapeOf(x), { seed });
  const { shape, positions } = entriesOf(VERB, array);
  return makeSparse("float64", shape, positions, randn([positions.length], { seed }).data);
}

/** The inner product, of which `a` may be traced. */
function inner(a: Operand, b: Operand): Operand {
  if (!isTraced(a) || !a.origin) return dot(withoutOrigin(a), withoutOrigin(b));
  // A traced array cannot drop its origin, but its elements can be read.
  const { positions, values } = entriesOf(VERB, withoutOrigin(b) as AnyArray);
  const element = (position: number) =>
    get(
      a,
      indexAt(position, a.shape).map((i, axis) => i + (a.origin?.[axis] ?? 0)),
    );
  return Array.from(positions).reduce<Operand>(
    (total, position, i) => add(total, mul(element(position), values[i])),
    0,
  );
}

function leafAt(tree: unknown, path: string): Operand {
  const leaves = new Map<string, unknown>();
  mapLeaves(VERB, tree, (leaf, _, place) => leaves.set(place, leaf));
  return leaves.get(path) as Operand;
}

/** `jvp` of `f`, or `undefined` if `f` has a custom rule, which serves reverse mode alone. */
function slopeByForwardMode(f: Scalar, point: unknown, direction: unknown): number | undefined {
  try {
    return jvp(f, [point], [direction] as never).tangent as number;
  } catch (error) {
    if (isArrayError(error, "autodiff") && error.message.startsWith("customVjp:")) return undefined;
    throw error;
  }
}

/** Checks a scalar function along some directions in each leaf, and gives the largest error. */
function checkSlopes(
  f: Scalar,
  point: unknown,
  what: string,
  { step, tolerance, seed, order }: Required<CheckOptions>,
): number {
  let nextSeed = seed + 1;
  let largest = 0;
  const checkLeaf = (leaf: unknown, gradient: unknown, path: string) => {
    const x = widen(leaf);
    const inPlace = (value: unknown, elsewhere?: unknown) =>
      mapLeaves(VERB, point, (other, _, place) => (place === path ? value : (elsewhere ?? other)));
    for (let i = 0; x !== undefined && i < DIRECTIONS; i++) {
      const project = projectorOf(VERB, x);
      const direction = withoutOrigin(project(noiseLike(x, nextSeed++)));
      const along = (t: number) => f(inPlace(project(add(withoutOrigin(x), mul(direction, t))))) as number;
      const expected = (along(step) - along(-step)) / (2 * step);
      const slopes = {
        "": inner(gradient as Operand, direction) as number,
        " in forward mode": slopeByForwardMode(f, point, inPlace(direction, zeroTangent)),
      };
      for (const [mode, actual = expected] of Object.entries(slopes)) {
        const error = Math.abs(actual - expected) / Math.max(1, Math.abs(expected));
        if (!(error <= tolerance)) {
          fail(
            "autodiff",
            VERB,
            `the ${what} of params${path}${mode} gives a slope of ${actual}, but finite differences give ${expected}`,
          );
        }
        largest = Math.max(largest, error);
      }
      if (order === 2 && i === 0) {
        const slope: Scalar = (params) => inner(leafAt(grad(f)(params as never), path), direction);
        largest = Math.max(
          largest,
          checkSlopes(slope, point, "second derivative", { step, tolerance, seed: nextSeed, order: 1 }),
        );
      }
    }
    return leaf;
  };
  mapLeaves(VERB, point, checkLeaf, grad(f)(point as never));
  return largest;
}

/**
 * Compares the derivatives of `f` at `params`, in reverse and in forward mode, with central differences. It works in
 * float64, along seeded random directions in each leaf's own structure. `f` may return an array. It throws `autodiff`,
 * naming the leaf, where they disagree, and otherwise returns the largest error. A function with a `customVjp` is
 * checked in reverse mode alone.
 * @example
 * import type { Operand } from "@structured-arrays/core/protocol";
 * checkGradient((x) => tanh(x), dense([0.5, -1]), { order: 2 }) < 1e-8; // => true
 * const wrong = customVjp((x: Operand) => mul(x, x), (x) => ({ value: mul(x, x), pullback: (dy) => [mul(dy, x)] }));
 * checkGradient(wrong, dense([0.5, -1])); // throws "checkGradient: the gradient of params"
 */
export const checkGradient = /* @__PURE__ */ strict(
  "checkGradient(f, params, { step, tolerance, seed, order })",
  <P = Traced>(
    f: (params: P) => Operand,
    params: NoInfer<Untraced<P>>,
    options: CheckOptions = {},
  ): number => {
    const { step = 1e-6, tolerance = 1e-5, seed = 1, order = 1 } = options;
    if (order !== 1 && order !== 2) fail("bounds", VERB, `order is ${order}; use 1 or 2`);
    let weights: AnyArray | undefined;
    const weighted: Scalar = (point) => {
      const y = f(point as P);
      weights ??= randn(shapeOf(y), { seed });
      return inner(y, weights);
    };
    const point = mapLeaves(VERB, params, (leaf) => widen(leaf) ?? leaf);
    return checkSlopes(weighted, point, "gradient", { step, tolerance, seed, order });
  },
);
