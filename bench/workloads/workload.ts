import { type HostArray, toDense } from "@structured-arrays/core";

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
  /** How many times faster than its fastest rival this library aims to be. */
  readonly target?: number;
  /** Gives the same values in every process. */
  input(): Input;
  readonly ours: Contender<Input>;
  readonly rivals: Readonly<Record<string, Contender<Input>>>;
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

type Value = HostArray | number;

/** A trial of this library. */
export function ours(call: () => Value | Value[]): Trial {
  return trial(call, (result) => [result].flat().map((x) => (typeof x === "number" ? [x] : toDense(x).data)));
}

export const count = (n: number): string => n.toLocaleString("en-US");
