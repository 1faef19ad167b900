import {
  type AnyArray,
  checkAxis,
  checkDenseData,
  checkReadable,
  type Dense,
  type DenseData,
  type DeviceArray,
  fail,
  type HostArray,
  innermost,
  isTraced,
  joinTraced,
  type Layout,
  makeDense,
  newStorage,
  type Operand,
  offerVerb,
  type Primitive,
  type Shape,
  showList,
  strict,
  traceCall,
} from "@structured-arrays/core/protocol";
import { bestClasses, withoutZeroRows } from "./best-class";
import { flatten, type Nested, show } from "./input";
import { listOfLabels } from "./labels";
import type { AxisOption } from "./one-hot";
import { isOneHot } from "./types";

/** A score for each class: an array of any kind, a plain `{ shape, data }`, or nested lists of numbers. */
export type Scores = HostArray | DenseData | Nested<ArrayLike<number>>;

/** The label of one row, or nested lists of them. A row with no class gives `undefined`. */
export type Decoded<L> = L | undefined | Decoded<L>[];

/** What scores of type `X` decode to. The type of nested lists tells their rank, and that of an array does not. */
export type DecodedFrom<X, L> =
  X extends ArrayLike<number> ? L : X extends readonly (infer Row)[] ? DecodedFrom<Row, L>[] : Decoded<L>;

/** Engines abort on lists much longer than this, with no error to catch. */
const MAX_DECODED = 33_554_432;

function readScores(verb: string, x: Scores | AnyArray): AnyArray | DenseData {
  const array = x as AnyArray;
  if (typeof array?.kind === "string" && array.kind !== "dense") return array;
  if (array?.shape) return checkDenseData(verb, x as DenseData);
  const { shape, data } = flatten(verb, x);
  const scores = newStorage(verb, "float64", data.length);
  for (let i = 0; i < scores.length; i++) {
    if (typeof data[i] !== "number") {
      checkReadable(verb, Object(data[i]));
      fail("dtype", verb, `expected an array of scores, found ${show(data[i])}`);
    }
    scores[i] = data[i] as number;
  }
  return { shape, data: scores };
}

/** The class of each row, as an array. It is one number for a single row on the host. */
function classesOf(x: AnyArray, verb: string, axis: number, zerosHaveNoClass: boolean): Operand {
  const settings: Settings = [verb, axis, zerosHaveNoClass];
  if (x.tracer) return traceCall(CLASSES, [x], settings) as Operand;
  return x.device ? offerVerb("oneCold", [x], [axis], layoutOf([x], settings)) : classesOnHost([x], settings);
}

function layoutOf([{ shape }]: [AnyArray], [, axis]: Settings): Layout {
  return { shape: shape.toSpliced(axis, 1), dtype: "int32" };
}

type Settings = [verb: string, axis: number, zerosHaveNoClass: boolean];

function classesOnHost([x]: [AnyArray], [verb, axis, zerosHaveNoClass]: Settings): Operand {
  const best = bestClasses(verb, x, axis);
  const classes = zerosHaveNoClass ? withoutZeroRows(verb, x, axis, best) : best;
  return x.shape.length === 1
    ? classes[0]
    : makeDense("int32", x.shape.toSpliced(axis, 1), Int32Array.from(classes));
}

const CLASSES: Primitive<[AnyArray], Settings> = {
  name: "bestClasses",
  run: classesOf,
  infer: layoutOf,
  host: classesOnHost,
  derivative: "flat",
  batch: ({ operands: [x], params: [verb, axis, zerosHaveNoClass] }) =>
    classesOf(x, verb, axis + 1, zerosHaveNoClass),
  givesNumber: true,
};

/** The class axis of a one-hot array, counted from the end as `vmap` adds axes in front. Otherwise it is the last. */
function defaultAxis(x: AnyArray): number {
  const value = innermost(x) as AnyArray;
  return isOneHot(value) ? value.axis - value.shape.length : -1;
}

function nest<L>(shape: Shape, next: () => L | undefined, axis = 0): Decoded<L> {
  if (axis === shape.length) return next();
  const list = new Array<Decoded<L>>(shape[axis]);
  if (axis === shape.length - 1) for (let i = 0; i < list.length; i++) list[i] = next();
  else for (let i = 0; i < list.length; i++) list[i] = nest(shape, next, axis + 1);
  return list;
}

export function decodeScores<L>(
  verb: string,
  scores: Scores | AnyArray,
  labels: ArrayLike<L> | undefined,
  options?: AxisOption,
  zerosHaveNoClass = false,
): Decoded<L | number> | AnyArray {
  const x = readScores(verb, joinTraced(verb, scores));
  const array = x as AnyArray;
  const axis = checkAxis(verb, options?.axis ?? defaultAxis(array), x.shape.length);
  const rows = x.shape.toSpliced(axis, 1);
  if (labels && labels.length !== x.shape[axis])
    fail("shape", verb, `${labels.length} labels do not match axis ${axis} of ${showList(x.shape)}`);
  if (array.device && labels) checkReadable(verb, array);
  if (array.origin) fail("shape", verb, "does not take an offset array; decode its parent");
  if (
    !array.device &&
    !array.tracer &&
    rows.reduce((count, length) => count * (length || 1), 1) > MAX_DECODED
  ) {
    fail("limit", verb, `${showList(rows)} rows are too many for a list; decode slices, or use argmax`);
  }
  const found = classesOf(array, verb, axis, zerosHaveNoClass);
  if (isTraced(found) && labels)
    fail("autodiff", verb, "labels cannot be looked up under jit or vmap; use oneCold(x) for indices");
  if (isTraced(found) || array.device) return found as AnyArray;
  const classes = typeof found === "number" ? [found] : (found as Dense).data;
  let row = 0;
  return nest<L | number>(rows, () => {
    const index = classes[row++];
    return index < 0 ? undefined : labels ? labels[index] : index;
  });
}

function uncheckedOneCold(x: DeviceArray, labels?: undefined, options?: AxisOption): DeviceArray;
function uncheckedOneCold<X extends Scores>(
  x: X,
  labels?: undefined,
  options?: AxisOption,
): DecodedFrom<X, number>;
function uncheckedOneCold<X extends Scores | AnyArray, L>(
  x: X,
  labels: Iterable<L>,
  options?: AxisOption,
): DecodedFrom<X, L>;
function uncheckedOneCold(x: AnyArray, labels?: undefined, options?: AxisOption): Decoded<number> | AnyArray;
function uncheckedOneCold<L>(
  x: Scores | AnyArray,
  labels?: Iterable<L>,
  options?: AxisOption,
): Decoded<L | number> | AnyArray {
  return decodeScores("oneCold", x, labels === undefined ? labels : listOfLabels("oneCold", labels), options);
}

/**
 * The label of the largest value in each row, or its index without `labels`: one label for a vector, otherwise
 * nested lists. Rows lie along `axis`: by default a one-hot array's class axis, and otherwise the last. The first of
 * equal values wins, a one-hot row with no class gives `undefined`, and NaN is a `label` error. It takes any kind, and
 * costs the rows and the stored entries. On a GPU, and under `jit` or `vmap`, it takes no labels and gives an
 * array of indices, with −1 for no class.
 * @example
 * oneCold([[0.1, 0.9], [0.7, 0.3]], ["cat", "dog"]); // => ["dog", "cat"]
 * oneCold(oneHot([2, -1], 3, { ignore: -1 })); // => [2, undefined]
 * oneCold([0.1, 0.9], ["a", "b", "c"]); // throws "oneCold: 3 labels do not match axis 0 of [2]"
 */
export const oneCold = /* @__PURE__ */ strict("oneCold(x, labels, { axis })", uncheckedOneCold);
