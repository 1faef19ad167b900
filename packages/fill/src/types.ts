import type { Dense, Family, FillFields, HostArray, Index, Layout } from "@structured-arrays/core/protocol";

/** What the arrays of this package offer without core. */
export interface Lazy extends HostArray {
  readonly family: Family;
  /** The element at an index. */
  get(index: Index): number;
  /** Every element, in new storage. */
  toDense(): Dense;
}

/** One value everywhere. */
export interface Fill<K extends "fill" | "zeros" | "ones" = "fill" | "zeros" | "ones"> extends Lazy {
  readonly kind: K;
  readonly value: number;
}

/** Ones on the main diagonal of a matrix, square or not. */
export interface Eye extends Lazy {
  readonly kind: "eye";
}

/** One value at one index, and structural zeros elsewhere. */
export interface OneElement extends Lazy {
  readonly kind: "oneElement";
  readonly value: number;
  readonly index: Index;
}

/** How the rules of fills make new ones. */
export interface FillMakers {
  makeFill(value: number, layout: Layout, kind?: Fill["kind"]): Fill;
  makeZeros(layout: Layout): Fill;
  refill(x: FillFields, layout: Layout): Fill;
  derivedFill(value: number, sources: readonly FillFields[], layout: Layout): Fill;
}

export type OneElementMaker = (value: number, index: Index, layout: Layout) => OneElement;

export type EyeMaker = (layout: Layout) => Eye;
