// Copying and comparing bytes.
import { byteIndices } from "./vector/lanes";

/** Writes each of `count` chunks of `bytes` several `times` over. `out` is scratch, and is overrun. */
export function repeat(out: usize, x: usize, count: usize, bytes: usize, times: usize): void {
  const run = bytes * times;
  // A chunk that divides a vector is spread across one.
  if (16 % bytes === 0) {
    const spread = v128.and(byteIndices(), i8x16.splat(<i8>(bytes - 1)));
    do {
      const chunks = i8x16.swizzle(v128.load(x), spread);
      v128.store(out, chunks);
      for (let i: usize = 16; i < run; i += 16) v128.store(out + i, chunks);
      x += bytes;
      out += run;
    } while (--count);
  }
  for (; count; count--, x += bytes) {
    for (const end = out + run; out < end; out += bytes) {
      for (let i: usize = 0; i < bytes; i += 16) v128.store(out + i, v128.load(x + i));
    }
  }
}

/** Whether two runs of `bytes` are the same. */
export function sameBytes(a: usize, b: usize, bytes: usize): bool {
  let difference = i8x16.splat(0);
  let i: usize = 0;
  for (; i + 16 <= bytes; i += 16)
    difference = v128.or(difference, v128.xor(v128.load(a + i), v128.load(b + i)));
  for (; i < bytes; i++) if (load<u8>(a + i) !== load<u8>(b + i)) return false;
  return !v128.any_true(difference);
}
