// Inverses and solutions at the cost of a matrix's structure.
import { matrixIn } from "../kernels/product/matrix";
import {
  type AnyArray,
  type Call,
  castStorage,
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
import { convert, elementsIn } from "../standard/elements";
import { isThin, isTriangular } from "../standard/structure";
import { div } from "../verbs/binary";
import { astype } from "../verbs/convert";
import { reshape } from "../verbs/layout";
import { take } from "../verbs/select";
import { type Form, hasZero } from "./forms";
import { failSingular } from "./singular";
import { substitute } from "./substitute";

type Structured = Exclude<Form, { form: "full" }>;
type Wanted = Pick<Call, "verb" | "shape" | "dtype">;

function checkRegular(
  verb: string,
  a: Structured,
  shape: Shape,
): asserts a is Exclude<Structured, { form: "deficient" }> {
  if (a.form === "deficient" || ("values" in a && hasZero(a.values))) failSingular(verb, shape);
  if ("data" in a)
    for (let at = 0; at < a.data.length; at += shape[0] + 1) if (a.data[at] === 0) failSingular(verb, shape);
}

const inDType = (x: HostArray, dtype: DType): HostArray => (x.dtype === dtype ? x : astype(x, dtype));

/** Row `i` of `b` over `v[i]`, which keeps the zeros that `b` does not store. */
function divideRows(array: AnyArray, v: HostArray, { verb, dtype, shape }: Wanted): HostArray {
  const b = toStandard(verb, array);
  const divisors = inDType(v, dtype);
  if (b.kind === "diagonal") return makeDiagonal(div(b.values, divisors));
  if (isThin(b)) {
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

/** Solves with a triangle in `x`, a float64 copy of the right-hand sides that it takes over. */
function solveTriangle(
  kind: "upper" | "lower",
  data: Storage,
  x: Float64Array,
  { verb, dtype, shape }: Wanted,
): Dense {
  const [n, k = 1] = shape;
  substitute(matrixIn(data, 0, n), matrixIn(x, 0, k), n, k, kind === "lower", false);
  return makeDense(dtype, shape, convert(verb, x, "float64", dtype));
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
  const identity = new Float64Array(n * n);
  for (let at = 0; at < identity.length; at += n + 1) identity[at] = 1;
  return makeSquare(a.form, solveTriangle(a.form, a.data, identity, call));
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
  const x = solveTriangle(a.form, a.data, castStorage(verb, elementsIn(verb, b, b.dtype), "float64"), call);
  return b.kind === a.form || b.kind === "diagonal" ? makeSquare(a.form, x) : x;
}
