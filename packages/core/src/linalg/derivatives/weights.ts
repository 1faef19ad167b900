// Two primitives that scale each element of a matrix by its place. As verbs they would need a full matrix of weights;
// as primitives they keep structure, and cost nothing where a gradient does not reach them.
import {
  type AnyArray,
  type Call,
  type Dense,
  elementsOf,
  entriesOf,
  floating,
  type HostArray,
  linear,
  makeDense,
  makeDiagonal,
  makeSparse,
  type Operand,
  type Operands,
  type Params,
  type Primitive,
  promote,
  rerun,
  toStandard,
} from "../../protocol";
import { isSparse } from "../../standard/structure";
import { noiseOf } from "../dense/singular";
import { algebraOf, batchAlike, type MatrixVerbs, sidesOf, type Weights } from "./helpers";

/** How a package calls a primitive: through a tracer if there is one, and otherwise on the host. */
export type Apply = (primitive: Primitive<never, never>, operands: Operands, params: Params) => unknown;

const valuesOf = (verb: string, x: AnyArray) =>
  (x.kind === "dense" ? (x as Dense) : elementsOf(verb, x)).data;

/** Each stored element times its `weight`, and exactly 0 where that is 0. `row` counts through the whole stack. */
export function scaleElements(
  array: AnyArray,
  { verb, dtype, shape, allocate }: Call,
  weight: (row: number, column: number) => number,
): HostArray {
  const x = toStandard(verb, array);
  const n = shape[shape.length - 1];
  const scaled = (value: number, by: number) => (by === 0 ? 0 : value * by);
  if (x.kind !== "diagonal" && isSparse(x)) {
    const { positions, values } = entriesOf(verb, x);
    const data = allocate(verb, dtype, values.length);
    for (let e = 0; e < data.length; e++) {
      const row = Math.floor(positions[e] / n);
      data[e] = scaled(values[e], weight(row, positions[e] - row * n));
    }
    return makeSparse(dtype, shape, positions, data);
  }
  const values = valuesOf(verb, x.kind === "diagonal" ? x.values : x);
  const data = allocate(verb, dtype, values.length);
  if (x.kind === "diagonal") {
    for (let i = 0; i < n; i++) data[i] = scaled(values[i], weight(i, i));
    return makeDiagonal(makeDense(dtype, [n], data));
  }
  for (let p = 0, row = 0; p < data.length; row++) {
    for (let column = 0; column < n; column++, p++) data[p] = scaled(values[p], weight(row, column));
  }
  return makeDense(dtype, shape, data);
}

function weighOnHost([x]: [AnyArray], [[below, on, above]]: [Weights], call: Call): HostArray {
  const [m, n] = sidesOf(x);
  if (x.kind !== "dense") {
    return scaleElements(x, call, (row, column) =>
      row % m > column ? below : row % m === column ? on : above,
    );
  }
  const values = (x as Dense).data;
  const data = call.allocate(call.verb, call.dtype, values.length);
  const scaleRun = (start: number, end: number, by: number) => {
    if (by === 0) for (let p = start; p < end; p++) data[p] = 0;
    else for (let p = start; p < end; p++) data[p] = values[p] * by;
  };
  for (let start = 0, row = 0; start < data.length; start += n, row = (row + 1) % m) {
    const diagonal = start + Math.min(row, n);
    scaleRun(start, diagonal, below);
    if (row < n) scaleRun(diagonal, diagonal + 1, on);
    scaleRun(diagonal + 1, start + n, above);
  }
  return makeDense(call.dtype, call.shape, data);
}

/** The verb that multiplies the two triangles of each matrix, and its diagonal, by a weight each. */
export function triangleWeigher(apply: Apply): MatrixVerbs["weighTriangles"] {
  const run = (x: AnyArray, weights: Weights) => apply(primitive, [x], [weights]) as AnyArray;
  const primitive: Primitive<[AnyArray], [Weights]> = {
    name: "weighTriangles",
    run,
    infer: ([{ shape, dtype }]) => ({ shape, dtype: floating(dtype) }),
    host: weighOnHost,
    derivative: linear((dy, step) => rerun(step, [dy])),
    batch: "stacked",
  };
  return run;
}

type Gapped = [x: AnyArray, rows: AnyArray, columns: AnyArray];

function divideOnHost([x, ...ends]: Gapped, _: [], call: Call): HostArray {
  const [m, n] = sidesOf(x);
  const [rows, columns] = ends.map((end) => valuesOf(call.verb, end));
  const ties = new Float64Array(n && columns.length / n);
  const noise = 4 * noiseOf(ends[1].dtype);
  columns.forEach((value, p) => {
    const item = Math.floor(p / n);
    ties[item] = Math.max(ties[item], noise * Math.abs(value));
  });
  return scaleElements(x, call, (row, column) => {
    const item = Math.floor(row / m);
    const gap = columns[item * n + column] - rows[row];
    return Math.abs(gap) <= ties[item] ? 0 : 1 / gap;
  });
}

/**
 * The verb that divides element (i, j) by `columns[j] − rows[i]`. Where that is within the rounding of the largest
 * column, it gives 0: of the eigenvectors that a repeated value allows, those are taken that do not turn.
 */
export function gapDivider(apply: Apply): MatrixVerbs["divideByGaps"] {
  const run = (...operands: Gapped) => apply(primitive, operands, []) as AnyArray;
  const primitive: Primitive<Gapped, []> = {
    name: "divideByGaps",
    run,
    infer: ([x, , columns]) => ({ shape: x.shape, dtype: floating(promote(x.dtype, columns.dtype)) }),
    host: divideOnHost,
    derivative: {
      forward([dx, dRows, dColumns], { operands: [x, rows, columns], value }, verbs) {
        const { add, mul, neg, reshape } = algebraOf(verbs);
        const terms = [
          dx,
          dRows && mul(value, reshape(dRows, x.shape.with(-1, 1))),
          dColumns && mul(value, neg(reshape(dColumns, x.shape.with(-2, 1)))),
        ].filter((term): term is Operand => term !== undefined);
        return run(terms.reduce((sum, term) => add(sum, term)) as AnyArray, rows, columns);
      },
      backward(dy, { operands: [, rows, columns], value }, index, { mul, neg, sum }) {
        const divided = run(dy as AnyArray, rows, columns);
        return index === 0
          ? divided
          : index === 1
            ? sum(mul(divided, value), -1)
            : neg(sum(mul(divided, value), -2));
      },
    },
    batch: batchAlike,
  };
  return run;
}
