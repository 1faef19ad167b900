// What the thread tests run, in Node and in a browser.

import {
  allocate,
  applyFormulas,
  applyScalar,
  batchedProduct,
  createArena,
  product,
  setThreadCount,
  softmaxRows,
} from "../../src/kernels";
import { poolFor } from "../../src/kernels/threads";
import { sizeOf } from "../../src/protocol";
import { exp, tanh } from "../../src/scalar";
import { input } from "../../src/scalar/expression";
import { add, assume, greater } from "../../src/scalar/instructions";
import { randomIntegers } from "./random";

export { product, setThreadCount };

const whilePositive = [assume(greater(input(0), 0), exp(input(1)))];

/** Whether a product would now be shared with workers. Asking counts as enough work to start them. */
export const isShared = (): boolean => poolFor(1e9)?.queue.hasStarted() === true;

/** Waits for workers without returning to the event loop. */
export function becomesShared(milliseconds = 20_000): boolean {
  for (const end = Date.now() + milliseconds; Date.now() < end; ) if (isShared()) return true;
  return false;
}

/** The same hash with every array in an arena, where threads work in place, and whether its memory was shared. */
export function fingerprintInArena(): [number, boolean] {
  const arena = createArena();
  const run = () => {
    try {
      return arena.run((): [number, boolean] => [
        fingerprint(),
        !(allocate("test", "bool", 999).buffer instanceof ArrayBuffer),
      ]);
    } finally {
      arena.reset();
    }
  };
  run();
  return run();
}

/** A hash of the bits of large products, whose rounding depends on the order of their sums, and of other shared jobs. */
export function fingerprint(): number {
  const next = randomIntegers(1);
  let hash = 0;
  const record = (out: Float32Array | Float64Array) => {
    for (const word of new Int32Array(out.slice().buffer)) hash = (Math.imul(hash, 31) + word) | 0;
  };
  for (const dtype of ["float32", "float64"] as const) {
    const make = (length: number) => allocate("test", dtype, length);
    const values = make(300_001);
    for (let i = 0; i < values.length; i++) values[i] = next(1e6) / 7e5 - 0.6;
    const part = (length: number) => values.subarray(1, length + 1);
    for (const [m, n, k] of [
      [257, 131, 301],
      [33, 70, 4001],
      [17, 9001, 31],
      [541, 1, 547],
      [1, 541, 547],
    ]) {
      for (const transposed of [false, true]) {
        const out = make(m * n);
        product(out, part(m * k), part(k * n), m, n, k, transposed, transposed);
        record(out);
      }
    }
    const items = Int32Array.from({ length: 200 }, (_, i) => i);
    const out = make(200 * 33 * 33);
    batchedProduct(out, part(out.length), part(out.length), 33, 33, 33, items, items);
    record(out);

    const x = make(299_999);
    const shape = [x.length];
    applyScalar(tanh, dtype, { shape, data: x }, [{ dtype, shape, data: part(x.length) }]);
    record(x);
    // The one negative element has the kernel hand its block to a plain loop.
    for (const [shape, other] of [
      [[301, 995], [995]],
      [
        [301, 996],
        [301, 1],
      ],
      [
        [3, 5, 19_999],
        [3, 1, 19_999],
      ],
    ]) {
      const [data, bases] = [make(sizeOf(shape)), make(sizeOf(shape)).fill(1.5).fill(-2, 70_000, 70_001)];
      const operands = [
        { dtype, shape, data: bases },
        { dtype, shape: other, data: part(sizeOf(other)) },
      ];
      applyScalar(add, dtype, { shape, data }, operands);
      record(data);
      applyFormulas(whilePositive, dtype, [data], shape, operands);
      record(data);
    }
    for (const [rows, width] of [
      [99_991, 3],
      [301, 995],
      [301, 996],
      [2, 149_999],
    ]) {
      const [z, stats] = [make(rows * width), new Float64Array(2 * rows)];
      softmaxRows(undefined, part(z.length), rows, width, undefined, stats);
      record(stats);
      softmaxRows(
        z,
        part(z.length),
        rows,
        width,
        Float64Array.from({ length: rows }, (_, row) => row % 5),
        stats,
      );
      record(z);
    }
  }
  return hash;
}
