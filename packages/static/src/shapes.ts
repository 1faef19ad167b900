// Shape arithmetic in types. A length of type `number` is unknown, and is left to the check at run time.
import type { Broadcast, Reversed, Shape } from "@structured-arrays/core/protocol";
import type { Batch, Items, SArray } from "./types";

/** Demands that an item's first length, inferred as `L`, be `K`. A union, so that generic callers pass too. */
type FirstLength<K, L> = { readonly 0: NoInfer<K> | (number extends L ? number : never) };

/** A static array of shape `S`, whose first length must be `K`. */
export type StartingWith<K, S extends Shape> = SArray<S> & { readonly shape: FirstLength<K, S[0]> };

/** The arguments of a function of two items when at least one is a batch. */
export type BatchArguments<A extends Shape, B extends Shape, Out extends Shape> =
  | [a: Batch<A>, b: Items<B>, out?: Batch<NoInfer<Out>>]
  | [a: SArray<A>, b: Batch<B>, out?: Batch<NoInfer<Out>>];

export type Square<N extends number> = [N, NoInfer<N>];

export type { Broadcast, Reversed };

/** `unknown` if the shapes broadcast, and otherwise `never`. */
export type IfBroadcasts<A extends Shape, B extends Shape> = [Broadcast<A, B>] extends [never]
  ? never
  : unknown;

/** `unknown` if a length in `S` is unknown, and otherwise `never`. */
export type IfUnknown<S extends Shape> = number extends S[number] ? unknown : never;

/** The smaller of two lengths, found by counting up to it. */
export type Min<A extends number, B extends number, Count extends 0[] = []> = number extends A | B
  ? number
  : Count["length"] extends A | B
    ? Count["length"]
    : Count["length"] extends 256
      ? number
      : Min<A, B, [...Count, 0]>;

/** A function from a square matrix to one of its size, singly or in batches. It may also give `Failure`. */
export interface SquareFunction<Failure = never> {
  <N extends number>(a: SArray<Square<N>>, out?: SArray<NoInfer<[N, N]>>): SArray<[N, N]> | Failure;
  <N extends number>(a: Batch<Square<N>>, out?: Batch<NoInfer<[N, N]>>): Batch<[N, N]> | Failure;
}

/** A function from an array to one of its shape, singly or in batches. */
export interface SameShapeFunction {
  <S extends Shape>(a: SArray<S>, out?: SArray<NoInfer<S>>): SArray<S>;
  <S extends Shape>(a: Batch<S>, out?: Batch<NoInfer<S>>): Batch<S>;
}
