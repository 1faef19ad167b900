// Inputs that belong to no library: lists and records of numbers and tensors. Python receives the same ones.
import { type Dense, dense, resident } from "@structured-arrays/core";

export type Elements = Float32Array<ArrayBuffer> | Float64Array<ArrayBuffer> | Int32Array<ArrayBuffer>;

export interface Tensor<Data extends Elements = Elements> {
  readonly shape: number[];
  /** Row-major. */
  readonly data: Data;
}

/** The tree `T`, with an `R` in place of each tensor. */
export type Mapped<T, R> = T extends Tensor ? R : T extends object ? { [K in keyof T]: Mapped<T[K], R> } : T;

const isBranch = (node: unknown): node is object =>
  Array.isArray(node) || (node?.constructor === Object && !("shape" in (node as object)));

export function mapTensors<T, R>(tree: T, f: (tensor: Tensor) => R): Mapped<T, R> {
  const visit = (node: unknown): unknown => {
    if (Array.isArray(node)) return node.map(visit);
    if (isBranch(node)) return Object.fromEntries(Object.entries(node).map(([key, x]) => [key, visit(x)]));
    return typeof node === "object" ? f(node as Tensor) : node;
  };
  return visit(tree) as Mapped<T, R>;
}

/** The numbers and arrays of a tree, in order, whichever library they belong to. */
export const flatten = <Leaf>(tree: unknown): Leaf[] =>
  isBranch(tree) ? Object.values(tree).flatMap(flatten<Leaf>) : [tree as Leaf];

export const vector = <Data extends Elements>(data: Data): Tensor<Data> => ({ shape: [data.length], data });

export const toArrays = <T>(tree: T): Mapped<T, Dense> =>
  mapTensors(tree, ({ data, shape }) => dense(data, shape));

export const toResident = <T>(tree: T): Mapped<T, Dense> =>
  mapTensors(tree, ({ data, shape }) => resident(dense(data, shape)));
