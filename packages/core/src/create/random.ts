import {
  checkOptions,
  checkShape,
  type Dense,
  type FloatDType,
  fail,
  isFloat,
  makeDense,
  newStorage,
  type Shape,
  sizeOf,
} from "../protocol";

export interface RandomOptions {
  /** Any finite number; the same seed gives the same array. Without one, each call differs. */
  readonly seed?: number;
  readonly dtype?: FloatDType;
}

/** Chris Doty-Humphrey's small fast counting generator, as unsigned 32-bit integers. */
class Sfc32 {
  readonly state = new Int32Array(4);

  constructor(seed: number) {
    // All 64 bits of the seed count, so 0.5 and 2^40 are seeds of their own.
    this.state.set(new Int32Array(Float64Array.of(seed + 0).buffer), 1);
    for (let i = 0; i < 20; i++) this.next();
  }

  next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const value = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + value;
    return value >>> 0;
  }
}

function prepare(verb: string, wanted: Shape, options: RandomOptions): [Dense, Sfc32] {
  const { seed = Math.random(), dtype = "float64" } = checkOptions(verb, options);
  if (!Number.isFinite(seed)) fail("dtype", verb, `the seed is ${String(seed)}; use a finite number`);
  if (!isFloat(dtype)) fail("dtype", verb, `dtype is ${dtype}; use float32 or float64`);
  const shape = checkShape(verb, wanted);
  return [makeDense(dtype, shape, newStorage(verb, dtype, sizeOf(shape))), new Sfc32(seed)];
}

/**
 * Uniform numbers from 0 up to, but never, 1. Not for cryptography.
 * @example
 * equals(rand([2, 3], { seed: 7 }), rand([2, 3], { seed: 7 })); // => true
 */
export function rand(shape: Shape, options: RandomOptions = {}): Dense {
  const [result, bits] = prepare("rand", shape, options);
  const { data } = result;
  // Each dtype gets as many bits as it holds, so that rounding cannot give 1.
  if (result.dtype === "float32")
    for (let i = 0; i < data.length; i++) data[i] = (bits.next() >>> 8) / 2 ** 24;
  else
    for (let i = 0; i < data.length; i++) data[i] = ((bits.next() >>> 11) + bits.next() / 2 ** 32) / 2 ** 21;
  return result;
}

/**
 * Normal numbers with mean 0 and variance 1.
 * @example
 * Math.abs(mean(randn([10_000], { seed: 7 }))) < 0.05; // => true
 */
export function randn(shape: Shape, options: RandomOptions = {}): Dense {
  const [result, bits] = prepare("randn", shape, options);
  const { data } = result;
  // Marsaglia's polar method: a point in the unit disc gives two values.
  for (let i = 0; i < data.length; ) {
    const x = (bits.next() + 0.5) / 2 ** 31 - 1;
    const y = (bits.next() + 0.5) / 2 ** 31 - 1;
    const square = x * x + y * y;
    if (square >= 1) continue;
    const scale = Math.sqrt((-2 * Math.log(square)) / square);
    data[i++] = x * scale;
    if (i < data.length) data[i++] = y * scale;
  }
  return result;
}
