// While a matrix changes only inside the band of its Cholesky factor, so does the factor. The general rule would pass
// through a full matrix on the way.
import { apply } from "../../dispatch/dispatch";
import {
  type AnyArray,
  type Call,
  entriesOf,
  floating,
  type HostArray,
  innermost,
  type Operand,
  type Primitive,
  toStandard,
} from "../../protocol";
import { isSparse } from "../../standard/structure";
import { add } from "../../verbs/arithmetic";
import { transpose } from "../../verbs/layout";
import { matmul } from "../../verbs/matmul";
import { choleskyDerivative, type MatrixDerivative } from "../derivatives/factorisations";
import { weighTriangles } from "../factorisation";
import { solve } from "../solve";
import { type Bands, isBanded, sampleBands } from "./bands";
import { factorTangent, matrixCotangent } from "./cholesky";
import { makeBanded } from "./family";

/** The factor, a tangent of its matrix or a cotangent of itself, and for the latter any support of the matrix. */
type Operands = [l: AnyArray, x: AnyArray, ...support: AnyArray[]];
type Params = [backward: boolean];

const throughFactor = (operands: Operands, ...params: Params): AnyArray =>
  apply(THROUGH_FACTOR, operands, params);

const lowerHalf = (x: AnyArray): AnyArray => weighTriangles(x, [1, 0.5, 0]);
const mirrored = (x: AnyArray): AnyArray => add(x, transpose(x));

/** `dL` is `L` times the lower half of `L⁻¹·dA·L⁻ᵀ`. Backwards, the same steps are transposed. */
function inFull([l, x]: Operands, [backward]: Params): AnyArray {
  const factor = backward ? transpose(l) : l;
  const reduced = solve(
    factor,
    transpose(solve(factor, mirrored(lowerHalf(backward ? matmul(factor, x) : x)))),
  );
  return backward ? lowerHalf(reduced) : matmul(l, lowerHalf(reduced));
}

/** Whether all that `x` stores below the diagonal lies on these bands. */
function liesOn(verb: string, x: AnyArray, { offsets, shape: [n] }: Bands): boolean {
  const bands = new Set(offsets);
  const isOn = (offset: number) => offset > 0 || bands.has(offset);
  if (isBanded(x)) return x.offsets.every(isOn);
  return (
    isSparse(toStandard(verb, x)) &&
    entriesOf(verb, x).positions.every((p) => isOn((p % n) - Math.floor(p / n)))
  );
}

function inBand(operands: Operands, params: Params, { verb, dtype }: Call): HostArray {
  const [l, x, support] = operands;
  const changes = params[0] ? support : x;
  if (!isBanded(l) || !changes || !liesOn(verb, changes, l)) return inFull(operands, params) as HostArray;
  const sweep = params[0] ? matrixCotangent : factorTangent;
  return makeBanded(sweep(verb, l, sampleBands(verb, x, l.offsets, "float64"), floating(dtype)));
}

const THROUGH_FACTOR: Primitive<Operands, Params> = {
  name: "choleskyTangent",
  run: throughFactor,
  infer: ([l]) => l,
  host: inBand,
  derivative: {
    forward: ([, t], { operands, params }) =>
      t && throughFactor(operands.with(1, t as AnyArray) as Operands, ...params),
    backward: (dy, { operands: [l], params: [backward] }, index, _, support) =>
      index === 1 ? throughFactor([l, dy as AnyArray, ...(support ? [support] : [])], !backward) : undefined,
    reads: (_, operand) => operand === 0,
    covers: [1, 2],
  },
  composite: inFull,
  batch: "each",
  variadic: true,
};

/** The derivative of `cholesky` for every kind. */
export const choleskyOfAnyKind: MatrixDerivative = {
  forward(tangents, step, verbs): Operand {
    if (isBanded(innermost(step.value))) return throughFactor([step.value, tangents[0]] as Operands, false);
    return choleskyDerivative({ solve, weighTriangles }).forward(tangents, step, verbs) as Operand;
  },
  reads: () => false,
};
