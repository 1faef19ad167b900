import {
  type AnyArray,
  type Call,
  castStorage,
  checkedCast,
  foldOf,
  indexAt,
  makeDense,
  makeSparse,
  newStorage,
  type OneElementFields,
  type Operand,
  type ReduceVerb,
  type Rules,
  sameShape,
  sizeOf,
} from "@structured-arrays/core/protocol";
import { makeZeros } from "../fill/array";
import type { OwnRules } from "../operands";
import { numberIn, valueOnPattern } from "../scalars";
import type { OneElementMaker } from "../types";
import { isOneElement, positionOf } from "./position";
import { productRules } from "./products";

/** The element repeats to the end of its line. */
function cumsum(x: OneElementFields, axis: number, { verb, dtype, shape }: Call<"cumsum">): Operand {
  const count = shape[axis] - x.index[axis];
  const start = positionOf(x);
  const step = sizeOf(shape, axis + 1);
  const positions = newStorage(verb, "float64", count).map((_, i) => start + i * step);
  return makeSparse(dtype, shape, positions, newStorage(verb, dtype, count).fill(x.value));
}

/** The rules receive the functions that make this kind, as those in turn need the rules. */
export function oneElementRules(makeOneElement: OneElementMaker): Rules {
  function elementwise(operands: readonly Operand[], call: Call): Operand | undefined {
    const { index } = operands.find(isOneElement) as OneElementFields;
    const value = valueOnPattern(operands, (x) => isOneElement(x) && sameShape(x.index, index), call);
    return value === undefined ? undefined : makeOneElement(value, index, call);
  }

  /** Every other line reduces to 0. The element's own line reduces as the element and one neighbour do. */
  function reduce(x: OneElementFields, axis: number | undefined, call: Call<ReduceVerb>): Operand {
    const [length, place] =
      axis === undefined ? [sizeOf(x.shape), positionOf(x)] : [x.shape[axis], x.index[axis]];
    const line = length === 1 ? [x.value] : place === 0 ? [x.value, 0] : [0, x.value];
    let value = numberIn(
      call.run(makeDense(x.dtype, [line.length], castStorage(call.verb, line, x.dtype)), undefined),
    );
    const { gives } = foldOf(call);
    if (gives === "mean") value = x.value / length;
    else if (value && place && gives === "position") value = place;
    return call.shape.length === 0
      ? value
      : makeOneElement(value, x.index.toSpliced(axis as number, 1), call);
  }

  function concat(xs: readonly AnyArray[], axis: number, call: Call<"concat">): Operand | undefined {
    const at = xs.findIndex(isOneElement);
    if (xs.some((x, i) => i !== at && x.kind !== "zeros")) return undefined;
    const { value, index } = xs[at] as OneElementFields;
    const place = xs.slice(0, at).reduce((start, x) => start + x.shape[axis], index[axis]);
    return makeOneElement(value, index.with(axis, place), call);
  }

  const rules: OwnRules<OneElementFields> = {
    elementwise,
    astype: (x, dtype, call) => makeOneElement(checkedCast(call.verb, x.value, dtype), x.index, call),
    transpose: (x, axes, call) =>
      makeOneElement(
        x.value,
        axes.map((axis) => x.index[axis]),
        call,
      ),
    reshape: (x, shape, call) => makeOneElement(x.value, indexAt(positionOf(x), shape), call),
    slice: ({ value, index }, axis, start, end, call) =>
      index[axis] >= start && index[axis] < end
        ? makeOneElement(value, index.with(axis, index[axis] - start), call)
        : makeZeros(call),
    diag: ({ value, index: [row, column] }, call) =>
      row === column ? makeOneElement(value, [row], call) : makeZeros(call),
    concat,
    cumsum,
    reduce,
    ...productRules(makeOneElement),
  };

  return rules as Rules;
}
