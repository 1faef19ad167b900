import { rand } from "@structured-arrays/core";

export interface Matrix {
  readonly shape: number[];
  readonly data: Float32Array<ArrayBuffer>;
}

type Batches = Int32Array<ArrayBuffer>[];

/** Rows of a table, the gradient of that in the table given `dy`, or both. Each call sends a new batch of indices. */
export interface Lookup {
  readonly kind: "lookup";
  readonly forward: boolean;
  readonly backward: boolean;
  readonly table: Matrix;
  readonly dy: Matrix;
  readonly batches: Batches;
}

export interface Product {
  readonly kind: "product";
  readonly a: Matrix;
  readonly b: Matrix;
}

/** A solution for each of many small matrices, with one column on the right. */
export interface Systems {
  readonly kind: "systems";
  readonly a: Matrix;
  readonly b: Matrix;
}

/** An embedding, layers with tanh between them or a transformer, and cross-entropy. Each call sends a new batch. */
export interface Training {
  readonly kind: "training";
  readonly optimiser: "sgd" | "adam";
  /** The table, then a weight and a bias for each layer. */
  readonly params: Matrix[];
  readonly inputs: Batches;
  readonly labels: Batches;
  readonly classes: number;
  /** It is given for a transformer, whose `params` are as `decoderOf` reads them. */
  readonly heads?: number;
}

/** A gain or a weight, and a bias. */
export type Pair<T> = readonly [T, T];

/** The parameters of a decoder as in GPT-2, by name. */
export function decoderOf<T>([tokens, positions, gain, bias, ...rest]: readonly T[]) {
  const blocks = [];
  const pair = (): Pair<T> => rest.splice(0, 2) as [T, T];
  while (rest.length > 0)
    blocks.push({
      norm1: pair(),
      qkv: rest.shift() as T,
      merge: pair(),
      norm2: pair(),
      up: pair(),
      down: pair(),
    });
  return { tokens, positions, norm: [gain, bias] as Pair<T>, blocks };
}

export type Job = Lookup | Product | Systems | Training;

export interface Workload {
  readonly name: string;
  /** How many times faster than the faster peer we mean to be, on hardware. */
  readonly target?: number;
  readonly make: () => Job;
}

export const SGD_RATE = 0.1;
export const ADAM = { learningRate: 1e-3, beta1: 0.9, beta2: 0.999, epsilon: 1e-7 };

let seed = 0;

function matrix(...shape: number[]): Matrix {
  return { shape, data: Float32Array.from(rand(shape, { seed: ++seed }).data, (value) => 0.4 * value - 0.2) };
}

function batches(size: number, depth: number): Batches {
  return Array.from({ length: 16 }, () =>
    Int32Array.from(rand([size], { seed: ++seed }).data, (value) => value * depth),
  );
}

/** The batch for a call, counted from 0. */
export function batchFor(all: Batches, call: number): Int32Array<ArrayBuffer> {
  return all[call % all.length];
}

function lookups(rows: number, width: number, batch: number): Workload[] {
  const size = `${batch} of ${rows}×${width}`;
  const make = (forward: boolean, backward: boolean) => (): Lookup => {
    const [table, dy] = [matrix(rows, width), matrix(batch, width)];
    return { kind: "lookup", forward, backward, table, dy, batches: batches(batch, rows) };
  };
  return [
    { name: `lookup, ${size}`, make: make(true, false) },
    { name: `lookup's gradient, ${size}`, make: make(false, true) },
    { name: `lookup with gradient, ${size}`, target: 2, make: make(true, true) },
  ];
}

function product(n: number): Workload {
  return {
    name: `product, ${n}×${n}`,
    target: 1.2,
    make: () => ({ kind: "product", a: matrix(n, n), b: matrix(n, n) }),
  };
}

function training(
  optimiser: Training["optimiser"],
  table: number[],
  context: number,
  batch: number,
  widths: number[],
) {
  return (): Training => {
    const layers = widths.flatMap((width, i) => [
      matrix(widths[i - 1] ?? context * table[1], width),
      matrix(width),
    ]);
    const classes = widths[widths.length - 1];
    const [inputs, labels] = [batches(batch * context, table[0]), batches(batch, classes)];
    return { kind: "training", optimiser, params: [matrix(...table), ...layers], inputs, labels, classes };
  };
}

function transformer(batch: number, context: number, width: number): Training {
  const classes = 96;
  const layer = (from: number, to: number) => [matrix(from, to), matrix(to)];
  const norm = () => [matrix(width), matrix(width)];
  const block = () => [
    ...norm(),
    matrix(width, 3 * width),
    ...layer(width, width),
    ...norm(),
    ...layer(width, 4 * width),
    ...layer(4 * width, width),
  ];
  const params = [matrix(classes, width), matrix(context, width), ...norm(), ...block(), ...block()];
  const [inputs, labels] = [batches(batch * context, classes), batches(batch * context, classes)];
  return { kind: "training", optimiser: "adam", params, inputs, labels, classes, heads: 4 };
}

function systems(count: number, n: number): Workload {
  const make = (): Systems => {
    const a = matrix(count, n, n);
    // A large entry in each row, off the diagonal, keeps the matrices regular and makes a solver pivot.
    for (let row = 0; row < count * n; row++) a.data[row * n + ((row + 1) % n)] += 2;
    return { kind: "systems", a, b: matrix(count, n, 1) };
  };
  return { name: `${count} solves, ${n}×${n}`, target: 1.2, make };
}

/** The largest sizes would take a software adapter minutes a call, and are left out there. */
export function workloads(software: boolean): Workload[] {
  return [
    ...lookups(5000, 64, 512),
    ...(software ? [] : lookups(50_000, 128, 4096)),
    ...(software ? [256, 512] : [256, 1024, 2048]).map(product),
    { name: "embedding step, SGD", target: 2, make: training("sgd", [20_000, 64], 1, 1024, [10]) },
    { name: "embedding step, Adam", target: 2, make: training("adam", [20_000, 64], 1, 1024, [10]) },
    {
      name: "language model step, Adam",
      target: 1.2,
      make: training("adam", [2000, 32], 4, 256, [128, 2000]),
    },
    {
      name: "transformer step, Adam",
      target: 1.2,
      make: () => (software ? transformer(4, 16, 32) : transformer(16, 64, 128)),
    },
    systems(software ? 1000 : 100_000, 3),
    systems(software ? 1000 : 100_000, 6),
  ];
}
