import { checkReadable } from "../protocol/convert";
import { fail, showList } from "../protocol/errors";
import type { AnyArray, DenseData } from "../protocol/kinds";
import type { OneHotFields } from "../protocol/layouts";
import { strict } from "../protocol/options";
import { sizeOf } from "../protocol/shape";
import { exportedElements } from "./layout";

type Constructor = new (...args: never[]) => unknown;

/** The parts of `apache-arrow` that `toArrow` calls. */
export interface ArrowModule<V> {
  readonly makeVector: (...args: never[]) => V;
  readonly makeData: (...args: never[]) => unknown;
  readonly vectorFromArray: (...args: never[]) => unknown;
  readonly Bool: Constructor;
  readonly Dictionary: Constructor;
  readonly Field: Constructor;
  readonly FixedSizeList: Constructor;
  readonly Int32: Constructor;
  readonly Utf8: Constructor;
}

/** The same parts, with the arguments that are used here; Arrow's own overloads fit no structural type. */
type Arrow = Record<
  "makeVector" | "vectorFromArray",
  (...args: unknown[]) => { type: unknown; data: { type: unknown }[] }
> &
  Record<"makeData", (props: object) => { type: unknown }> &
  Record<
    "Bool" | "Dictionary" | "Field" | "FixedSizeList" | "Int32" | "Utf8",
    new (
      ...args: unknown[]
    ) => unknown
  >;

/**
 * An Arrow vector with one row for each position on the first axis of `x`. With `labels`, a one-hot matrix becomes a
 * dictionary vector, with a null for a row with no class. Otherwise further axes become fixed-size lists, over the
 * memory of a dense array unless it is `bool`.
 * @example
 * import { toArrow } from "@structured-arrays/core/interop";
 * import { oneHot } from "@structured-arrays/onehot";
 * import * as arrow from "apache-arrow";
 * [...toArrow(oneHot([1, 0, 1], 2), arrow, { labels: ["no", "yes"] })]; // => ["yes", "no", "yes"]
 */
export const toArrow = /* @__PURE__ */ strict(
  "toArrow(x, arrow, { labels })",
  <V>(
    x: AnyArray | DenseData,
    module: ArrowModule<V>,
    { labels }: { readonly labels?: readonly unknown[] } = {},
  ): V => {
    const arrow = module as unknown as Arrow;
    return arrow.makeVector(
      labels ? dictionaryChunk(x as OneHotFields, arrow, labels) : denseChunk(x, arrow),
    ) as V;
  },
);

function dictionaryChunk(x: OneHotFields, arrow: Arrow, labels: readonly unknown[]): unknown {
  if (x?.kind !== "oneHot") fail("dtype", "toArrow", "labels need a one-hot matrix");
  checkReadable("toArrow", x);
  if (x.shape.length !== 2 || x.axis !== 1 || x.shape[1] !== labels.length) {
    const found = `${showList(x.shape)} with classes on axis ${x.axis}`;
    fail("shape", "toArrow", `${labels.length} labels need the shape [rows, ${labels.length}], not ${found}`);
  }
  // Left to itself, Arrow would encode strings as a second dictionary.
  const dictionary = arrow.vectorFromArray(
    labels,
    typeof labels[0] === "string" ? new arrow.Utf8() : undefined,
  );
  const { indices } = x;
  return arrow.makeData({
    type: new arrow.Dictionary(dictionary.type, new arrow.Int32()),
    dictionary,
    data: indices.map((index) => Math.max(index, 0)),
    length: indices.length,
    nullBitmap: packBits(indices.length, (row) => indices[row] >= 0),
    nullCount: indices.reduce((count, index) => count + +(index < 0), 0),
  });
}

function denseChunk(x: AnyArray | DenseData, arrow: Arrow): unknown {
  const { dtype, shape, data } = exportedElements("toArrow", x);
  if (shape.length === 0) fail("shape", "toArrow", "a 0-d array has no rows; reshape it to [1]");
  let chunk =
    dtype === "bool"
      ? arrow.makeData({
          type: new arrow.Bool(),
          length: data.length,
          data: packBits(data.length, (i) => data[i] === 1),
        })
      : arrow.makeVector(data).data[0];
  for (let axis = shape.length - 1; axis > 0; axis--) {
    const type = new arrow.FixedSizeList(shape[axis], new arrow.Field("item", chunk.type));
    chunk = arrow.makeData({ type, length: sizeOf(shape, 0, axis), child: chunk });
  }
  return chunk;
}

function packBits(length: number, isSet: (position: number) => boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(length / 8));
  for (let i = 0; i < length; i++) if (isSet(i)) bits[i >> 3] |= 1 << (i & 7);
  return bits;
}
