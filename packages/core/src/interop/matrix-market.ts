import { type DType, type DTypeOption, newStorage, type Storage } from "../protocol/dtype";
import { withinMemory } from "../protocol/errors";
import type { Dense, Sparse } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { ascendingOrder, sparseFromEntries } from "../protocol/order";
import { indexAt, sizeOf } from "../protocol/shape";
import { makeDense, makeSparse } from "../protocol/standard";
import { firstOutside, toStorage } from "./elements";
import { expectSource } from "./layout";
import { type MatrixMarketHeader, readHeader } from "./matrix-market-header";
import { NumberLines } from "./number-lines";

const verb = "fromMatrixMarket";

/** The lines of data in the file's order. An array file has no positions. */
interface Body {
  readonly positions: Float64Array;
  readonly values: Float64Array;
}

function readIndex(lines: NumberLines, form: string, name: string, length: number): number {
  const index = lines.number(form);
  if (!(index >= 1 && index <= length && Number.isInteger(index))) {
    lines.refuse(`the ${name} is ${index}; expected an integer from 1 to ${length}`);
  }
  return index - 1;
}

/** `room` is the most lines that the text could hold, so that a false count allocates nothing. */
function readBody(lines: NumberLines, header: MatrixMarketHeader, room: number): Body {
  const { shape, isCoordinate, field, mirror, count } = header;
  const [rows, columns = 1] = shape;
  const indices = isCoordinate ? ["row", "column"].slice(0, shape.length) : [];
  const form = [...indices, ...(field === "pattern" ? [] : ["value"])].join(", ");
  const values = newStorage(verb, "float64", Math.min(count, room));
  const positions = newStorage(verb, "float64", isCoordinate ? values.length : 0);
  for (let k = 0; k < count; k++) {
    if (!lines.nextLine()) lines.refuse(`the file ends after ${k} of its ${count} entries`);
    const row = isCoordinate ? readIndex(lines, form, "row", rows) : 0;
    const column = indices.length > 1 ? readIndex(lines, form, "column", columns) : 0;
    const value = field === "pattern" ? 1 : lines.number(form);
    lines.endLine(form);
    if (field === "integer" && !Number.isSafeInteger(value)) {
      lines.refuse(`the banner says integer, and ${value} is no integer below 2^53`);
    }
    if (isCoordinate) {
      if (mirror < 0 && row === column && value !== 0)
        lines.refuse("a skew-symmetric matrix has a zero diagonal");
      positions[k] = row * columns + column;
    }
    values[k] = value;
  }
  if (lines.nextLine()) lines.refuse(`the file goes on after the ${count} entries that it declares`);
  return { positions, values };
}

function denseOf({ shape, mirror }: MatrixMarketHeader, { values }: Body): Dense {
  const [rows, columns = 1] = shape;
  const data = newStorage(verb, "float64", sizeOf(shape));
  for (let column = 0, k = 0; k < values.length; column++) {
    for (let row = mirror ? column + +(mirror < 0) : 0; row < rows; row++, k++) {
      if (mirror) data[column * columns + row] = mirror * values[k];
      data[row * columns + column] = values[k];
    }
  }
  return makeDense("float64", shape, data);
}

/**
 * The entries with the mirror image of each that is off the diagonal. They may lie in either triangle, but a file
 * that lists an entry and its image too could mean either value or their sum: `refuse` gets the later one's number.
 */
function withMirrors(
  { positions, values }: Body,
  n: number,
  mirror: number,
  refuse: (k: number) => never,
): Body {
  const all = newStorage(verb, "float64", 2 * positions.length);
  const allValues = newStorage(verb, "float64", all.length);
  let [count, below, above] = [0, 0, 0];
  const imageOf = (position: number) => (position % n) * n + Math.floor(position / n);
  for (let k = 0; k < positions.length; k++) {
    const image = imageOf(positions[k]);
    all[count] = positions[k];
    allValues[count++] = values[k];
    if (image === positions[k]) continue;
    if (image < positions[k]) below++;
    else above++;
    all[count] = image;
    allValues[count++] = mirror * values[k];
  }
  if (below && above) {
    const order = ascendingOrder(positions.map((position) => Math.min(position, imageOf(position))));
    for (let i = 1; i < positions.length; i++) {
      const [earlier, later] = order ? [order[i - 1], order[i]] : [i - 1, i];
      if (positions[earlier] !== positions[later] && imageOf(positions[earlier]) === positions[later])
        refuse(later);
    }
  }
  return { positions: all.subarray(0, count), values: allValues.subarray(0, count) };
}

function textOf(source: string | ArrayBufferView | ArrayBuffer): string {
  if (typeof source === "string") return source;
  expectSource(verb, typeof source?.byteLength === "number", "the text of a file, or its bytes");
  return withinMemory(verb, () => new TextDecoder().decode(source as ArrayBuffer));
}

function dtypeOf({ field }: MatrixMarketHeader, values: Storage): DType {
  return field === "integer" && firstOutside(values, -(2 ** 31), 2 ** 31 - 1) < 0 ? "int32" : "float64";
}

/**
 * The matrix in the text or the bytes of a Matrix Market file: `sparse` for the coordinate format and dense for the
 * array format, with any symmetry written out. Repeated entries add up. Integers are `int32` if they all fit, and all
 * else is `float64`. A damaged or complex file is a `format` error that names the line.
 * @example
 * import { fromMatrixMarket } from "@structured-arrays/core/interop";
 * const banner = "%%MatrixMarket matrix coordinate real symmetric\n";
 * toArray(fromMatrixMarket(`${banner}2 2 2\n1 1 4\n2 1 -1\n`)); // => [[4, -1], [-1, 0]]
 * fromMatrixMarket(`${banner}2 2 1\n3 1 4\n`); // throws "fromMatrixMarket: line 3: the row is 3"
 */
export const fromMatrixMarket = /* @__PURE__ */ strict(
  "fromMatrixMarket(text, { dtype })",
  (source: string | ArrayBufferView | ArrayBuffer, options: DTypeOption = {}): Sparse | Dense => {
    // Text that was copied from a page has no-break spaces.
    const text = textOf(source).replaceAll("\u00a0", " ");
    const lines = new NumberLines(verb, text, text.startsWith("\ufeff") ? 1 : 0);
    const header = readHeader(text, lines);
    const { shape, mirror } = header;
    const start = lines.at;
    const body = readBody(lines, header, Math.ceil((text.length - start) / 2));
    const refuseImage = (k: number) => {
      lines.at = start;
      for (let i = 0; lines.nextLine() && i < k; i++) lines.skipLine();
      const entry = indexAt(body.positions[k], shape).map((index) => index + 1);
      return lines.refuse(
        `both ${entry.join(" ")} and its mirror image are listed; the banner should say general`,
      );
    };
    if (!header.isCoordinate) {
      const { data } = denseOf(header, body);
      const dtype = options.dtype ?? dtypeOf(header, data);
      return makeDense(dtype, shape, toStorage(verb, data, dtype));
    }
    const entries = mirror ? withMirrors(body, shape[0], mirror, refuseImage) : body;
    const { positions, values } = sparseFromEntries("float64", shape, entries.positions, entries.values);
    const dtype = options.dtype ?? dtypeOf(header, values);
    return makeSparse(dtype, shape, positions, toStorage(verb, values, dtype));
  },
);
