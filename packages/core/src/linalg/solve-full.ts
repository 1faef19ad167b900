// Inverses and solutions from all of a matrix's elements.
import { allocate } from "../kernels";
import { type AnyArray, type Call, type Dense, type Storage, sizeOf } from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { restride, steps, stridesOf } from "../standard/positions";
import { copy } from "./dense/elements";
import { factorise } from "./dense/factors";
import { invertFactored, solveSystem } from "./dense/systems";
import { forEachItem } from "./items";
import { failSingular } from "./singular";

export type Wanted = Pick<Call, "verb" | "shape" | "dtype" | "out">;

export function invertFull({ shape, dtype }: AnyArray, data: Storage, call: Wanted): Dense {
  const n = shape[shape.length - 1];
  const result = resultFor(call);
  forEachItem(
    call.verb,
    sizeOf(shape, 0, shape.length - 2),
    n * n * n,
    1,
    [data, result.data],
    (scratch, [a, out], item) =>
      invertFactored(scratch, out, factorise(scratch, a, n, dtype) ?? failSingular(call.verb, shape, item)),
  );
  return result;
}

/** `data` holds the elements of `a`. */
export function solveFull(a: AnyArray, data: Storage, b: AnyArray, call: Wanted): Dense {
  const { verb } = call;
  const m = a.shape[a.shape.length - 2];
  const n = a.shape[a.shape.length - 1];
  return solveStack(a, b, call, (sides, solutions, width, count) => {
    const work = m * n * (Math.min(m, n) / 3 + width);
    forEachItem(verb, count, work, 2, [data, sides, solutions], (scratch, items, item) => {
      if (!solveSystem(scratch, items[2], items[0], items[1], m, n, width, a.dtype))
        failSingular(verb, a.shape, item);
    });
  });
}

/**
 * Broadcasts the stacks. The right-hand sides that a matrix meets go side by side, so it is factorised once:
 * `solveItems` gets `width` of them for each of `count` matrices.
 */
export function solveStack(
  a: AnyArray,
  b: AnyArray,
  call: Wanted,
  solveItems: (sides: Storage, solutions: Storage, width: number, count: number) => void,
): Dense {
  const { verb } = call;
  const rank = a.shape.length;
  const m = a.shape[rank - 2];
  const n = a.shape[rank - 1];
  const k = b.shape.length > 1 ? b.shape[b.shape.length - 1] : 1;
  const batchRank = call.shape.length - Math.min(b.shape.length, 2);
  const total = sizeOf(call.shape, 0, batchRank);
  const count = sizeOf(a.shape, 0, rank - 2);
  const result = resultFor(call);
  if (total === 0) return result;
  const width = (k * total) / count;
  const sides = elementsIn(verb, b, b.dtype);
  if (count === total && sides.length === total * m * k) {
    solveItems(sides, result.data, width, count);
    return result;
  }
  const batch = call.shape.slice(0, batchRank);
  const all = steps(verb, total, 1);
  const [aItems, bItems] = [a, b].map((x) => restride(all, batch, stridesOf(x.shape.slice(0, -2), batch)));
  const met = new Int32Array(count);
  const columns = all.map((i) => k * met[aItems[i]]++);
  const [gathered, solved] = [m, n].map((rows) => allocate(verb, "float64", total * rows * k));
  for (let i = 0; i < total; i++) {
    for (let row = 0; row < m; row++) {
      copy(
        gathered,
        sides as Float64Array,
        k,
        (aItems[i] * m + row) * width + columns[i],
        (bItems[i] * m + row) * k,
      );
    }
  }
  solveItems(gathered, solved, width, count);
  for (let i = 0; i < total; i++) {
    for (let row = 0; row < n; row++) {
      copy(
        result.data as Float64Array,
        solved,
        k,
        (i * n + row) * k,
        (aItems[i] * n + row) * width + columns[i],
      );
    }
  }
  return result;
}
