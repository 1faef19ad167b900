import { apply } from "../dispatch/dispatch";
import { operand } from "../dispatch/operand";
import {
  type AnyArray,
  type BasicVerbs,
  checkAxis,
  checkShape,
  type Dense,
  type Derivative,
  dtypeOf,
  fail,
  floating,
  type Layout,
  makeDense,
  type Operand,
  type Primitive,
  promote,
  type Result,
  type Shape,
  sameShape,
  showList,
  strict,
} from "../protocol";
import { concatStandard } from "../standard/place";
import { reshape } from "./layout";

type Arrays = readonly AnyArray[];

function operandList(verb: string, xs: readonly Operand[]): AnyArray[] {
  if (!Array.isArray(xs) || xs.length === 0) fail("shape", verb, "expected a list of one array or more");
  const arrays = new Array<AnyArray>(xs.length);
  for (let i = 0; i < xs.length; i++) arrays[i] = operand(verb, xs[i]);
  return arrays;
}

/**
 * Joins arrays along an existing axis, by default the first. Sparse arrays give a sparse one.
 * @example
 * toArray(concat([dense([1, 2]), dense([3])], 0)); // => [1, 2, 3]
 */
export const concat = /* @__PURE__ */ strict(
  "concat(xs, axis)",
  <X extends Arrays>(given: X, axis = 0): Result<X[number]> => {
    const xs = operandList("concat", given);
    return apply(CONCAT, xs, [checkAxis("concat", axis, xs[0].shape.length)]);
  },
);

function agreeOffAxis(a: Shape, b: Shape, axis: number): boolean {
  for (let i = 0; i < a.length; i++) if (i !== axis && a[i] !== b[i]) return false;
  return a.length === b.length;
}

function joinedLayout(xs: Arrays, [axis]: [number]): Layout {
  const first = xs[0].shape;
  let { dtype } = xs[0];
  let length = 0;
  for (const x of xs) {
    if (!agreeOffAxis(first, x.shape, axis)) {
      fail("shape", "concat", `${showList(first)} and ${showList(x.shape)} differ off axis ${axis}`);
    }
    dtype = promote(dtype, x.dtype);
    length += x.shape[axis];
  }
  return { shape: checkShape("concat", first.with(axis, length)), dtype };
}

/** The parts of `dy` that came from each of `xs`. A slice of a sparse array may read every entry, so it cuts in halves. */
function cutInHalves(dy: AnyArray, xs: Arrays, axis: number, verbs: BasicVerbs): AnyArray[] {
  if (xs.length === 1) return [dy];
  const first = xs.slice(0, xs.length >> 1);
  const cut = first.reduce((length, x) => length + x.shape[axis], 0);
  return cutInHalves(verbs.slice(dy, axis, 0, cut), first, axis, verbs).concat(
    cutInHalves(verbs.slice(dy, axis, cut), xs.slice(first.length), axis, verbs),
  );
}

/** A function that gives each part of `dy`, at a cost that does not grow with the length of the list. */
function partsOf(dy: AnyArray, xs: Arrays, axis: number, verbs: BasicVerbs): (index: number) => AnyArray {
  if (dy.kind !== "dense" && !dy.tracer && !dy.device && xs.length > 2) {
    const parts = cutInHalves(dy, xs, axis, verbs);
    return (index) => parts[index];
  }
  let end = 0;
  const starts = [0, ...xs.map((x) => (end += x.shape[axis]))];
  return (index) => verbs.slice(dy, axis, starts[index], starts[index + 1]);
}

const lastCut = /* @__PURE__ */ new WeakMap<Arrays, { dy: Operand; part: (index: number) => AnyArray }>();

const derivative: Derivative<Arrays, [number]> = {
  forward: (tangents, { operands, params: [axis], value }, { zeros }) =>
    concat(
      operands.map(
        (x, i) => (tangents[i] as AnyArray | undefined) ?? zeros(x.shape, floating(dtypeOf(value))),
      ),
      axis,
    ),
  backward(dy, { operands, params: [axis] }, index, verbs) {
    if (lastCut.get(operands)?.dy !== dy)
      lastCut.set(operands, { dy, part: partsOf(dy as AnyArray, operands, axis, verbs) });
    return lastCut.get(operands)?.part(index);
  },
  reads: () => false,
};

const CONCAT: Primitive<Arrays, [axis: number]> = {
  name: "concat",
  run: concat,
  infer: joinedLayout,
  host: concatStandard,
  derivative,
  batch({ operands, params: [axis], isBatched, size }, { broadcastTo }) {
    const device = operands.find((x) => x.device)?.device;
    return concat(
      operands.map((x, i) => (isBatched[i] ? x : broadcastTo(device?.upload(x) ?? x, [size, ...x.shape]))),
      axis + 1,
    );
  },
  moves: true,
  variadic: true,
};

/**
 * Joins arrays of one shape along a new axis, by default the first.
 * @example
 * toArray(stack([dense([1, 2]), dense([3, 4])], 1)); // => [[1, 3], [2, 4]]
 */
export const stack = /* @__PURE__ */ strict(
  "stack(xs, axis)",
  <X extends readonly Operand[]>(given: X, along = 0): Result<X[number]> => {
    const xs = operandList("stack", given);
    const { shape } = xs[0];
    const axis = checkAxis("stack", along, shape.length + 1);
    const other = xs.find((x) => !sameShape(x.shape, shape));
    if (other) fail("shape", "stack", `shapes differ, ${showList(shape)} and ${showList(other.shape)}`);
    const item = shape.toSpliced(axis, 0, 1);
    const items = xs.map((x) =>
      x.kind === "dense" ? makeDense(x.dtype, item, (x as Dense).data) : reshape(x, item),
    );
    return apply(CONCAT, items, [axis]);
  },
);
