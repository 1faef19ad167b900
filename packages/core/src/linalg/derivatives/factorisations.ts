// How the factors of a matrix move with it. Each rule works from the factors alone.
import {
  type AnyArray,
  type Derivative,
  type DerivativeVerbs,
  makeDense,
  type Operand,
  sizeOf,
  type Tangents,
} from "../../protocol";
import { type Algebra, algebraOf, type MatrixVerbs, sidesOf, type Weights } from "./helpers";

export type MatrixDerivative = Derivative<[AnyArray], []>;
type Triangular = Pick<MatrixVerbs, "solve" | "weighTriangles">;
type Spectral = Pick<MatrixVerbs, "divideByGaps" | "weighTriangles">;
type Verbs = ReturnType<typeof algebraOf<DerivativeVerbs>>;

const LOWER_HALF: Weights = [1, 0.5, 0];
const UPPER_HALF: Weights = [0, 0.5, 1];
const BELOW: Weights = [1, 0, 0];
const UPPER: Weights = [0, 1, 1];

function fromFactors(
  forward: (da: AnyArray, factors: AnyArray[], verbs: Verbs) => Operand | Tangents,
): MatrixDerivative {
  return {
    forward: ([da], { results }, verbs) => forward(da as AnyArray, results as AnyArray[], algebraOf(verbs)),
    reads: () => false,
  };
}

/** The symmetric matrix that has the lower triangle of `x`. */
function mirrored(x: AnyArray, weigh: MatrixVerbs["weighTriangles"], { add, flip }: Algebra): AnyArray {
  const half = weigh(x, LOWER_HALF);
  return add(half, flip(half));
}

function diagonalOf(x: AnyArray, weigh: MatrixVerbs["weighTriangles"], { sum }: Algebra): Operand {
  return sum(weigh(x, [0, 1, 0]), -1);
}

/** The first `size` rows and columns of each matrix. */
function corner(x: AnyArray, size: number, { slice }: Algebra): AnyArray {
  const [m, n] = sidesOf(x);
  return m === n ? x : slice(x, x.shape.length - (m > n ? 2 : 1), 0, size);
}

/** `L⁻¹·dA·L⁻ᵀ` is `L⁻¹·dL` plus its transpose. */
export const choleskyDerivative = ({ solve, weighTriangles }: Triangular): MatrixDerivative =>
  fromFactors((da, [l], verbs) => {
    const { flip, matmul } = verbs;
    const reduced = solve(l, flip(solve(l, mirrored(da, weighTriangles, verbs))));
    // In this form the gradient's first solve is of one triangle with another like it.
    return flip(matmul(weighTriangles(reduced, UPPER_HALF), flip(l)));
  });

/** Row `i` of each matrix is row `order[i]` of that in `x`. */
function permuteRows(x: AnyArray, order: AnyArray, { add, reshape, take }: Algebra): AnyArray {
  if (x.shape.length === 2) return take(x, order, 0);
  const [m, n] = sidesOf(x);
  const starts = new Int32Array(sizeOf(order.shape.slice(0, -1))).map((_, item) => item * m);
  return take(
    reshape(x, [starts.length * m, n]),
    add(order, makeDense("int32", order.shape.with(-1, 1), starts)),
    0,
  );
}

/** `L⁻¹·dA·U⁻¹` is `L⁻¹·dL` below its diagonal, and `dU·U⁻¹` on and above it. */
export const luDerivative = ({ solve, weighTriangles }: Triangular): MatrixDerivative =>
  fromFactors((given, [l, u, order], verbs) => {
    const { flip, matmul, sub } = verbs;
    const [m, n] = sidesOf(given);
    const size = Math.min(m, n);
    const da = permuteRows(given, order, verbs);
    const overL = (x: AnyArray) => solve(corner(l, size, verbs), x);
    const overU = (x: AnyArray) => flip(solve(flip(corner(u, size, verbs)), flip(x)));
    const reduced = overL(overU(corner(da, size, verbs)));
    const [below, above] = [BELOW, UPPER].map((weights) => weighTriangles(reduced, weights));
    return [
      m > n ? weighTriangles(sub(overU(da), matmul(l, above)), BELOW) : matmul(l, below),
      m < n ? weighTriangles(sub(overL(da), matmul(below, u)), UPPER) : matmul(above, u),
    ];
  });

/** `Qᵀ·dA·R⁻¹` is the antisymmetric `Qᵀ·dQ` plus the upper triangular `dR·R⁻¹`. */
export const qrDerivative = ({ solve, weighTriangles }: Triangular): MatrixDerivative =>
  fromFactors((da, [q, r], verbs) => {
    const { add, flip, matmul, sub } = verbs;
    const [m, n] = sidesOf(da);
    const overR = flip(solve(flip(corner(r, m, verbs)), flip(m < n ? corner(da, m, verbs) : da)));
    const reduced = matmul(flip(q), overR);
    const above = add(weighTriangles(reduced, UPPER), flip(weighTriangles(reduced, BELOW)));
    return [
      sub(overR, matmul(q, above)),
      m < n
        ? weighTriangles(sub(matmul(flip(q), da), matmul(sub(reduced, above), r)), UPPER)
        : matmul(above, r),
    ];
  });

/** `Vᵀ·dA·V` has the values' tangents on its diagonal, and elsewhere the vectors' turning times the values' gaps. */
export const eighDerivative = ({ divideByGaps, weighTriangles }: Spectral): MatrixDerivative =>
  fromFactors((da, [values, vectors], verbs) => {
    const { flip, matmul } = verbs;
    const reduced = matmul(matmul(flip(vectors), mirrored(da, weighTriangles, verbs)), vectors);
    return [
      diagonalOf(reduced, weighTriangles, verbs),
      matmul(vectors, divideByGaps(reduced, values, values)),
    ];
  });

/** The symmetric part of `Uᵀ·dA·V` turns both factors alike, and the antisymmetric part turns them apart. */
export const svdDerivative = ({ divideByGaps, weighTriangles }: Spectral): MatrixDerivative =>
  fromFactors((da, [u, s, vt], verbs) => {
    const { add, flip, matmul, mul, neg, sub, zeros } = verbs;
    const v = flip(vt);
    const reduced = matmul(matmul(flip(u), da), v);
    const half = mul(reduced, 0.5);
    const alike = divideByGaps(add(half, flip(half)), s, s);
    const apart = divideByGaps(sub(half, flip(half)), neg(s), s);
    /** A factor with more rows than columns also leaves its own span. */
    const moved = (factor: AnyArray, turn: AnyArray, image: () => AnyArray, inSpan: AnyArray) => {
      const [rows, columns] = sidesOf(factor);
      if (rows === columns) return matmul(factor, turn);
      const outside = sub(image(), matmul(factor, inSpan));
      return add(matmul(factor, turn), divideByGaps(outside, zeros(factor.shape.slice(0, -1), s.dtype), s));
    };
    return [
      moved(u, add(alike, apart), () => matmul(da, v), reduced),
      diagonalOf(reduced, weighTriangles, verbs),
      flip(moved(v, sub(alike, apart), () => matmul(flip(da), u), flip(reduced))),
    ];
  });
