// Elementary functions of float lanes, each within a few units in the last place.
import { pick, splat } from "./lanes";

/** `a·b + c` */
/* @inline */ function mulAdd<T>(a: v128, b: v128, c: v128): v128 {
  return v128.add<T>(v128.mul<T>(a, b), c);
}

/** One step of Horner's rule. */
/* @inline */ function then<T>(sum: v128, x: v128, coefficient: f64): v128 {
  return mulAdd<T>(sum, x, splat<T>(coefficient));
}

/** Adding this to a small number rounds it to an integer, which the low bits hold with the exponent's bias. */
/* @inline */ function shifter<T>(): v128 {
  return pick<T>(12582912.0 + 127, 6755399441055744.0 + 1023);
}

/** `2^n` from `n + shifter`, for a normal result. */
/* @inline */ function powerOfTwo<T>(shifted: v128): v128 {
  return sizeof<T>() === 4 ? i32x4.shl(shifted, 23) : i64x2.shl(shifted, 52);
}

// ln 2 in two parts. The first is short, so that its product with an exponent is exact.
/* @inline */ function ln2High<T>(): v128 {
  return pick<T>(0.693359375, 0.6931471803691238);
}
/* @inline */ function ln2Low<T>(): v128 {
  return pick<T>(-2.1219444e-4, 1.9082149292705877e-10);
}

/** `n + shifter`, for the integer `n` nearest to `x / ln 2`. */
/* @inline */ function octave<T>(x: v128): v128 {
  return mulAdd<T>(x, splat<T>(Math.LOG2E), shifter<T>());
}

/** `exp(x − n·ln 2) − 1`, from the Taylor series economised on ±½·ln 2 by Chebyshev polynomials. */
/* @inline */ function expm1Reduced<T>(x: v128, shifted: v128): v128 {
  const n = v128.sub<T>(shifted, shifter<T>());
  const r = v128.sub<T>(v128.sub<T>(x, v128.mul<T>(n, ln2High<T>())), v128.mul<T>(n, ln2Low<T>()));
  const square = v128.mul<T>(r, r);
  // Odd and even terms are separate chains, which halves the latency.
  let even = pick<T>(0.00139337332, 2.76202026313159e-7);
  let odd = pick<T>(0.00836323538, 2.510531342307852e-8);
  if (sizeof<T>() === 8) {
    even = then<T>(then<T>(even, square, 2.4801521055364205e-5), square, 0.0013888888917368966);
    odd = then<T>(then<T>(odd, square, 2.7557255168123067e-6), square, 1.9841269875003976e-4);
    odd = then<T>(odd, square, 0.008333333333326082);
  }
  even = then<T>(mulAdd<T>(even, square, pick<T>(0.0416664642, 0.04166666666662381)), square, 0.5);
  odd = mulAdd<T>(odd, square, pick<T>(0.166665766, 0.1666666666666667));
  return mulAdd<T>(mulAdd<T>(odd, r, even), square, r);
}

/**
 * `exp(x)` for the `x − max` of a softmax. It is 0 where `2^n` would be subnormal. In float32 it is a minimax
 * polynomial in base 2, whose change of base rounds no more than that subtraction has.
 */
/* @inline */ export function expOfNegative<T>(x: v128): v128 {
  if (sizeof<T>() === 8) {
    const clamped = f64x2.pmax(x, f64x2.splat(-709));
    const shifted = octave<f64>(clamped);
    return mulAdd<f64>(
      expm1Reduced<f64>(clamped, shifted),
      powerOfTwo<f64>(shifted),
      powerOfTwo<f64>(shifted),
    );
  }
  const power = f32x4.pmax(f32x4.mul(x, splat<f32>(Math.LOG2E)), splat<f32>(-127));
  const shifted = f32x4.add(power, shifter<f32>());
  const r = f32x4.sub(power, f32x4.sub(shifted, shifter<f32>()));
  const square = f32x4.mul(r, r);
  const low = then<f32>(r, splat<f32>(0.693146978), 1);
  const middle = then<f32>(r, splat<f32>(0.0555073376), 0.24022242);
  const high = then<f32>(r, splat<f32>(0.00132647426), 0.00967151802);
  return f32x4.mul(mulAdd<f32>(mulAdd<f32>(high, square, middle), square, low), powerOfTwo<f32>(shifted));
}
