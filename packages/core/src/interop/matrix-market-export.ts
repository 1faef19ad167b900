import { elementsOf, entriesOf, toStandard } from "../protocol/convert";
import { isFloat } from "../protocol/dtype";
import { fail, showList, withinMemory } from "../protocol/errors";
import type { AnyArray, DenseData } from "../protocol/kinds";
import { strict } from "../protocol/options";
import { hasStructuralZeros } from "../protocol/structural-zeros";
import { exportedArray } from "./layout";

/** Lines are joined a block at a time, since an engine keeps each part of a long sum of strings alive. */
const BLOCK = 4096;

function joinLines(count: number, lineAt: (k: number) => string): string {
  let text = "";
  for (let start = 0; start < count; start += BLOCK) {
    const lines: string[] = [];
    for (let k = start; k < Math.min(start + BLOCK, count); k++) lines.push(lineAt(k));
    text += `${lines.join("\n")}\n`;
  }
  return text;
}

/** The shortest text that reads back as the same double. */
function show(value: number): string {
  return Object.is(value, -0) ? "-0" : `${value}`;
}

/**
 * The text of a Matrix Market file that holds every value exactly. A kind with structural zeros is written as
 * coordinates, at the cost of its entries, and any other as an array. A vector becomes one column.
 * @example
 * import { toMatrixMarket } from "@structured-arrays/core/interop";
 * toMatrixMarket(diagonal([4, 0.5])); // => "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 4\n2 2 0.5\n"
 */
export const toMatrixMarket = /* @__PURE__ */ strict(
  "toMatrixMarket(x)",
  (x: AnyArray | DenseData): string => {
    const verb = "toMatrixMarket";
    const array = exportedArray(verb, x);
    const { shape } = array;
    if (shape.length < 1 || shape.length > 2)
      fail("shape", verb, `the shape is ${showList(shape)}; use a matrix or a vector`);
    const [rows, columns = 1] = shape;
    const standard = toStandard(verb, array);
    const banner = (format: string) =>
      `%%MatrixMarket matrix ${format} ${isFloat(array.dtype) ? "real" : "integer"} general\n${rows} ${columns}`;
    return withinMemory(verb, () => {
      if (!hasStructuralZeros(standard)) {
        const { data } = elementsOf(verb, standard);
        const elementAt = (k: number) => show(data[(k % rows) * columns + Math.floor(k / rows)]);
        return `${banner("array")}\n${joinLines(data.length, elementAt)}`;
      }
      const { positions, values } = entriesOf(verb, standard);
      const entryAt = (k: number) => {
        const row = Math.floor(positions[k] / columns);
        return `${row + 1} ${positions[k] - row * columns + 1} ${show(values[k])}`;
      };
      return `${banner("coordinate")} ${values.length}\n${joinLines(values.length, entryAt)}`;
    });
  },
);
