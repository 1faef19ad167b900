// Copying evenly spaced runs, whatever their type.

/**
 * From each of `outer` places `span` bytes apart, copies `count` runs of `bytes` that lie `step` bytes apart. `out` is
 * scratch, and is overrun.
 */
export function copyRuns(
  out: usize,
  x: usize,
  outer: usize,
  span: usize,
  count: usize,
  step: isize,
  bytes: usize,
): void {
  const total = count * bytes;
  if (bytes > 16) {
    for (; outer; outer--, x += span) {
      for (let from = x, end = out + total; out < end; out += bytes, from += step)
        for (let i: usize = 0; i < bytes; i += 16) v128.store(out + i, v128.load(from + i));
    }
    return;
  }
  for (; outer; outer--, x += span) {
    const end = out + total;
    let from = x;
    for (; out + 3 * bytes < end; out += 4 * bytes, from += 4 * step) {
      v128.store(out, v128.load(from));
      v128.store(out + bytes, v128.load(from + step));
      v128.store(out + 2 * bytes, v128.load(from + 2 * step));
      v128.store(out + 3 * bytes, v128.load(from + 3 * step));
    }
    for (; out < end; out += bytes, from += step) v128.store(out, v128.load(from));
  }
}
