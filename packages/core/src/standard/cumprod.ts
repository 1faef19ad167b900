// Running products, and the linear recurrence that is their derivative.
import { allFinite } from "../kernels";
import { recur, runningProducts } from "../kernels/loops/lanes.gen";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  type Call,
  castStorage,
  checkInt32,
  entriesOf,
  type HostArray,
  isSparseEnough,
  makeSparse,
  newStorage,
  type Sparse,
  type Storage,
  sizeOf,
  sparseFromEntries,
  toStandard,
} from "../protocol";
import { elementsIn, resultFor } from "./elements";
import { firstOfLane, lanesOf } from "./lanes";
import { aroundAxis, coordinates } from "./positions";
import { isSparse } from "./structure";

export function cumprodStandard([array]: [AnyArray], [axis]: [number], call: Call): HostArray {
  const { verb, dtype } = call;
  const x = toStandard(verb, array);
  const fromEntries = isSparse(x) && productsOfEntries(entriesOf(verb, x), axis, call);
  if (fromEntries) return fromEntries;
  const values = elementsIn(verb, x, dtype);
  const result = resultFor(call);
  if (values.length > 0)
    runningProducts[typeIndex(values)](result.data, values, ...aroundAxis(x.shape, axis));
  return result;
}

/** A lane's products are 0 from its first structural zero on. `undefined` if that 0 would meet NaN or an infinity. */
function productsOfEntries(x: Sparse, axis: number, { verb, dtype, shape }: Call): Sparse | undefined {
  const { used, slots } = lanesOf(x, axis);
  const along = coordinates(x.positions, shape, axis);
  const reached = new Float64Array(used.length);
  const running = new Float64Array(used.length).fill(1);
  const products = new Float64Array(slots.length);
  slots.forEach((slot, i) => {
    running[slot] *= along[i] === reached[slot]++ ? x.values[i] : 0 * x.values[i];
    products[i] = dtype === "int32" ? checkInt32(verb, running[slot]) : running[slot];
  });
  return allFinite(products)
    ? makeSparse(dtype, shape, x.positions, castStorage(verb, products, dtype))
    : undefined;
}

export function recurrenceStandard(operands: [AnyArray, AnyArray], [axis]: [number], call: Call): HostArray {
  const { dtype, shape } = call;
  const factors = elementsIn("cumprod", operands[0], dtype);
  const given = toStandard("cumprod", operands[1]);
  const fromEntries = isSparse(given) && recurInUsedLanes(factors, entriesOf("cumprod", given), axis, call);
  if (fromEntries) return fromEntries;
  const terms = elementsIn("cumprod", given, dtype);
  const result = resultFor(call);
  const [, length, inner] = aroundAxis(shape, axis);
  const period = factors.length;
  for (let at = 0; at < terms.length; at += period) {
    const [to, from] = [result.data.subarray(at, at + period), terms.subarray(at, at + period)];
    recur[typeIndex(terms)](to, factors, from, period / (length * inner), length, inner);
  }
  return result;
}

/** A lane with no terms stays empty. `undefined` if too few do. */
function recurInUsedLanes(
  factors: Storage,
  terms: Sparse,
  axis: number,
  { dtype, shape }: Call,
): Sparse | undefined {
  const { used, slots } = lanesOf(terms, axis);
  const [, length, inner] = aroundAxis(shape, axis);
  if (!isSparseEnough(used.length * length, sizeOf(shape))) return undefined;
  const [positions, values] = [0, 1].map(() => newStorage("cumprod", "float64", used.length * length));
  coordinates(terms.positions, shape, axis).forEach((index, i) => {
    values[slots[i] * length + index] = terms.values[i];
  });
  for (let slot = 0, at = 0; slot < used.length; slot++) {
    for (
      let i = 0, position = firstOfLane(used[slot], length, inner);
      i < length;
      i++, at++, position += inner
    ) {
      positions[at] = position;
      if (i > 0 && values[at - 1] !== 0) values[at] += factors[position % factors.length] * values[at - 1];
    }
  }
  return sparseFromEntries(dtype, shape, positions, values);
}
