import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import { allocateZeros } from "../kernels";
import { copyDiagonals } from "../kernels/loops/copy.gen";
import { typeIndex } from "../kernels/types";
import {
  type AnyArray,
  type Call,
  entriesOf,
  fail,
  type HostArray,
  linear,
  makeDense,
  makeSparse,
  makeSquare,
  type Primitive,
  type Result,
  showList,
  strict,
  toStandard,
  unchanged,
} from "../protocol";
import { composeScalar } from "../scalar/derivative";
import * as scalar from "../scalar/instructions";
import { elementsIn } from "../standard/elements";
import { isSparse, isTriangular } from "../standard/structure";
import { checkInteger } from "./arguments";
import { constant, gridOf } from "./composite";
import { astype } from "./convert";
import { elementwise } from "./elementwise";

export interface OffsetOption {
  /** Which diagonal: 0, the default, is the main one, and a positive one lies above it. */
  readonly offset?: number | undefined;
}

/** The diagonals that are kept, by their offsets. Both ends are included. */
type Range = [lowest: number, highest: number];

const keepBetween = /* @__PURE__ */ elementwise(
  /* @__PURE__ */ composeScalar(
    "keepBetween",
    5,
    (x, row, column, lowest, highest) => {
      const offset = scalar.sub(column, row);
      return scalar.select(
        scalar.logicalAnd(scalar.greaterEqual(offset, lowest), scalar.lessEqual(offset, highest)),
        x,
        0,
      );
    },
    { dtype: unchanged, absorbs: [0] },
  ),
);

function keepDiagonals(x: AnyArray, ...range: Range): AnyArray {
  if (!x.device) return apply(KEEP_DIAGONALS, [x], range);
  const kept = keepBetween(x, ...gridOf("triu", x), ...range.map((offset) => constant([], "int32", offset)));
  return x.dtype === "bool" ? astype(kept, "bool") : kept;
}

const KEEP_DIAGONALS: Primitive<[AnyArray], Range> = {
  name: "keepDiagonals",
  run: keepDiagonals,
  infer: ([{ shape, dtype }]) => ({ shape, dtype }),
  host: keepDiagonalsStandard,
  derivative: /* @__PURE__ */ linear((dy, { params }) => keepDiagonals(dy as AnyArray, ...params)),
  batch: "stacked",
  moves: true,
};

function keepDiagonalsStandard([array]: [AnyArray], [lowest, highest]: Range, call: Call): HostArray {
  const { verb, dtype, shape } = call;
  const x = toStandard(verb, array);
  const [rows, columns] = shape.slice(-2);
  if (x.kind === "diagonal" && lowest <= 0 && highest >= 0) return astype(x, dtype);
  if (isSparse(x)) {
    const entries = entriesOf(verb, x);
    const [positions, values] = [entries.positions.slice(), entries.values.slice()];
    let kept = 0;
    for (let i = 0; i < positions.length; i++) {
      const line = Math.floor(positions[i] / columns);
      const offset = positions[i] - line * columns - (line < rows ? line : line % rows);
      if (offset < lowest || offset > highest) continue;
      positions[kept] = positions[i];
      values[kept++] = values[i];
    }
    return makeSparse(dtype, shape, positions.slice(0, kept), values.slice(0, kept));
  }
  const source = elementsIn(verb, x, dtype);
  const data = allocateZeros(verb, dtype, source.length);
  copyDiagonals[typeIndex(data)](data, source, rows, columns, lowest, highest);
  const result = makeDense(dtype, shape, data);
  return isTriangular(x) ? makeSquare(x.kind, result, true) : result;
}

function triangle(verb: string, side: "above" | "below") {
  return strict(
    `${verb}(x, { offset })`,
    <X extends AnyArray>(given: X, options: OffsetOption = {}): Result<X> => {
      const x = operand(verb, given);
      if (x.shape.length < 2)
        fail("shape", verb, `expected a matrix or a stack of them, got ${showList(x.shape)}`);
      const [rows, columns] = x.shape.slice(-2);
      const offset = Math.max(-rows, Math.min(checkInteger(verb, "offset", options.offset ?? 0), columns));
      return (
        side === "above" ? keepDiagonals(x, offset, columns) : keepDiagonals(x, -rows, offset)
      ) as Result<X>;
    },
  );
}

/**
 * A copy of each matrix with zeros below a diagonal, by default the main one. A sparse array stays sparse, and a dense
 * one dense; `upper` makes the zeros structural.
 * @example
 * toArray(triu(dense([[1, 2], [3, 4]]))); // => [[1, 2], [0, 4]]
 * toArray(triu(dense([[1, 2], [3, 4]]), { offset: 1 })); // => [[0, 2], [0, 0]]
 */
export const triu = /* @__PURE__ */ triangle("triu", "above");

/**
 * As `triu`, with the zeros above the diagonal.
 * @example
 * toArray(tril(dense([[1, 2], [3, 4]]))); // => [[1, 0], [3, 4]]
 */
export const tril = /* @__PURE__ */ triangle("tril", "below");
