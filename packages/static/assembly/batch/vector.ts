import { gather, isFiniteIn, lanes, rejectUnless, scatter, smallestSquare } from "./lanes";

/** Writes each of `count` numbers `size` times over, and gives `out`. */
export function spread<T>(out: usize, numbers: usize, count: i32, size: i32): usize {
  const itemBytes = <usize>size * sizeof<T>();
  for (let item = 0, to = out; item < count; item++, numbers += sizeof<T>(), to += itemBytes) {
    for (let at: usize = 0; at < itemBytes; at += 16) v128.store(to + at, v128.load_splat<T>(numbers));
  }
  return out;
}

/** `operator` is 0 to add, 1 to subtract, 2 to multiply and 3 to divide. */
export function elementwise<T>(out: usize, a: usize, b: usize, length: i32, operator: i32): void {
  for (let at: usize = 0, end = <usize>length * sizeof<T>(); at < end; at += 16) {
    const x = v128.load(a + at);
    const y = v128.load(b + at);
    if (operator === 0) v128.store(out + at, v128.add<T>(x, y));
    else if (operator === 1) v128.store(out + at, v128.sub<T>(x, y));
    else if (operator === 2) v128.store(out + at, v128.mul<T>(x, y));
    else v128.store(out + at, v128.div<T>(x, y));
  }
}

/* @inline */ function dotOfGroup<T>(a: usize, b: usize, size: i32): v128 {
  let total = v128.splat<T>(0);
  for (let p = 0; p < size; p++) {
    total = v128.add<T>(total, v128.mul<T>(gather<T>(a, p, size), gather<T>(b, p, size)));
  }
  return total;
}

export function dots<T>(out: usize, a: usize, b: usize, count: i32, size: i32): void {
  for (let item = 0; item < count; item += lanes<T>(), a += 16 * size, b += 16 * size, out += 16) {
    v128.store(out, dotOfGroup<T>(a, b, size));
  }
}

/** The norm of each item, or with `normalizes` the item over its norm. */
export function norms<T>(out: usize, a: usize, count: i32, size: i32, normalizes: bool): void {
  for (let item = 0; item < count; item += lanes<T>(), a += 16 * size) {
    const squares = dotOfGroup<T>(a, a, size);
    const trusted = v128.and(v128.gt<T>(squares, smallestSquare<T>()), isFiniteIn<T>(squares));
    if (!v128.all_true<i32>(trusted)) rejectUnless<T>(trusted, item);
    const norm = v128.sqrt<T>(squares);
    if (normalizes) {
      for (let p = 0; p < size; p++) scatter<T>(out, p, size, v128.div<T>(gather<T>(a, p, size), norm));
    } else v128.store(out, norm);
    out += normalizes ? 16 * size : 16;
  }
}

/* @inline */ function wedge<T>(a: usize, b: usize, i: i32, j: i32): v128 {
  const forward = v128.mul<T>(gather<T>(a, i, 3), gather<T>(b, j, 3));
  return v128.sub<T>(forward, v128.mul<T>(gather<T>(a, j, 3), gather<T>(b, i, 3)));
}

export function crosses<T>(out: usize, a: usize, b: usize, count: i32): void {
  for (let item = 0; item < count; item += lanes<T>(), a += 48, b += 48, out += 48) {
    const x = wedge<T>(a, b, 1, 2);
    const y = wedge<T>(a, b, 2, 0);
    const z = wedge<T>(a, b, 0, 1);
    scatter<T>(out, 0, 3, x);
    scatter<T>(out, 1, 3, y);
    scatter<T>(out, 2, 3, z);
  }
}
