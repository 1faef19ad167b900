// Factorisations of any size, on a copy of each group in `work` that has one vector for each element.
import { constant, gather, isFiniteIn, lanes, rejectUnless, scatter, smallestSquare } from "./lanes";

/** row −= factor · source, from the byte offset `start` up to `end`. */
/* @inline */ function subtractRow<T>(
  row: usize,
  source: usize,
  factor: v128,
  start: usize,
  end: usize,
): void {
  for (let at = start; at < end; at += 16) {
    v128.store(row + at, v128.sub<T>(v128.load(row + at), v128.mul<T>(factor, v128.load(source + at))));
  }
}

/* @inline */ function swapRows(first: usize, second: usize, where: v128, start: usize, end: usize): void {
  for (let at = start; at < end; at += 16) {
    const x = v128.load(first + at);
    const y = v128.load(second + at);
    const difference = v128.and(v128.xor(x, y), where);
    v128.store(first + at, v128.xor(x, difference));
    v128.store(second + at, v128.xor(y, difference));
  }
}

/** Lays out [a | b], or [a | I] where `b` is 0, over a last row with the sum of squares of each column of `a`. */
/* @inline */ function augment<T>(work: usize, a: usize, b: usize, n: i32, columns: i32): void {
  const width = 16 * (n + columns);
  for (let j = 0; j < n + columns; j++) {
    let squares = smallestSquare<T>();
    for (let i = 0; i < n; i++) {
      let value = v128.splat<T>(<T>(i === j - n));
      if (j < n) value = gather<T>(a, i * n + j, n * n);
      else if (b) value = gather<T>(b, i * columns + j - n, n * columns);
      v128.store(work + i * width + 16 * j, value);
      squares = v128.add<T>(squares, v128.mul<T>(value, value));
    }
    v128.store(work + n * width + 16 * j, squares);
  }
}

/* @inline */ function substituteBack<T>(out: usize, work: usize, n: i32, columns: i32): void {
  const width = 16 * (n + columns);
  for (let i = n - 1; i >= 0; i--) {
    const row = work + i * width;
    for (let j = 0; j < columns; j++) {
      const column = work + 16 * (n + j);
      let x = v128.load(column + i * width);
      for (let k = n - 1; k > i; k--) {
        x = v128.sub<T>(x, v128.mul<T>(v128.load(row + 16 * k), v128.load(column + k * width)));
      }
      x = v128.mul<T>(x, v128.load(row + 16 * i));
      v128.store(column + i * width, x);
      scatter<T>(out, i * columns + j, n * columns, x);
    }
  }
}

/**
 * Solves n×n systems with partial pivoting. Where `b` is 0 it inverts, and with no columns it gives determinants.
 * It rejects an item by the test of `growthOf` in core's src/linalg/dense/singular.ts.
 */
export function eliminate<T>(
  out: usize,
  a: usize,
  b: usize,
  work: usize,
  count: i32,
  n: i32,
  columns: i32,
): void {
  const width = <usize>(16 * (n + columns));
  const end = work + width * n;
  for (let item = 0; item < count; item += lanes<T>()) {
    augment<T>(
      work,
      a + item * n * n * sizeof<T>(),
      b ? b + item * n * columns * sizeof<T>() : 0,
      n,
      columns,
    );
    let growth = constant<T>(1, 1);
    let det = growth;
    let smallestDet = growth;
    for (let top = work, at: usize = 0; top < end; top += width, at += 16) {
      for (let row = top + width; row < end; row += width) {
        const larger = v128.gt<T>(v128.abs<T>(v128.load(row + at)), v128.abs<T>(v128.load(top + at)));
        if (!v128.any_true(larger)) continue;
        swapRows(top, row, larger, at, width);
        det = v128.bitselect(v128.neg<T>(det), det, larger);
      }
      const pivot = v128.load(top + at);
      const scale = v128.div<T>(constant<T>(1, 1), pivot);
      v128.store(top + at, scale);
      growth = v128.mul<T>(growth, v128.mul<T>(v128.mul<T>(v128.load(end + at), scale), scale));
      det = v128.mul<T>(det, pivot);
      smallestDet = v128.pmin<T>(smallestDet, v128.abs<T>(det));
      for (let row = top + width; row < end; row += width) {
        subtractRow<T>(row, top, v128.mul<T>(v128.load(row + at), scale), at + 16, width);
      }
    }
    let trusted = v128.lt<T>(growth, constant<T>(1e8, 1e24));
    if (columns) substituteBack<T>(out + item * n * columns * sizeof<T>(), work, n, columns);
    else {
      v128.store(out + item * sizeof<T>(), det);
      trusted = v128.and(trusted, v128.and(isFiniteIn<T>(det), v128.gt<T>(smallestDet, smallestSquare<T>())));
    }
    if (!v128.all_true<i32>(trusted)) rejectUnless<T>(trusted, item);
  }
}

/** Lower Cholesky factors. It rejects an item whose pivots are tiny, or have together lost most of their digits. */
export function choleskies<T>(out: usize, a: usize, work: usize, count: i32, n: i32): void {
  for (let item = 0; item < count; item += lanes<T>(), a += 16 * n * n, out += 16 * n * n) {
    let trusted = i32x4.splat(-1);
    let kept = constant<T>(1, 1);
    for (let j = 0; j < n; j++) {
      const top = work + 16 * j * n;
      let root = v128.splat<T>(0);
      for (let i = 0; i < j; i++) scatter<T>(out, i * n + j, n * n, root);
      for (let i = j, row = top; i < n; i++, row += 16 * n) {
        const entry = gather<T>(a, i * n + j, n * n);
        let rest = entry;
        for (let at = 0; at < 16 * j; at += 16) {
          rest = v128.sub<T>(rest, v128.mul<T>(v128.load(row + at), v128.load(top + at)));
        }
        if (i === j) {
          trusted = v128.and(trusted, v128.gt<T>(rest, smallestSquare<T>()));
          kept = v128.mul<T>(kept, v128.div<T>(rest, entry));
          root = v128.sqrt<T>(rest);
        }
        const value = i === j ? root : v128.div<T>(rest, root);
        v128.store(row + 16 * j, value);
        scatter<T>(out, i * n + j, n * n, value);
      }
    }
    trusted = v128.and(trusted, v128.gt<T>(kept, constant<T>(1e-4, 1e-12)));
    if (!v128.all_true<i32>(trusted)) rejectUnless<T>(trusted, item);
  }
}
