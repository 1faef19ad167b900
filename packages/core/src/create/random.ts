import {
  checkShape,
  type Dense,
  type FloatDType,
  fail,
  isFloat,
  type Shape,
  type Storage,
  type StorageOf,
  strict,
} from "../protocol";
import { checkInteger } from "../verbs/arguments";
import { checkSeed, type Draw, draw, type Generator, type SeedOptions } from "./seed";

export interface RandomOptions<D extends FloatDType = FloatDType> extends SeedOptions {
  /** `float64` by default. */
  readonly dtype?: D;
}

/** The type of `rand` and `randn`. */
export type RandomFloats = <D extends FloatDType = "float64">(
  shape: Shape,
  options?: RandomOptions<D>,
) => Dense<StorageOf[D]>;

function floats(verb: string, fill: Draw["fill"]): RandomFloats {
  return strict(
    `${verb}(shape, { seed, dtype })`,
    (shape: Shape, { seed, dtype = "float64" }: RandomOptions = {}) => {
      if (!isFloat(dtype)) fail("dtype", verb, `dtype is ${dtype}; use float32 or float64`);
      return draw<never>(checkSeed(verb, seed), { verb, shape: checkShape(verb, shape), dtype, fill });
    },
  );
}

/** Each dtype gets as many bits as it holds, so that rounding cannot give 1. */
function fillUniform(data: Storage, bits: Generator): void {
  if (data.BYTES_PER_ELEMENT === 4)
    for (let i = 0; i < data.length; i++) data[i] = (bits.next() >>> 8) / 2 ** 24;
  else
    for (let i = 0; i < data.length; i++) data[i] = ((bits.next() >>> 11) + bits.next() / 2 ** 32) / 2 ** 21;
}

/** Marsaglia's polar method: a point in the unit disc gives two values. */
function fillNormal(data: Storage, bits: Generator): void {
  for (let i = 0; i < data.length; ) {
    const x = (bits.next() + 0.5) / 2 ** 31 - 1;
    const y = (bits.next() + 0.5) / 2 ** 31 - 1;
    const square = x * x + y * y;
    if (square >= 1) continue;
    const scale = Math.sqrt((-2 * Math.log(square)) / square);
    data[i++] = x * scale;
    if (i < data.length) data[i++] = y * scale;
  }
}

/**
 * Uniform numbers from 0 up to, but never, 1. Not for cryptography.
 * @example
 * equals(rand([2, 3], { seed: [7, 1] }), rand([2, 3], { seed: [7, 1] })); // => true
 */
export const rand: RandomFloats = /* @__PURE__ */ floats("rand", fillUniform);

/**
 * Normal numbers with mean 0 and variance 1.
 * @example
 * Math.abs(mean(randn([10_000], { seed: 7 }))) < 0.05; // => true
 */
export const randn: RandomFloats = /* @__PURE__ */ floats("randn", fillNormal);

/**
 * Whole numbers from `low` up to, but never, `high`, all equally likely, as `int32`.
 * @example
 * max(randint(1, 7, [1000], { seed: 7 })); // => 6
 */
export const randint = /* @__PURE__ */ strict(
  "randint(low, high, shape, { seed })",
  (low: number, high: number, shape: Shape, { seed }: SeedOptions = {}): Dense<Int32Array> => {
    const verb = "randint";
    if (
      !(Number.isInteger(low) && Number.isInteger(high) && low >= -(2 ** 31) && low < high && high <= 2 ** 31)
    ) {
      fail(
        "bounds",
        verb,
        `the range is ${String(low)} to ${String(high)}; use whole numbers that fit int32, with low below high`,
      );
    }
    const fill: Draw["fill"] = (data, bits) => {
      for (let i = 0; i < data.length; i++) data[i] = low + bits.below(high - low);
    };
    return draw(checkSeed(verb, seed), { verb, shape: checkShape(verb, shape), dtype: "int32", fill });
  },
);

/** The shuffle of Fisher and Yates, which puts each number in as it goes. */
function fillShuffled(data: Storage, bits: Generator): void {
  for (let i = 0; i < data.length; i++) {
    const place = bits.below(i + 1);
    data[i] = data[place];
    data[place] = i;
  }
}

/**
 * The numbers from 0 up to `n` in a random order, as `int32`. With `take`, it shuffles rows.
 * @example
 * sum(take(dense([10, 20, 30]), permutation(3, { seed: 7 }))); // => 60
 */
export const permutation = /* @__PURE__ */ strict(
  "permutation(n, { seed })",
  (n: number, { seed }: SeedOptions = {}): Dense<Int32Array> => {
    const verb = "permutation";
    return draw(checkSeed(verb, seed), {
      verb,
      shape: [checkInteger(verb, "n", n, 0)],
      dtype: "int32",
      fill: fillShuffled,
    });
  },
);
