import * as core from "@structured-arrays/core";
import { asOperand, isMarker, mapLeaves, type Operand, trace } from "@structured-arrays/core/protocol";
import * as scalar from "@structured-arrays/core/scalar";
import { BackwardPass } from "./backward";
import { checkCotangent } from "./grad";
import { isOnTape } from "./reverse";
import { Tape } from "./tape";
import { TapeArray } from "./traced";

/** What a pullback knows of the call that it undoes. */
export interface Forward {
  /** The verb's arguments, as its caller gave them. */
  readonly args: readonly unknown[];
  /** What the verb returned, and the verb. Neither is needed. */
  readonly value?: unknown;
  readonly run?: unknown;
}

/**
 * The cotangent of argument `index`, given `dy`, the cotangent of the result or a tree of them like the results. For
 * a verb that takes a list of arrays first, `index` counts within that list. Cotangents have their primal's shape and no
 * origin, and are not projected.
 */
export type Pullback = <Cotangent = Operand>(
  dy: Operand | object,
  forward: Forward,
  index: number,
) => NoInfer<Cotangent>;

const CONSTANT = [
  "all",
  "allClose",
  "any",
  "argmax",
  "argmin",
  "argsort",
  "categorical",
  "countNonzero",
  "equals",
  "isin",
  "matrixRank",
  "nonzero",
  "searchsorted",
] as const;
const UNSUPPORTED = ["accumulate", "map", "unique"] as const;
/** These exports of core take no array, or give none. */
const NOT_VERBS = [
  "arange",
  "format",
  "isArrayError",
  "isKind",
  "jit",
  "leaves",
  "linspace",
  "mapTree",
  "offset",
  "permutation",
  "rand",
  "randint",
  "randn",
  "resident",
  "setThreadCount",
  "toArray",
  "toDense",
  "vmap",
] as const;

type Name = Exclude<keyof typeof core, (typeof NOT_VERBS)[number]>;
type Same<A, B> = (<T>() => T extends A ? 1 : 0) extends <T>() => T extends B ? 1 : 0 ? true : false;
/** The elementwise verbs whose type says that they have no derivative. */
type Flat = {
  [K in Name]: true extends
    | Same<(typeof core)[K], core.StepFunction>
    | Same<(typeof core)[K], core.ComparisonFunction>
    | Same<(typeof core)[K], core.Connective>
    | Same<(typeof core)[K], core.Negation>
    ? K
    : never;
}[Name];

export type DifferentiableVerb = Exclude<
  Name,
  Flat | (typeof CONSTANT)[number] | (typeof UNSUPPORTED)[number]
>;
export type Pullbacks = Readonly<
  Record<DifferentiableVerb, Pullback> & Record<Exclude<Name, DifferentiableVerb>, "constant" | "unsupported">
>;

/** The verb runs again on a tape, so that one rule serves composites and primitives alike. */
function pullbackOf(name: string, verb: (...args: unknown[]) => unknown): Pullback {
  return (dy, { args }, index) => {
    const tape = new Tape(name, false);
    const list = Array.isArray(args[0]) && args[0].some((x) => x?.kind) ? args[0] : undefined;
    const traced = mapLeaves(name, (list ?? args)[index], (leaf) => {
      const x = asOperand(name, leaf);
      return x === undefined ? leaf : new TapeArray(tape, x, "float64", true);
    });
    const result = trace(tape, () =>
      verb(...(list ? args.with(0, list.with(index, traced)) : args.with(index, traced))),
    );
    const pass = new BackwardPass(tape, false);
    const seed = (y: unknown, cotangent: unknown) => {
      if (isOnTape(y, tape) && !isMarker(cotangent)) pass.add(y, checkCotangent(name, y, cotangent), false);
      return y;
    };
    mapLeaves(name, result, seed, dy);
    pass.run();
    return mapLeaves(name, traced, (leaf) => (isOnTape(leaf, tape) ? pass.gradient(leaf) : leaf)) as never;
  };
}

function allPullbacks(): Pullbacks {
  const isIn = (names: readonly string[], name: string) => names.includes(name);
  const entryFor = (name: string, verb: unknown) => {
    if (
      isIn(CONSTANT, name) ||
      (scalar as unknown as Record<string, scalar.ScalarOp>)[name]?.slopes === "flat"
    )
      return "constant";
    return isIn(UNSUPPORTED, name) ? "unsupported" : pullbackOf(name, verb as never);
  };
  const verbs = Object.entries(core).filter(([name]) => !isIn(NOT_VERBS, name));
  return Object.fromEntries(verbs.map(([name, verb]) => [name, entryFor(name, verb)])) as Pullbacks;
}

/**
 * The pullback of every verb, for use in another autodiff system: a function, `"constant"` for a verb with no
 * derivative, or `"unsupported"`. Each keeps structure and device, and costs a small multiple of what its verb costs.
 * @example
 * const [a, b] = [dense([[1, 2]]), dense([[3], [4]])];
 * toArray(pullbacks.matmul(dense([[10]]), { args: [a, b] }, 0)); // => [[30, 40]]
 * pullbacks.argmax; // => "constant"
 */
export const pullbacks: Pullbacks = /* @__PURE__ */ allPullbacks();
