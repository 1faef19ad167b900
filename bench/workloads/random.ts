import type { Tensor } from "./tensor";

export interface Random {
  /** Uniform from 0 to 1. */
  next(): number;
  /** Uniform within `bound` of `centre`. */
  near(centre: number, bound: number): number;
  /** Uniform between `-bound` and `bound`. */
  floats(length: number, bound?: number): Float32Array<ArrayBuffer>;
  /** Uniform from 0 to `limit - 1`. */
  integers(length: number, limit: number): Int32Array<ArrayBuffer>;
  /** Indices below `limit` that follow Zipf's law, as words do, with the common ones scattered among the rest. */
  words(length: number, limit: number): Int32Array<ArrayBuffer>;
  float32(shape: number[], bound?: number, centre?: number): Tensor<Float32Array<ArrayBuffer>>;
  float64(shape: number[], bound?: number, centre?: number): Tensor<Float64Array<ArrayBuffer>>;
}

const LARGE_PRIME = 15_485_863;

/** A stream that always starts alike: Marsaglia's 32-bit xorshift. */
export function random(): Random {
  let state = 0x2545f491;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const near = (centre: number, bound: number) => centre + bound * (2 * next() - 1);
  function filled<Data extends Float32Array | Float64Array>(data: Data, bound = 1, centre = 0): Data {
    for (let i = 0; i < data.length; i++) data[i] = near(centre, bound);
    return data;
  }
  const sizeOf = (shape: number[]) => shape.reduce((size, length) => size * length, 1);
  return {
    next,
    near,
    floats: (length, bound) => filled(new Float32Array(length), bound),
    integers: (length, limit) => new Int32Array(length).map(() => limit * next()),
    words: (length, limit) =>
      new Int32Array(length).map(() => (Math.floor(limit ** next()) * LARGE_PRIME) % limit),
    float32: (shape, ...range) => ({ shape, data: filled(new Float32Array(sizeOf(shape)), ...range) }),
    float64: (shape, ...range) => ({ shape, data: filled(new Float64Array(sizeOf(shape)), ...range) }),
  };
}

/** A random symmetric matrix, with `shift` added along its diagonal. */
export function symmetricMatrix({ float64 }: Random, n: number, shift: number) {
  const { shape, data } = float64([n, n]);
  const mirrored = (at: number) => Math.min(at, (at % n) * n + Math.floor(at / n));
  return { shape, data: data.map((_, at) => data[mirrored(at)] + (at % (n + 1) === 0 ? shift : 0)) };
}
