// The factors that an array keeps lie beside it and not in it, so that it stays an ordinary array of its kind.
import type { AnyArray } from "../protocol";
import type { Solver } from "./solver";

export interface Kept {
  /** A solver for each matrix of the array as it is now. If it has been written to, they are new ones. */
  solvers(): readonly Solver[];
  /** Lets a copy of the array, or its transpose on the last two axes, use the same factors. */
  share(other: AnyArray, isTransposed: boolean): void;
}

export const kept: WeakMap<AnyArray, Kept> = /* @__PURE__ */ new WeakMap();
