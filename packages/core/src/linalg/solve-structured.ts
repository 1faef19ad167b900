// Inverses and solutions at the cost of a matrix's structure.
import {
  type AnyArray,
  type Call,
  type Dense,
  type DType,
  entriesOf,
  type HostArray,
  makeDense,
  makeDiagonal,
  makeSparse,
  makeSquare,
  newStorage,
  type Shape,
  type Storage,
  sparseFromEntries,
  storedAt,
  toStandard,
} from "../protocol";
import { elementsIn, resultFor } from "../standard/elements";
import { isSparse, isTriangular } from "../standard/structure";
import { div } from "../verbs/arithmetic";
import { astype } from "../verbs/convert";
import { take } from "../verbs/gather";
import { reshape } from "../verbs/layout";
import { triangularFactors } from "./dense/factors";
import { invertFactored, solveFactored } from "./dense/systems";
import { type Form, hasZero } from "./forms";
import { forEachItem } from "./items";
import { failSingular } from "./singular";

type Structured = Exclude<Form, { form: "full" }>;
type Wanted = Pick<Call, "verb" | "shape" | "dtype">;

function checkRegular(
  verb: string,
  a: Structured,
  shape: Shape,
): asserts a is Exclude<Structured, { form: "deficient" }> {
  if (a.form === "deficient" || ("values" in a && hasZero(a.values))) failSingular(verb, shape);
}

const inDType = (x: HostArray, dtype: DType): HostArray => (x.dtype === dtype ? x : astype(x, dtype));

/** Row `i` of `b` over `v[i]`, which keeps the zeros that `b` does not store. */
function divideRows(array: AnyArray, v: HostArray, { verb, dtype, shape }: Wanted): HostArray {
  const b = toStandard(verb, array);
  const divisors = inDType(v, dtype);
  if (b.kind === "diagonal") return makeDiagonal(div(b.values, divisors));
  if (isSparse(b)) {
    const { positions, values } = entriesOf(verb, b);
    const width = shape[1] ?? 1;
    const quotients = newStorage(verb, dtype, values.length);
    for (let e = 0; e < values.length; e++)
      quotients[e] = values[e] / (storedAt(v, Math.floor(positions[e] / width)) ?? 0);
    return makeSparse(dtype, shape, positions.slice(), quotients);
  }
  const full = makeDense(dtype, shape, elementsIn(verb, b, dtype));
  const quotients = div(full, shape.length > 1 ? reshape(divisors, [shape[0], 1]) : divisors);
  return isTriangular(b) ? makeSquare(b.kind, quotients as Dense) : quotients;
}

/** Solves with a triangle, for these right-hand sides or else for the identity. */
function solveTriangle(kind: "upper" | "lower", data: Storage, sides: Storage[], call: Wanted): Dense {
  const [n, k = 1] = call.shape;
  const result = resultFor({ ...call, out: undefined });
  forEachItem(call.verb, 1, n * n * k, 1 + sides.length, [data, ...sides, result.data], (scratch, items) => {
    const factors = triangularFactors(scratch, items[0], n, kind) ?? failSingular(call.verb, [n, n]);
    if (sides.length) solveFactored(scratch, items[2], factors, items[1], k);
    else invertFactored(scratch, items[1], factors);
  });
  return result;
}

export function invertStructured(a: Structured, call: Wanted): HostArray {
  const { verb, dtype, shape } = call;
  const n = shape[0];
  checkRegular(verb, a, shape);
  if (a.form === "diagonal") return makeDiagonal(div(1, a.values));
  if (a.form === "permuted") {
    const positions = new Float64Array(a.columns).map((column, row) => column * n + row);
    return sparseFromEntries(dtype, shape, positions, elementsIn(verb, div(1, a.values), dtype));
  }
  return makeSquare(a.form, solveTriangle(a.form, a.data, [], call));
}

/** `b` is a vector or one matrix. */
export function solveStructured(a: Structured, b: AnyArray, call: Wanted): HostArray {
  const { verb, shape } = call;
  checkRegular(verb, a, [shape[0], shape[0]]);
  if (a.form === "diagonal") return divideRows(b, a.values, call);
  if (a.form === "permuted") {
    const rows = new Int32Array(shape[0]);
    for (let i = 0; i < rows.length; i++) rows[a.columns[i]] = i;
    return take(divideRows(b, a.values, call), makeDense("int32", [rows.length], rows), 0);
  }
  const x = solveTriangle(a.form, a.data, [elementsIn(verb, b, b.dtype)], call);
  return b.kind === a.form || b.kind === "diagonal" ? makeSquare(a.form, x) : x;
}
