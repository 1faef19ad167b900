import {
  type AnyArray,
  checkAxis,
  checkDenseData,
  checkReadable,
  type DenseData,
  type DeviceArray,
  fail,
  type HostArray,
  newStorage,
  offerVerb,
  type Shape,
  showList,
  strict,
} from "@structured-arrays/core/protocol";
import { isOneHot } from "./array";
import { bestClasses, withoutZeroRows } from "./best-class";
import { flatten, type Nested, show } from "./input";
import { listOfLabels } from "./labels";
import type { AxisOption } from "./one-hot";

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
): Decoded<L | number> | DeviceArray {
  const x = readScores(verb, scores);
  const array = x as AnyArray;
  const axis = checkAxis(verb, options?.axis ?? (isOneHot(array) ? array.axis : -1), x.shape.length);
  const rows = x.shape.toSpliced(axis, 1);
  if (labels && labels.length !== x.shape[axis])
    fail("shape", verb, `${labels.length} labels do not match axis ${axis} of ${showList(x.shape)}`);
  if (array.device && !array.tracer && !labels)
    return offerVerb("oneCold", [array], [axis], { shape: rows, dtype: "int32" }) as DeviceArray;
  checkReadable(verb, array);
  if (array.origin) fail("shape", verb, "does not take an offset array; decode its parent");
  if (rows.reduce((count, length) => count * (length || 1), 1) > MAX_DECODED) {
    fail("limit", verb, `${showList(rows)} rows are too many for a list; decode slices, or use argmax`);
  }
  const best = bestClasses(verb, x, axis);
  const classes = zerosHaveNoClass ? withoutZeroRows(verb, x, axis, best) : best;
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
function uncheckedOneCold(
  x: AnyArray,
  labels?: undefined,
  options?: AxisOption,
): Decoded<number> | DeviceArray;
function uncheckedOneCold<L>(
  x: Scores | AnyArray,
  labels?: Iterable<L>,
  options?: AxisOption,
): Decoded<L | number> | DeviceArray {
  return decodeScores("oneCold", x, labels === undefined ? labels : listOfLabels("oneCold", labels), options);
}

/**
 * The label of the largest value in each row, or its index without `labels`: one label for a vector, otherwise
 * nested lists. Rows lie along `axis`: by default a one-hot array's class axis, and otherwise the last. The first of
 * equal values wins, a one-hot row with no class gives `undefined`, and NaN is a `label` error. It takes any kind, and
 * costs the rows and the stored entries. On a GPU it takes no labels, and gives an array of indices there, with −1
 * for no class.
 * @example
 * oneCold([[0.1, 0.9], [0.7, 0.3]], ["cat", "dog"]); // => ["dog", "cat"]
 * oneCold(oneHot([2, -1], 3, { ignore: -1 })); // => [2, undefined]
 * oneCold([0.1, 0.9], ["a", "b", "c"]); // throws "oneCold: 3 labels do not match axis 0 of [2]"
 */
export const oneCold = /* @__PURE__ */ strict("oneCold(x, labels, { axis })", uncheckedOneCold);
