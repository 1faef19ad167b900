// Static arrays have their sizes in their types, and the types of core's verbs carry them over to the results.
// A length of type `number` is unknown, and is left to the check at run time.
import type { Storage } from "./dtype";
import type { Family } from "./family";
import type { Dense, HostArray } from "./kinds";
import type { ElementwiseResult, Placed, Result } from "./results";
import type { Index, Shape } from "./shape";

/** A small array whose shape is part of its type. */
export interface SArray<S extends Shape = Shape> extends HostArray {
  readonly kind: "static";
  readonly shape: Readonly<S>;
  /** The elements, row-major, each as the dtype stores it. */
  readonly data: number[];
  readonly family: Family;
  /** The element at an index. */
  get(index: Index): number;
  /** Every element, in a new typed array. */
  toDense(): Dense;
}

/** Many items of shape `S` in one typed array: a dense array whose first axis counts them. */
export interface StaticBatch<S extends Shape = Shape, Data extends Storage = Storage> extends Dense<Data> {
  readonly shape: readonly [number, ...S];
  readonly itemShape: Readonly<S>;
}

type CommonLength<A, B> = number extends A ? B : number extends B ? A : A extends B ? A : "mismatch";
type BroadcastLength<A, B> = A extends 1 ? B : B extends 1 ? A : CommonLength<A, B>;

type BroadcastLengths<A, B> = A extends readonly [...infer RestA, infer LastA]
  ? B extends readonly [...infer RestB, infer LastB]
    ? [...BroadcastLengths<RestA, RestB>, BroadcastLength<LastA, LastB>]
    : [...A]
  : B extends readonly unknown[]
    ? [...B]
    : never;

/** The shape that NumPy's broadcasting gives, or `never`. */
export type Broadcast<A extends Shape, B extends Shape> = number extends A["length"] | B["length"]
  ? Shape
  : Extract<BroadcastLengths<A, B>, Shape>;

export type Reversed<S extends Shape> = S extends readonly [
  infer First extends number,
  ...infer Rest extends Shape,
]
  ? [...Reversed<Rest>, First]
  : S;

/** The shape of a static array's type, where a number has no axes. It is `undefined` for any other type. */
type Sizes<X> = [X] extends [number] ? [] : [X] extends [SArray<infer S>] ? S : undefined;

/** A static array of the shape `S` if there is one, and else `Otherwise`. */
type StaticOr<S, Otherwise> = [S] extends [never] ? Otherwise : S extends Shape ? SArray<S> : Otherwise;

/** What a verb gives whose result has the shape of its operand. */
export type SameShape<X, Otherwise = Result<X>> = X extends SArray ? X : Otherwise;

type BroadcastSizes<A, B> = A extends Shape ? (B extends Shape ? Broadcast<A, B> : never) : never;

export type BroadcastResult<A, B> = [A | B] extends [number]
  ? number
  : StaticOr<BroadcastSizes<Sizes<A>, Sizes<B>>, ElementwiseResult<A | B>>;

type ProductSizes<A, B> = [A, B] extends [[infer R, number], [number, ...infer C extends [] | [number]]]
  ? [R, ...C]
  : [A, B] extends [[number], [number, infer C]]
    ? [C]
    : never;

export type Product<A, B> = StaticOr<ProductSizes<Sizes<A>, Sizes<B>>, Result<A | B>>;

export type Solution<A, B> = StaticOr<
  Sizes<A> extends [number, infer C] ? ProductSizes<[C, number], Sizes<B>> : never,
  Result<A | B>
>;

export type OuterProduct<A, B> = StaticOr<
  [Sizes<A>, Sizes<B>] extends [[infer R], [infer C]] ? [R, C] : never,
  Result<A | B>
>;

export type Transposition<X, Order> =
  X extends SArray<infer S> ? SArray<Order extends undefined ? Reversed<S> : Shape> : Placed<X, HostArray>;

/** A length of −1 stands for whatever is left. */
export type Reshaped<X, S extends Shape> = X extends SArray
  ? SArray<{ -readonly [K in keyof S]: S[K] extends -1 ? number : S[K] }>
  : Result<X>;
