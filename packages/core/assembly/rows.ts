// Rows of a table, by index. A row has at least 16 bytes, and an index below 0 stands for no row.
import { splat, Type } from "./vector/lanes";

/* @inline */ function copyLine(to: usize, from: usize): void {
  const a = v128.load(from);
  const b = v128.load(from, 16);
  const c = v128.load(from, 32);
  const d = v128.load(from, 48);
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

/** Copies the table's rows at `indices` to `block`, or with `back`, the other way. */
export function moveRows(
  block: usize,
  table: usize,
  indices: usize,
  count: usize,
  bytes: usize,
  back: bool,
): void {
  for (; count; count--, indices += 4, block += bytes) {
    const index = load<i32>(indices);
    if (index < 0) {
      memory.fill(block, 0, bytes);
      continue;
    }
    const row = table + <usize>index * bytes;
    const to = back ? row : block;
    const from = back ? block : row;
    let i: usize = 0;
    for (; i + 64 <= bytes; i += 64) copyLine(to + i, from + i);
    for (; i < bytes; i += 16) {
      // The last vector steps back to stay inside the row.
      const at = min(i, bytes - 16);
      v128.store(to + at, v128.load(from + at));
    }
  }
}

function scatterAddOf<T>(
  table: usize,
  x: usize,
  indices: usize,
  count: usize,
  bytes: usize,
  factor: f64,
): void {
  const scale = splat<T>(factor);
  const last = bytes - 16;
  for (; count; count--, indices += 4, x += bytes) {
    const index = load<i32>(indices);
    if (index < 0) continue;
    const row = table + <usize>index * bytes;
    // The last vector may overlap the one before, so it is worked out before any is written.
    const tail = v128.add<T>(v128.load(row + last), v128.mul<T>(v128.load(x + last), scale));
    for (let i: usize = 0; i < last; i += 16) {
      v128.store(row + i, v128.add<T>(v128.load(row + i), v128.mul<T>(v128.load(x + i), scale)));
    }
    v128.store(row + last, tail);
  }
}

export function scatterAdd(
  type: Type,
  table: usize,
  x: usize,
  indices: usize,
  count: usize,
  bytes: usize,
  scale: f64,
): void {
  if (type === Type.Float32) scatterAddOf<f32>(table, x, indices, count, bytes, scale);
  else scatterAddOf<f64>(table, x, indices, count, bytes, scale);
}
