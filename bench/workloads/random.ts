export interface Random {
  /** Uniform between `-bound` and `bound`. */
  floats(length: number, bound?: number): Float32Array<ArrayBuffer>;
  /** Uniform from 0 to `limit - 1`. */
  integers(length: number, limit: number): Int32Array<ArrayBuffer>;
}

/** A stream that always starts alike: Marsaglia's 32-bit xorshift. */
export function random(): Random {
  let state = 0x2545f491;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  return {
    floats: (length, bound = 1) => new Float32Array(length).map(() => bound * (2 * next() - 1)),
    integers: (length, limit) => new Int32Array(length).map(() => limit * next()),
  };
}
