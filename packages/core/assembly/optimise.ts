// Optimiser steps. src/kernels/plain/optimise.ts rounds at the same points, so that both give the same bits.
// These kernels write past the end of a length that is not whole vectors, which must then be in scratch.
import { pick, splat, Type } from "./vector/lanes";

/** A moment that has all but decayed counts as 0: arithmetic on subnormal numbers is many times slower. */
/* @inline */ function flush<T>(x: v128, least: v128): v128 {
  return v128.andnot(x, v128.lt<T>(v128.abs<T>(x), least));
}

/** 2^-100 and 2^-960, which leave room for the products that a first moment goes into. */
/* @inline */ function leastMean<T>(): v128 {
  return pick<T>(7.888609052210118e-31, 1.0261342003245941e-289);
}

function sgdOf<T>(
  param: usize,
  gradient: usize,
  velocity: usize,
  bytes: usize,
  rate: f64,
  momentum: f64,
  decay: f64,
): void {
  const rates = splat<T>(rate);
  const momenta = splat<T>(momentum);
  const decays = splat<T>(decay);
  for (let i: usize = 0; i < bytes; i += 16) {
    const p = v128.load(param + i);
    let g = v128.load(gradient + i);
    if (decay !== 0) g = v128.add<T>(g, v128.mul<T>(decays, p));
    if (velocity) {
      g = v128.add<T>(v128.mul<T>(momenta, flush<T>(v128.load(velocity + i), leastMean<T>())), g);
      v128.store(velocity + i, g);
    }
    v128.store(param + i, v128.sub<T>(p, v128.mul<T>(rates, g)));
  }
}

/** A `velocity` of 0 stands for none. */
export function sgd(
  type: Type,
  length: usize,
  param: usize,
  gradient: usize,
  velocity: usize,
  rate: f64,
  momentum: f64,
  decay: f64,
): void {
  if (type === Type.Float32) sgdOf<f32>(param, gradient, velocity, length * 4, rate, momentum, decay);
  else sgdOf<f64>(param, gradient, velocity, length * 8, rate, momentum, decay);
}

function adamOf<T>(
  param: usize,
  gradient: usize,
  mean: usize,
  variance: usize,
  bytes: usize,
  rate: f64,
  beta1: f64,
  beta2: f64,
  epsilon: f64,
  kept: f64,
): void {
  const rates = splat<T>(rate);
  const old1 = splat<T>(beta1);
  const new1 = splat<T>(1 - beta1);
  const old2 = splat<T>(beta2);
  const new2 = splat<T>(1 - beta2);
  const epsilons = splat<T>(epsilon);
  const keep = splat<T>(kept);
  const leastVariance = pick<T>(f32.MIN_NORMAL_VALUE * 2, f64.MIN_NORMAL_VALUE * 2);
  for (let i: usize = 0; i < bytes; i += 16) {
    const g = v128.load(gradient + i);
    const m = v128.add<T>(
      v128.mul<T>(old1, flush<T>(v128.load(mean + i), leastMean<T>())),
      v128.mul<T>(new1, g),
    );
    const v = v128.add<T>(
      v128.mul<T>(old2, flush<T>(v128.load(variance + i), leastVariance)),
      v128.mul<T>(v128.mul<T>(new2, g), g),
    );
    v128.store(mean + i, m);
    v128.store(variance + i, v);
    const move = v128.div<T>(v128.mul<T>(rates, m), v128.add<T>(v128.sqrt<T>(v), epsilons));
    v128.store(param + i, v128.sub<T>(v128.mul<T>(keep, v128.load(param + i)), move));
  }
}

/** `rate` and `epsilon` have the bias corrections folded in, and `kept` is what weight decay leaves. */
export function adam(
  type: Type,
  length: usize,
  param: usize,
  gradient: usize,
  mean: usize,
  variance: usize,
  rate: f64,
  beta1: f64,
  beta2: f64,
  epsilon: f64,
  kept: f64,
): void {
  if (type === Type.Float32)
    adamOf<f32>(param, gradient, mean, variance, length * 4, rate, beta1, beta2, epsilon, kept);
  else adamOf<f64>(param, gradient, mean, variance, length * 8, rate, beta1, beta2, epsilon, kept);
}
