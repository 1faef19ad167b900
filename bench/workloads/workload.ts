import { type HostArray, toDense } from "@structured-arrays/core";
import { flatten } from "./tensor";

/** A result in a form that every library can give: the row-major elements of each of its arrays. */
export type Answer = ArrayLike<number>[];

/** One library's way to do a workload, with its inputs in place. Only `call` is timed. */
export interface Trial<Result = unknown> {
  /** Does the whole job once. If it gives a promise, the job is done when that resolves. */
  call(): Result | Promise<Result>;
  read(result: Result): Answer;
}

export type Contender<Input> = (input: Input) => Trial | Promise<Trial>;

/** Chooses between a round size and its ragged neighbour. */
export type Sizes = <T>(round: T, ragged: T) => T;

export interface Workload<Input = unknown> {
  /** What a pattern on the command line is matched against. */
  readonly name: string;
  readonly title: string;
  /** How many times faster this library aims to be than the fastest peer or, where there is none, than native code. */
  readonly target?: number;
  /** Gives the same values in every process. */
  input(): Input;
  readonly ours: Contender<Input>;
  /** By library. For a Python library, the name of a function in its file under `python/`. */
  readonly rivals: Readonly<Record<string, Contender<Input> | string>>;
  /** Whether it also runs in Chromium, where the peers have threads and the engine is newer. */
  readonly inChromium?: boolean;
  /** How far apart two answers may be, where the default for float32 does not suit. */
  readonly tolerance?: number;
  /** Narrows an answer to what must agree, where the rest would hide a mistake. */
  essence?(answer: Answer, input: Input): Answer;
}

/** Checks a workload's contenders against its input, then forgets that type so that workloads share a list. */
export function workload<Input>(definition: Workload<Input>): Workload {
  return definition as Workload;
}

export function trial<Result>(call: () => Result | Promise<Result>, read: (result: Result) => Answer): Trial {
  return { call, read };
}

/** A trial of this library. The call gives an array, a number, or lists and records of them. */
export function ours(call: () => unknown): Trial {
  return trial(call, (result) =>
    flatten<HostArray | number>(result).map((x) => (typeof x === "number" ? [x] : toDense(x).data)),
  );
}

/** Gives the items one after another, and then starts again. */
export function cycle<T>(items: readonly T[]): () => T {
  let drawn = 0;
  return () => items[drawn++ % items.length];
}

export const several = <T>(length: number, make: (i: number) => T): T[] =>
  Array.from({ length }, (_, i) => make(i));

export const count = (n: number): string => n.toLocaleString("en-US");
