// The kernels for batches. Items lie one after another, row-major, and no two regions overlap.
// Each region has room for a whole last group of items, and for one vector more.

import { Kernel } from "../src/batch/kernel";
import { choleskies, eliminate } from "./batch/elimination";
import { listRejectedAt } from "./batch/lanes";
import { products, traces, transposes } from "./batch/product";
import { det2, det3, det4, inverse2, inverse3, inverse4, solve2, solve3, solve4 } from "./batch/unrolled.gen";
import { crosses, dots, elementwise, norms, spread } from "./batch/vector";

function runAs<T>(
  kernel: Kernel,
  out: usize,
  a: usize,
  b: usize,
  work: usize,
  count: i32,
  m: i32,
  k: i32,
  n: i32,
): void {
  switch (kernel) {
    case Kernel.Product:
      products<T>(out, a, b, count, m, k, n);
      break;
    case Kernel.SharedProduct:
      products<T>(out, a, b, 1, m * count, k, n);
      break;
    case Kernel.Transpose:
      transposes<T>(out, a, count, m, k);
      break;
    case Kernel.Trace:
      traces<T>(out, a, count, m, k);
      break;
    case Kernel.Dot:
      dots<T>(out, a, b, count, m);
      break;
    case Kernel.Norm:
    case Kernel.Normalize:
      norms<T>(out, a, count, m, kernel === Kernel.Normalize);
      break;
    case Kernel.Cross:
      crosses<T>(out, a, b, count);
      break;
    case Kernel.Cholesky:
      choleskies<T>(out, a, work, count, m);
      break;
    case Kernel.Det:
      if (m === 2) det2<T>(out, a, b, count);
      else if (m === 3) det3<T>(out, a, b, count);
      else if (m === 4) det4<T>(out, a, b, count);
      else eliminate<T>(out, a, 0, work, count, m, 0);
      break;
    case Kernel.Inverse:
      if (m === 2) inverse2<T>(out, a, b, count);
      else if (m === 3) inverse3<T>(out, a, b, count);
      else if (m === 4) inverse4<T>(out, a, b, count);
      else eliminate<T>(out, a, 0, work, count, m, m);
      break;
    case Kernel.Solve:
      if (m === 2 && n === 1) solve2<T>(out, a, b, count);
      else if (m === 3 && n === 1) solve3<T>(out, a, b, count);
      else if (m === 4 && n === 1) solve4<T>(out, a, b, count);
      else eliminate<T>(out, a, b, work, count, m, n);
      break;
    default:
      if (k) a = spread<T>(work, a, count, m);
      if (n) b = spread<T>(work, b, count, m);
      elementwise<T>(out, a, b, count * m, kernel - Kernel.Add);
  }
}

/** Runs a kernel on `count` items of float32, or with `wide` of float64. It lists and counts the items that it rejects. */
export function run(
  kernel: Kernel,
  wide: bool,
  out: usize,
  a: usize,
  b: usize,
  work: usize,
  count: i32,
  m: i32,
  k: i32,
  n: i32,
  rejected: usize,
): i32 {
  listRejectedAt(rejected);
  if (wide) runAs<f64>(kernel, out, a, b, work, count, m, k, n);
  else runAs<f32>(kernel, out, a, b, work, count, m, k, n);
  return <i32>(listRejectedAt(0) - rejected) >> 2;
}
