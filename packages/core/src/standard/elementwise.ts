// Elementwise functions on standard kinds. Which structure survives follows from what the function does to zeros.
// Each shortcut declines with `undefined`, and the last resort is dense.
import { applyScalar, sumRows } from "../kernels";
import {
  type Call,
  cast,
  type Dense,
  type HostArray,
  hasStructuralZeros,
  isSparseEnough,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  newStorage,
  type Operands,
  type RowSparse,
  type Sparse,
  type Square,
  type StandardArray,
  sameShape,
  sizeOf,
  toStandard,
} from "../protocol";
import { signsOf } from "../scalar/derivative";
import type { ScalarOp } from "../scalar/expression";
import { sub } from "../scalar/instructions";
import { addEntries } from "./accumulate";
import { elementsIn, resultFor } from "./elements";
import { elementwiseDense, workingDType } from "./elementwise-dense";
import { broadcastEntries } from "./positions";
import { onCommonRows } from "./row-blocks";
import { intersect, nonzeroEntries, sample, storedPositions, unionOf, unite } from "./sample";
import { isSparse, isTriangular, storedCount, storedValues, withValues } from "./structure";

type Side = StandardArray | number;

/** A call whose operands are standard kinds. Those that hold just one value are `scalars`, and the rest `arrays`. */
interface Case {
  readonly op: ScalarOp;
  readonly call: Call;
  readonly sides: readonly Side[];
  readonly scalars: readonly (Dense | number | undefined)[];
  readonly arrays: readonly StandardArray[];
}

export function elementwiseStandard(operands: Operands, _: unknown, call: Call): HostArray {
  if (operands.every((x) => typeof x === "number" || x.kind === "dense"))
    return elementwiseDense(operands, call);
  const op = call.primitive.scalar as ScalarOp;
  const sides = operands.map((x) => (typeof x === "number" ? x : toStandard(call.verb, x)));
  const scalars = sides.map((x, i) => asScalar(x, op.absorbs?.includes(i)));
  // Among scalars alone, the array with the most structure gives the result its kind.
  if (!scalars.includes(undefined)) {
    const kept = sides.findIndex((x) => typeof x !== "number" && x.kind !== "dense");
    if (kept >= 0) scalars[kept] = undefined;
  }
  const arrays = sides.filter((_, i) => scalars[i] === undefined) as StandardArray[];
  const given = { op, call, sides, scalars, arrays };
  return (
    ofOneKind(given) ?? masked(given) ?? merged(given) ?? addedToCopy(given) ?? elementwiseDense(sides, call)
  );
}

/** The one value that `x` stands for, as a number or a 0-d array. */
function asScalar(x: Side, absorbs = false): Dense | number | undefined {
  if (typeof x === "number") return x;
  if (x.kind === "dense" && x.data.length === 1) return makeDense(x.dtype, [], x.data);
  // Outside products, an array that stores nothing is the number 0.
  const isZero = x.kind === "sparse" && x.values.length === 0 && !absorbs;
  return isZero ? makeDense(x.dtype, [], newStorage("zeros", x.dtype, 1)) : undefined;
}

/** Runs the verb with each array replaced. */
function runOn({ call, sides, scalars }: Case, replace: (x: StandardArray) => HostArray): HostArray {
  return call.run(...sides.map((x, i) => scalars[i] ?? replace(x as StandardArray))) as HostArray;
}

function absorbing({ op, sides, scalars }: Case): StandardArray[] {
  return sides.filter(
    (x, i) => op.absorbs?.includes(i) && scalars[i] === undefined && hasStructuralZeros(x),
  ) as StandardArray[];
}

/** Whether the result is zero wherever all the arrays have structural zeros. */
function keepsZeros(given: Case): boolean {
  const dtype = workingDType(given.sides, given.call);
  const values = given.scalars.map((x = 0) => cast(typeof x === "number" ? x : x.data[0], dtype));
  return absorbing(given).length > 0 || given.op.value(...values) === 0;
}

/** Arrays that store the same positions keep their kind, and the function runs on their values alone. */
function ofOneKind(given: Case): HostArray | undefined {
  const { arrays, call, op } = given;
  const [first] = arrays;
  if (!first || first.kind === "dense") return undefined;
  if (!arrays.every((x) => x.kind === first.kind && sameShape(x.shape, call.shape))) return undefined;
  if (arrays.length > 1) {
    if (first.kind === "transposed") {
      const parent = runOn(given, (x) => (x as typeof first).parent) as StandardArray;
      return parent.kind === "dense" || parent.kind === "rowSparse" ? makeTransposed(parent) : undefined;
    }
    if (first.kind === "sparse" && arrays.some((x) => (x as Sparse).positions !== first.positions))
      return undefined;
    if (first.kind === "rowSparse") {
      const signs = signsOf(op);
      return signs && sumOfRows(first, arrays[1] as RowSparse, signs[1], call);
    }
  }
  return !hasStructuralZeros(first) || keepsZeros(given)
    ? withValues(first, runOn(given, storedValues))
    : undefined;
}

/** `out = sign·x`, without the −0 that a structural zero must not get. */
function setSigned(out: Dense, x: Dense, sign: number): void {
  if (sign < 0) applyScalar(sub, out.dtype, out, [0, x]);
  else if (out.data !== x.data) out.data.set(x.data);
}

function sumOfRows(
  a: RowSparse,
  b: RowSparse,
  sign: number,
  { verb, dtype, shape, allocate }: Call,
): RowSparse {
  const rows = new Int32Array(a.rows.length + b.rows.length);
  rows.set(a.rows);
  rows.set(b.rows, a.rows.length);
  const values = allocate(verb, dtype, a.values.length + b.values.length);
  values.set(a.values);
  setSigned(
    makeDense(dtype, [b.values.length], values.subarray(a.values.length)),
    storedValues(b) as Dense,
    sign,
  );
  const summed = sumRows(values, rows, sizeOf(shape, 1), (length) => allocate(verb, dtype, length));
  return makeRowSparse(dtype, shape, summed.rows, summed.values);
}

/** The function at these positions alone. */
function atPositions(given: Case, positions: Float64Array): Sparse {
  const { verb, dtype, shape } = given.call;
  const values = runOn(given, (x) => sample(verb, x, shape, positions));
  return makeSparse(dtype, shape, positions, (values as Dense).data);
}

/** A function that is zero wherever `mask` has a structural zero is computed only where that stores something. */
function onPattern(given: Case, mask: StandardArray): HostArray {
  const { arrays, call } = given;
  const { verb, shape } = call;
  const masks = absorbing(given);
  const rowsAreEnough = arrays.every((x) => x === mask || masks.includes(x) || !hasStructuralZeros(x));
  const byRows =
    rowsAreEnough &&
    onCommonRows(arrays, shape, (...blocks) => runOn(given, (x) => blocks[arrays.indexOf(x)]));
  if (byRows) return byRows;
  if (masks.length > 1) {
    const [positions, a, b] = intersect(verb, masks[0], masks[1], shape);
    if (arrays.length > 2) return atPositions(given, positions);
    return makeSparse(
      call.dtype,
      shape,
      positions,
      (runOn(given, (x) => (x === masks[0] ? a : b)) as Dense).data,
    );
  }
  if (!sameShape(mask.shape, shape)) return atPositions(given, broadcastEntries(verb, mask, shape).positions);
  if (!isSparse(mask))
    return makeSquare((mask as Square).kind, elementwiseDense(given.sides, { ...call, out: undefined }));
  const positions = storedPositions(verb, mask);
  return withValues(
    mask,
    runOn(given, (x) => (x === mask ? storedValues(x) : sample(verb, x, shape, positions))),
  );
}

/**
 * A product keeps the structural zeros of a factor. So does a function such as a quotient, which maps 0 to 0 beside
 * most values; only the positions where it does not, as in the row of a zero divisor, are filled in.
 */
function masked(given: Case): HostArray | undefined {
  const { op, arrays, sides, call } = given;
  const [factor] = absorbing(given);
  if (factor) return onPattern(given, factor);
  const [mask, ...more] = arrays.filter(hasStructuralZeros);
  if (!mask || more.length > 0 || arrays.length === 1) return undefined;
  if ([1.5, -1.5].some((usual) => op.value(...sides.map((x) => (x === mask ? 0 : usual))) !== 0))
    return undefined;
  const zero = makeDense(mask.dtype, [], newStorage(call.verb, mask.dtype, 1));
  const exceptions = nonzeroEntries(
    call.verb,
    runOn(given, (x) => (x === mask ? zero : x)),
  );
  if (exceptions.values.length === 0) return onPattern(given, mask);
  const size = sizeOf(call.shape);
  const share = (x: StandardArray) => storedCount(x) / sizeOf(x.shape);
  if (!isSparseEnough(size * (share(mask) + share(exceptions)), size)) return undefined;
  return atPositions(given, unionOf(call.verb, [mask, exceptions], call.shape));
}

/** Where zeros give a zero, the result stores what any operand stores. */
function merged(given: Case): HostArray | undefined {
  const { arrays, call } = given;
  const { verb, shape } = call;
  if (arrays.length < 2 || !keepsZeros(given)) return undefined;
  if (arrays.every(isSparse)) {
    if (arrays.length > 2) return atPositions(given, unionOf(verb, arrays, shape));
    const [positions, ...values] = unite(
      verb,
      broadcastEntries(verb, arrays[0], shape),
      broadcastEntries(verb, arrays[1], shape),
    );
    return makeSparse(
      call.dtype,
      shape,
      positions,
      (runOn(given, () => values.shift() as Dense) as Dense).data,
    );
  }
  const square = arrays.find((x) => isTriangular(x) || x.kind === "symmetric") as Square | undefined;
  const fits = (x: StandardArray) =>
    (x.kind === "diagonal" || x.kind === square?.kind) && sameShape(x.shape, shape);
  if (!square || !arrays.every(fits)) return undefined;
  return makeSquare(square.kind, elementwiseDense(given.sides, { ...call, out: undefined }));
}

/** Adding an array with few entries is a copy of the other one, and one addition an entry. */
function addedToCopy({ op, arrays, call }: Case): Dense | undefined {
  const { verb, dtype, shape } = call;
  const few = arrays.findLastIndex(isSparse);
  const signs = few >= 0 && arrays.length === 2 && sameShape(arrays[0].shape, arrays[1].shape) && signsOf(op);
  if (!signs) return undefined;
  const whole = makeDense(dtype, shape, elementsIn(verb, arrays[1 - few], dtype));
  const result = resultFor(call);
  setSigned(result, whole, signs[1 - few]);
  addEntries(verb, result.data, arrays[few], signs[few]);
  return result;
}
