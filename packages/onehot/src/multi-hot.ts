import {
  type AnyArray,
  ascendingOrder,
  checkDType,
  checkReadable,
  checkShape,
  checkValue,
  type DType,
  type DTypeOption,
  fail,
  isFloat,
  isList,
  MAX_STORED,
  makeSparse,
  newStorage,
  type Operand,
  type Sparse,
  strict,
  tracing,
} from "@structured-arrays/core/protocol";
import { isIndex, refuseIndex } from "./indices";
import { show } from "./input";
import { multiHotTraced, tracerIn } from "./multi-hot-traced";

type Lists = readonly ArrayLike<number>[];

/** Lists of which some may be traced, or a traced matrix with a row for each. */
type TracedLists = AnyArray | readonly (AnyArray | ArrayLike<Operand>)[];

export interface MultiHotOptions<Weights = Lists> extends DTypeOption {
  /** A weight for each index, in lists of the same lengths. An index then adds its weight instead of 1. */
  readonly weights?: Weights | undefined;
  /** Divides each row by the number of indices in its list. An empty list gives zeros. */
  readonly mean?: boolean | undefined;
  /** An index that stands for padding and is not counted. */
  readonly ignore?: number | undefined;
}

const verb = "multiHot";

/** Below this, inserting each index in its place beats a separate sort. */
const SHORT_LIST = 128;

function checkLists(name: string, lists: Lists): void {
  checkReadable(verb, Object(lists));
  if (!Array.isArray(lists)) fail("shape", verb, `expected a list of lists for ${name}, got ${show(lists)}`);
  for (let row = 0; row < lists.length; row++) {
    if (isList(lists[row])) continue;
    checkReadable(verb, Object(lists[row]));
    fail("shape", verb, `${name}[${row}] is ${show(lists[row])}; use a list for each row`);
  }
}

function checkWeights(weights: Lists, lists: Lists): void {
  checkLists("weights", weights);
  if (weights.length !== lists.length)
    fail("shape", verb, `${weights.length} lists of weights for ${lists.length} lists`);
  const row = lists.findIndex((list, i) => list.length !== weights[i].length);
  if (row >= 0)
    fail(
      "shape",
      verb,
      `weights[${row}] has ${weights[row].length} items, and lists[${row}] has ${lists[row].length}`,
    );
}

/** One list at a time, as its checked indices in ascending order, without padding, and the weight of each. */
class Bag {
  readonly indices: Int32Array;
  readonly weights: Float64Array;
  length = 0;

  constructor(
    longest: number,
    private readonly end: number,
    private readonly ignore: number | undefined,
  ) {
    this.indices = newStorage(verb, "int32", longest);
    this.weights = newStorage(verb, "float64", longest).fill(1);
  }

  read(row: number, list: ArrayLike<number>, given: ArrayLike<number> | undefined): void {
    const { indices, weights, end, ignore } = this;
    const count = list.length;
    const isShort = count < SHORT_LIST;
    let length = 0;
    for (let i = 0; i < count; i++) {
      const index = list[i];
      if (!isIndex(index, end, ignore)) refuseIndex(verb, `lists[${row}][${i}]`, index, end);
      if (index === ignore) continue;
      let place = length++;
      for (; isShort && place > 0 && indices[place - 1] > index; place--) {
        indices[place] = indices[place - 1];
        if (given) weights[place] = weights[place - 1];
      }
      indices[place] = index;
      if (given) weights[place] = checkValue(verb, given[i], "float64");
    }
    this.length = length;
    if (isShort) return;
    if (!given) return void indices.subarray(0, length).sort();
    const [unsorted, theirWeights] = [indices.slice(0, length), weights.slice(0, length)];
    ascendingOrder(unsorted)?.forEach((from, to) => {
      indices[to] = unsorted[from];
      weights[to] = theirWeights[from];
    });
  }
}

function dtypeFor({ dtype, weights, mean }: MultiHotOptions<unknown>): DType {
  if (mean !== undefined && typeof mean !== "boolean")
    fail("dtype", verb, `mean is ${show(mean)}; use true or false`);
  const checked = checkDType(verb, dtype ?? (weights || mean ? "float32" : "int32"));
  if ((mean && !isFloat(checked)) || (weights && checked === "bool")) {
    fail("dtype", verb, `${checked} cannot hold ${mean ? "a mean" : "weights"}; use float32 or float64`);
  }
  return checked;
}

/**
 * A `sparse` matrix with a row per list that counts how often each index occurs in it: a bag of words, or a
 * multi-label target. Its product with a table is an embedding bag. It costs the lists' total length. The dtype is
 * `int32`, or `float32` with `weights` or `mean`; `bool` records presence alone. Indices and weights may be traced.
 * @example
 * toArray(multiHot([[0, 2, 2], []], 3)); // => [[1, 0, 2], [0, 0, 0]]
 * toArray(multiHot([[0, 2]], 3, { weights: [[3, 5]], mean: true })); // => [[1.5, 0, 2.5]]
 */
export const multiHot = /* @__PURE__ */ strict(
  "multiHot(lists, depth, { weights, mean, ignore, dtype })",
  (lists: Lists, depth: number, options: MultiHotOptions = {}): AnyArray => {
    const { weights, mean, ignore } = options;
    const dtype = dtypeFor(options);
    const tracer = tracing.running.length > 0 && (tracerIn(lists) ?? tracerIn(weights));
    if (tracer) return multiHotTraced(lists, depth, { ...options, dtype }, tracer.verbs);
    checkLists("lists", lists);
    if (weights !== undefined) checkWeights(weights, lists);
    const shape = checkShape(verb, [lists.length, depth]);
    let total = 0;
    let longest = 0;
    for (const { length } of lists) {
      total += length;
      longest = Math.max(longest, length);
    }
    const positions = newStorage(verb, "float64", total);
    const values = newStorage(verb, dtype, total);
    const bag = new Bag(longest, Math.min(depth, MAX_STORED), ignore);
    const mustFit = weights && !isFloat(dtype);
    const isPresence = dtype === "bool";
    let count = 0;
    for (let row = 0; row < lists.length; row++) {
      bag.read(row, lists[row], weights?.[row]);
      const { indices, weights: terms, length } = bag;
      for (let i = 0; i < length; ) {
        const index = indices[i];
        // The repeats of an index are summed in double precision, and rounded once.
        let sum = terms[i++];
        while (i < length && indices[i] === index) sum += terms[i++];
        positions[count] = row * depth + index;
        values[count++] = isPresence ? 1 : mean ? sum / length : mustFit ? checkValue(verb, sum, dtype) : sum;
      }
    }
    // A few repeats are not worth a copy.
    const trim = 2 * count < total ? "slice" : "subarray";
    return makeSparse(dtype, shape, positions[trim](0, count), values[trim](0, count));
  },
) as {
  (lists: Lists, depth: number, options?: MultiHotOptions): Sparse;
  (lists: TracedLists, depth: number, options?: MultiHotOptions<TracedLists>): AnyArray;
};
