// Elementwise verbs on two standard kinds. Each shortcut declines with `undefined`; the last resort is dense.
import { binary, scalarBinary, sumRows } from "../kernels";
import {
  type BinaryVerb,
  type Call,
  cast,
  type Dense,
  type HostArray,
  makeDense,
  makeRowSparse,
  makeSparse,
  makeSquare,
  makeTransposed,
  newStorage,
  type Operand,
  type RowSparse,
  type Square,
  type StandardArray,
  sameShape,
  sizeOf,
  toStandard,
} from "../protocol";
import { addEntries } from "./accumulate";
import { binaryDense, workingDType } from "./binary-dense";
import { convert, elementsIn, resultFor } from "./elements";
import { broadcastEntries } from "./positions";
import { onCommonRows } from "./row-blocks";
import { intersect, sample, storedPositions, unite } from "./sample";
import { hasZeros, isThin, isTriangular, storedValues, withValues } from "./structure";

type BinaryCall = Call<BinaryVerb>;
type Side = StandardArray | number;

export function binaryStandard([left, right]: [Operand, Operand], call: BinaryCall): Operand {
  const a = typeof left === "number" ? left : toStandard(call.verb, left);
  const b = typeof right === "number" ? right : toStandard(call.verb, right);
  if (typeof a === "number" && typeof b === "number") return scalarBinary(call.verb, a, b);
  if (isPlain(a) && isPlain(b)) return binaryDense(a, b, call);
  const scaled = withScalar(a, b, false, call) ?? withScalar(b, a, true, call);
  if (scaled || typeof a === "number" || typeof b === "number") return scaled ?? binaryDense(a, b, call);
  return (
    ofOneKind(a, b, call) ??
    masked(a, b, call) ??
    merged(a, b, call) ??
    addedToCopy(a, b, call) ??
    binaryDense(a, b, call)
  );
}

function isPlain(x: Side): boolean {
  return typeof x === "number" || x.kind === "dense";
}

/** The one value that `x` stands for, as a number or a 0-d array. */
function asScalar(x: Side, verb: BinaryVerb): Dense | number | undefined {
  if (typeof x === "number") return x;
  if (x.kind === "dense" && x.data.length === 1) return makeDense(x.dtype, [], x.data);
  // Outside products, an array that stores nothing is the number 0.
  const isZero = x.kind === "sparse" && x.values.length === 0 && verb !== "mul";
  return isZero ? makeDense(x.dtype, [], newStorage(verb, x.dtype, 1)) : undefined;
}

/** A scalar acts on the stored values alone, if it leaves zeros as they are. */
function withScalar(x: Side, other: Side, scalarFirst: boolean, call: BinaryCall): HostArray | undefined {
  const { verb } = call;
  const scalar = asScalar(other, verb);
  if (scalar === undefined || typeof x === "number" || !sameShape(x.shape, call.shape)) return undefined;
  if (hasZeros(x) && verb !== "mul") {
    const value = cast(typeof scalar === "number" ? scalar : scalar.data[0], workingDType(x, scalar, call));
    if ((scalarFirst ? scalarBinary(verb, value, 0) : scalarBinary(verb, 0, value)) !== 0) return undefined;
  }
  const values = storedValues(x);
  return withValues(x, (scalarFirst ? call.run(scalar, values) : call.run(values, scalar)) as HostArray);
}

function keepsZeros(verb: BinaryVerb): boolean {
  return scalarBinary(verb, 0, 0) === 0;
}

/** Two arrays of one kind and shape keep that kind. */
function ofOneKind(a: StandardArray, b: StandardArray, call: BinaryCall): HostArray | undefined {
  if (a.kind !== b.kind || a.kind === "sparse" || !sameShape(a.shape, b.shape)) return undefined;
  if (a.kind === "transposed") {
    const parent = call.run(a.parent, (b as typeof a).parent) as StandardArray;
    return parent.kind === "dense" || parent.kind === "rowSparse" ? makeTransposed(parent) : undefined;
  }
  if (a.kind === "rowSparse") return isSum(call) ? sumOfRows(a, b as RowSparse, call) : undefined;
  if (hasZeros(a) && !keepsZeros(call.verb)) return undefined;
  return withValues(a, call.run(storedValues(a), storedValues(b)) as HostArray);
}

function isSum({ verb }: BinaryCall): boolean {
  return verb === "add" || verb === "sub";
}

function sumOfRows(a: RowSparse, b: RowSparse, { verb, dtype, shape, allocate }: BinaryCall): RowSparse {
  const rows = new Int32Array(a.rows.length + b.rows.length);
  rows.set(a.rows);
  rows.set(b.rows, a.rows.length);
  const values = allocate(verb, dtype, a.values.length + b.values.length);
  values.set(a.values);
  binary(verb, values.subarray(a.values.length), 0, convert(verb, b.values, b.dtype, dtype));
  const summed = sumRows(values, rows, sizeOf(shape, 1), (length) => allocate(verb, dtype, length));
  return makeRowSparse(dtype, shape, summed.rows, summed.values);
}

/** Whether the result is zero wherever an operand has a structural zero. */
function isMasked(a: StandardArray, b: StandardArray, verb: BinaryVerb): boolean {
  if (verb === "mul") return hasZeros(a) || hasZeros(b);
  if (!hasZeros(a) || hasZeros(b)) return false;
  if (verb !== "div") return verb.endsWith("Pullback");
  const divisors = (storedValues(b) as Dense).data;
  for (let i = 0; i < divisors.length; i++) if (!divisors[i]) return false;
  return true;
}

/** A product is computed only where both operands store something. */
function masked(a: StandardArray, b: StandardArray, call: BinaryCall): HostArray | undefined {
  const { verb, shape } = call;
  if (!isMasked(a, b, verb)) return undefined;
  const byRows = onCommonRows(a, b, shape, call.run);
  if (byRows) return byRows;
  const [mask, other] = hasZeros(a) ? [a, b] : [b, a];
  if (!hasZeros(other) && sameShape(mask.shape, shape)) {
    if (!isThin(mask))
      return makeSquare((mask as Square).kind, binaryDense(a, b, { ...call, out: undefined }));
    const sampled = sample(verb, other, shape, storedPositions(verb, mask));
    const values = mask === a ? call.run(storedValues(a), sampled) : call.run(sampled, storedValues(b));
    return withValues(mask, values as HostArray);
  }
  const [positions, x, y] = intersect(verb, a, b, shape);
  return makeSparse(call.dtype, shape, positions, (call.run(x, y) as Dense).data);
}

/** Where two zeros give a zero, the result stores what either operand stores. */
function merged(a: StandardArray, b: StandardArray, call: BinaryCall): HostArray | undefined {
  const { verb, shape } = call;
  if (!keepsZeros(verb)) return undefined;
  if (isThin(a) && isThin(b)) {
    const [positions, x, y] = unite(verb, broadcastEntries(verb, a, shape), broadcastEntries(verb, b, shape));
    return makeSparse(call.dtype, shape, positions, (call.run(x, y) as Dense).data);
  }
  const square = a.kind === "diagonal" ? b : b.kind === "diagonal" ? a : undefined;
  if (!square || !(isTriangular(square) || square.kind === "symmetric")) return undefined;
  if (!sameShape(a.shape, b.shape)) return undefined;
  return makeSquare(square.kind, binaryDense(a, b, { ...call, out: undefined }));
}

/** Adding a thin array is a copy of the other one, and one addition an entry. */
function addedToCopy(a: StandardArray, b: StandardArray, call: BinaryCall): Dense | undefined {
  const { verb } = call;
  if (!isSum(call) || !(isThin(a) || isThin(b)) || !sameShape(a.shape, b.shape)) return undefined;
  const [thin, whole] = isThin(b) ? [b, a] : [a, b];
  const values = elementsIn(verb, whole, call.dtype);
  const result = resultFor(call);
  if (verb === "sub" && thin !== b) binary("sub", result.data, 0, values);
  else if (result.data !== values) result.data.set(values);
  addEntries(verb, result.data, thin, verb === "sub" && thin === b ? -1 : 1);
  return result;
}
