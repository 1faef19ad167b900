// Optimiser steps. src/kernels/plain/optimise.ts rounds at the same points, so that both give the same bits.
// These kernels write past the end of a length that is not whole vectors, which must then be in scratch.
import { Type } from "./vector/lanes";

/** A moment that has all but decayed counts as 0: arithmetic on subnormal numbers is many times slower. */
/* @inline */ function flush<T>(x: v128, least: v128): v128 {
  return v128.andnot(x, v128.lt<T>(v128.abs<T>(x), least));
}

/* @inline */ function setting<T>(settings: usize, index: usize): v128 {
  return v128.load_splat<T>(settings + index * sizeof<T>());
}

function sgdOf<T>(param: usize, gradient: usize, velocity: usize, bytes: usize, settings: usize): void {
  const rate = setting<T>(settings, 0);
  const momentum = setting<T>(settings, 1);
  const decay = setting<T>(settings, 2);
  const leastMean = setting<T>(settings, 3);
  const decays = v128.any_true(decay);
  for (let i: usize = 0; i < bytes; i += 16) {
    const p = v128.load(param + i);
    let g = v128.load(gradient + i);
    if (decays) g = v128.add<T>(g, v128.mul<T>(decay, p));
    if (velocity) {
      g = v128.add<T>(v128.mul<T>(momentum, flush<T>(v128.load(velocity + i), leastMean)), g);
      v128.store(velocity + i, g);
    }
    v128.store(param + i, v128.sub<T>(p, v128.mul<T>(rate, g)));
  }
}

/** `settings` holds `SgdFactors`. A `velocity` of 0 stands for none. */
export function sgd(
  type: Type,
  length: usize,
  settings: usize,
  gradient: usize,
  param: usize,
  velocity: usize,
): void {
  if (type === Type.Float32) sgdOf<f32>(param, gradient, velocity, length * 4, settings);
  else sgdOf<f64>(param, gradient, velocity, length * 8, settings);
}

function adamOf<T>(
  param: usize,
  gradient: usize,
  mean: usize,
  variance: usize,
  bytes: usize,
  settings: usize,
): void {
  const rate = setting<T>(settings, 0);
  const old1 = setting<T>(settings, 1);
  const new1 = setting<T>(settings, 2);
  const old2 = setting<T>(settings, 3);
  const new2 = setting<T>(settings, 4);
  const epsilon = setting<T>(settings, 5);
  const kept = setting<T>(settings, 6);
  const leastMean = setting<T>(settings, 7);
  const leastVariance = setting<T>(settings, 8);
  const movesAtRest = setting<T>(settings, 9);
  for (let i: usize = 0; i < bytes; i += 16) {
    const g = v128.load(gradient + i);
    let m = v128.load(mean + i);
    let v = v128.load(variance + i);
    // Most of a table has no gradient in any one step, and some of it has never had one.
    const pushed = v128.any_true(g);
    if (!pushed && !v128.any_true(v128.or(v128.or(m, v), movesAtRest))) continue;
    m = v128.mul<T>(old1, flush<T>(m, leastMean));
    v = v128.mul<T>(old2, v128.andnot(v, v128.lt<T>(v, leastVariance)));
    if (pushed) {
      m = v128.add<T>(m, v128.mul<T>(new1, g));
      v = v128.add<T>(v, v128.mul<T>(v128.mul<T>(new2, g), g));
    }
    v128.store(mean + i, m);
    v128.store(variance + i, v);
    const move = v128.div<T>(v128.mul<T>(rate, m), v128.add<T>(v128.sqrt<T>(v), epsilon));
    v128.store(param + i, v128.sub<T>(v128.mul<T>(kept, v128.load(param + i)), move));
  }
}

/** `settings` holds `AdamFactors`. */
export function adam(
  type: Type,
  length: usize,
  settings: usize,
  gradient: usize,
  param: usize,
  mean: usize,
  variance: usize,
): void {
  if (type === Type.Float32) adamOf<f32>(param, gradient, mean, variance, length * 4, settings);
  else adamOf<f64>(param, gradient, mean, variance, length * 8, settings);
}
