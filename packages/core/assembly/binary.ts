// Binary verbs, selection, comparison of copies, and the repetition that broadcasting needs.
import { byteIndices, splat, Type } from "./vector/lanes";

/** In the order of `BINARY` in src/kernels/binary.ts. */
enum Op {
  Add,
  Sub,
  Mul,
  Div,
  Maximum,
  Minimum,
  TanhPullback,
  SigmoidPullback,
  ReluPullback,
  AddScaled,
  Equal,
  NotEqual,
  Less,
  LessEqual,
}

/* @inline */ function times<T>(a: v128, b: v128): v128 {
  if (sizeof<T>() === 1) return v128.and(a, b);
  else return v128.mul<T>(a, b);
}

/* @inline */ function apply<T>(op: Op, a: v128, b: v128, scale: v128): v128 {
  if (op === Op.Add) return v128.add<T>(a, b);
  if (op === Op.Sub) return v128.sub<T>(a, b);
  if (op === Op.Mul) return times<T>(a, b);
  if (op === Op.Maximum) return v128.max<T>(a, b);
  if (op === Op.Minimum) return v128.min<T>(a, b);
  if (isFloat<T>()) {
    const one = splat<T>(1);
    if (op === Op.Div) return v128.div<T>(a, b);
    if (op === Op.TanhPullback) return times<T>(a, times<T>(v128.sub<T>(one, b), v128.add<T>(one, b)));
    if (op === Op.SigmoidPullback) return times<T>(a, times<T>(b, v128.sub<T>(one, b)));
    if (op === Op.ReluPullback) return v128.and(a, v128.gt<T>(b, splat<T>(0)));
  }
  return v128.add<T>(a, times<T>(b, scale));
}

/* @inline */ function sweep<T>(op: Op, out: usize, a: usize, b: usize, bytes: usize, scale: v128): void {
  let i: usize = 0;
  do {
    v128.store(out + i, apply<T>(op, v128.load(a + i), v128.load(b + i), scale));
    i += 16;
  } while (i < bytes);
}

/** Writes a byte for each element. */
/* @inline */ function compare<T>(op: Op, out: usize, a: usize, b: usize, bytes: usize): void {
  const ifLess = i32x4.splat(op >= Op.Less ? -1 : 0);
  const ifEqual = i32x4.splat(op !== Op.Less ? -1 : 0);
  const inverted = i32x4.splat(op === Op.NotEqual ? -1 : 0);
  let i: usize = 0;
  do {
    const x = v128.load(a + i);
    const y = v128.load(b + i);
    const holds = v128.or(v128.and(v128.lt<T>(x, y), ifLess), v128.and(v128.eq<T>(x, y), ifEqual));
    const bits = v128.and(v128.xor(holds, inverted), i8x16.splat(1));
    if (sizeof<T>() === 1) v128.store(out, bits);
    else {
      const firstBytes = i32x4.splat(sizeof<T>() === 4 ? 0x0c080400 : 0x0800);
      v128.store32_lane(out, i8x16.swizzle(bits, firstBytes), 0);
    }
    out += 16 / sizeof<T>();
    i += 16;
  } while (i < bytes);
}

/** Each op gets a loop of its own, with no branch inside. */
function binaryOf<T>(op: Op, out: usize, a: usize, b: usize, length: usize, factor: T): void {
  const bytes = length * sizeof<T>();
  const end = out + (op >= Op.Equal ? length : bytes);
  const behind = v128.load(end);
  const scale = v128.splat<T>(factor);
  if (op >= Op.Equal) compare<T>(op, out, a, b, bytes);
  else if (op === Op.Mul) sweep<T>(Op.Mul, out, a, b, bytes, scale);
  else if (op === Op.Maximum) sweep<T>(Op.Maximum, out, a, b, bytes, scale);
  else if (op === Op.Minimum) sweep<T>(Op.Minimum, out, a, b, bytes, scale);
  else if (sizeof<T>() > 1) {
    if (op === Op.Add) sweep<T>(Op.Add, out, a, b, bytes, scale);
    else if (op === Op.Sub) sweep<T>(Op.Sub, out, a, b, bytes, scale);
    else if (op === Op.AddScaled) sweep<T>(Op.AddScaled, out, a, b, bytes, scale);
    else if (isFloat<T>()) {
      if (op === Op.Div) sweep<T>(Op.Div, out, a, b, bytes, scale);
      else if (op === Op.TanhPullback) sweep<T>(Op.TanhPullback, out, a, b, bytes, scale);
      else if (op === Op.SigmoidPullback) sweep<T>(Op.SigmoidPullback, out, a, b, bytes, scale);
      else sweep<T>(Op.ReluPullback, out, a, b, bytes, scale);
    }
  }
  v128.store(end, behind);
}

export function binary(type: Type, op: Op, out: usize, a: usize, b: usize, length: usize, scale: f64): void {
  if (type === Type.Float32) binaryOf<f32>(op, out, a, b, length, <f32>scale);
  else if (type === Type.Float64) binaryOf<f64>(op, out, a, b, length, scale);
  else if (type === Type.Int32) binaryOf<i32>(op, out, a, b, length, <i32>scale);
  else binaryOf<u8>(op, out, a, b, length, 0);
}

/** Takes elements of `size` bytes from `a` where their byte of `condition` is set, else from `b`. */
export function select(out: usize, condition: usize, a: usize, b: usize, length: usize, size: usize): void {
  const bytes = length * size;
  const behind = v128.load(out + bytes);
  const spread = i8x16.shr_u(byteIndices(), ctz(<i32>size));
  const step = 16 / size;
  let i: usize = 0;
  do {
    const fails = i8x16.eq(i8x16.swizzle(v128.load(condition), spread), i8x16.splat(0));
    v128.store(out + i, v128.bitselect(v128.load(b + i), v128.load(a + i), fails));
    condition += step;
    i += 16;
  } while (i < bytes);
  v128.store(out + bytes, behind);
}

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
