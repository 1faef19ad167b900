// Many calls treat the items of a stack separately, as a batch of solves or running sums along rows does. Their
// matrices are block diagonal, which a few runs on probes show, and one more run for each column of a block fills in.
import { allocate, allocateZeros } from "@structured-arrays/core/kernels";
import { type AnyArray, elementsOf, makeDense, type Shape, sizeOf } from "@structured-arrays/core/protocol";
import { Term } from "./terms";

const verb = "jacobian";

/** With fewer items than this, the blocks are not sparse enough to be worth finding. */
const FEWEST_ITEMS = 16;

/** A way to cut two arrays into `count` items, along their leading axes or their trailing ones. */
interface Cut {
  readonly count: number;
  readonly isLeading: boolean;
}

/** The cuts along axes that two shapes share, the finest first. */
function cutsOf(from: Shape, to: Shape): Cut[] {
  const cuts: Cut[] = [];
  for (const isLeading of [true, false]) {
    const [a, b] = isLeading ? [from, to] : [from.toReversed(), to.toReversed()];
    for (let axis = 0, count = 1; axis < a.length && a[axis] === b[axis]; axis++) {
      count *= a[axis];
      if (a[axis] > 1 && count >= FEWEST_ITEMS && (isLeading || count < sizeOf(from)))
        cuts.push({ count, isLeading });
    }
  }
  return cuts.sort((a, b) => b.count - a.count);
}

/** The item of each element of an array of this size. */
function itemsOf({ count, isLeading }: Cut, size: number): Int32Array {
  const items = allocate(verb, "int32", size);
  const length = size / count;
  for (let i = 0; i < size; i++) items[i] = isLeading ? i / length : i % count;
  return items;
}

type Run = (values: Float64Array) => AnyArray;

/**
 * Any two items differ in some bit of their numbers. So if no half of the items that agree in a bit reaches the other
 * half, no item reaches another. The probes are irregular, so that nothing cancels.
 */
function areSeparate(run: Run, { count }: Cut, sources: Int32Array, targets: Int32Array): boolean {
  const probe = allocate(verb, "float64", sources.length);
  const noise = allocate(verb, "float64", sources.length);
  for (let i = 0; i < noise.length; i++)
    noise[i] = 2 + Math.imul(i + 1, Math.imul(i + 1, 0x9e3779b1) >>> 3) / 2 ** 31;
  for (let bit = 0; 2 ** bit < count; bit++) {
    for (const side of [0, 1]) {
      for (let i = 0; i < probe.length; i++) probe[i] = (((sources[i] >> bit) & 1) ^ side) * noise[i];
      const { data } = elementsOf(verb, run(probe));
      for (let i = 0; i < data.length; i++)
        if (((targets[i] >> bit) & 1) === side && data[i] !== 0) return false;
    }
  }
  return true;
}

/**
 * The terms of a linear function's result, if it works item by item and takes fewer than `mostRuns` runs to find out.
 * `base` is the matrix of its operand.
 */
export function itemTerms(
  f: (x: AnyArray) => AnyArray,
  from: Shape,
  to: Shape,
  base: AnyArray,
  mostRuns: number,
): Term[] | undefined {
  const size = sizeOf(from);
  const run: Run = (values) => f(makeDense("float64", from, values));
  for (const cut of cutsOf(from, to)) {
    const length = size / cut.count;
    if (length + 2 * Math.log2(cut.count) > mostRuns) break;
    const targets = itemsOf(cut, sizeOf(to));
    if (!areSeparate(run, cut, itemsOf(cut, size), targets)) continue;
    const [itemStep, step] = cut.isLeading ? [length, 1] : [1, cut.count];
    return Array.from({ length }, (_, column) => {
      const units = allocateZeros(verb, "float64", size);
      for (let item = 0; item < cut.count; item++) units[item * itemStep + column * step] = 1;
      return new Term(
        base,
        targets.map((item) => item * itemStep + column * step + 1),
        run(units),
      );
    });
  }
  return undefined;
}
