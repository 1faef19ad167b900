import * as core from "@structured-arrays/core";
import {
  type AnyArray,
  type Comparison,
  type Operand,
  trace,
  type Verb,
  type VerbArgs,
} from "@structured-arrays/core/protocol";
import { BackwardPass } from "./backward";
import { isOnTape } from "./reverse";
import { Tape } from "./tape";
import { TapeArray } from "./traced";

/** What a pullback knows of the call that it undoes. */
export interface Forward {
  /** The verb's arguments, with plain arrays for traced ones. */
  readonly args: readonly unknown[];
  /** What the verb returned. */
  readonly value?: Operand;
  /** The verb itself. */
  readonly run?: unknown;
}

/**
 * The cotangent of argument `index` (for `concat` and `stack`, of that array in the list), given `dy`, the cotangent of
 * the result. Cotangents have their primal's shape and no origin, and are not projected.
 */
export type Pullback = (dy: Operand, forward: Forward, index: number) => Operand;

type ConstantVerb = Comparison | "sign" | "argmax" | "argmin";
type UnsupportedVerb = "map" | "accumulate" | "optimiserStep";
export type DifferentiableVerb = Exclude<keyof VerbArgs, ConstantVerb | UnsupportedVerb>;
export type Pullbacks = Readonly<
  Record<DifferentiableVerb, Pullback> &
    Record<ConstantVerb, "constant"> &
    Record<UnsupportedVerb, "unsupported">
>;

function pullbackOf(verb: (...args: unknown[]) => Operand): Pullback {
  return (dy, { args }, index) => {
    const tape = new Tape("pullbacks", false);
    const list = Array.isArray(args[0]) ? args[0] : undefined;
    const x = new TapeArray(tape, (list ?? args)[index] as AnyArray, "float64", true);
    const y = trace(tape, () => verb(...(list ? args.with(0, list.with(index, x)) : args.with(index, x))));
    const pass = new BackwardPass(tape, false);
    if (isOnTape(y, tape)) pass.add(y, dy, false);
    pass.run();
    return pass.gradient(x);
  };
}

function allPullbacks(): Pullbacks {
  const constant: Verb[] = [
    "sign",
    "equal",
    "notEqual",
    "less",
    "lessEqual",
    "greater",
    "greaterEqual",
    "argmax",
    "argmin",
  ];
  const unsupported: Verb[] = ["map", "accumulate", "optimiserStep"];
  return Object.fromEntries([
    ...Object.entries(core).map(([name, verb]) => [name, pullbackOf(verb as never)]),
    ...constant.map((name) => [name, "constant"]),
    ...unsupported.map((name) => [name, "unsupported"]),
  ]);
}

/**
 * The pullback of every verb, for use in another autodiff system. Each is written with core's verbs, so it
 * keeps structure and device, and costs about what its verb costs.
 * @example
 * const [a, b] = [dense([[1, 2]]), dense([[3], [4]])];
 * toArray(pullbacks.matmul(dense([[10]]), { args: [a, b] }, 0)); // => [[30, 40]]
 * pullbacks.argmax; // => "constant"
 */
export const pullbacks: Pullbacks = /* @__PURE__ */ allPullbacks();
