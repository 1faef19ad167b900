import { apply } from "../../dispatch/dispatch";
import { operand } from "../../dispatch/operand";
import { createArena } from "../../kernels";
import {
  type AnyArray,
  type Call,
  type Dense,
  type FloatDType,
  fail,
  floating,
  isTraced,
  makeDense,
  newStorage,
  type Operand,
  type Primitive,
  promote,
  type Result,
  type Storage,
  sameShape,
  showList,
  strict,
  untraced,
} from "../../protocol";
import { elementsIn } from "../../standard/elements";
import { sub } from "../../verbs/arithmetic";
import { matmul } from "../../verbs/matmul";
import { iterate, type Stopping } from "./iterate";
import { type Operator, recordOperator } from "./operator";

export interface ConjugateGradientOptions {
  /** The norm of the residual at which to stop, as a share of that of `b`: 1e-10 by default, and 1e-6 in float32. */
  readonly tolerance?: number;
  /** By default, ten times the length of `b`, and at least 100. */
  readonly maxIterations?: number;
}

type Settings = [operator: Operator, dtype: FloatDType, stopping: Stopping];

const verb = "conjugateGradient";

const MATRIX: Operator = { times: (v, [a]) => matmul(a as AnyArray, v), isSealed: true };

function stoppingFor(n: number, dtype: FloatDType, options: ConjugateGradientOptions = {}): Stopping {
  const { tolerance = dtype === "float32" ? 1e-6 : 1e-10, maxIterations = Math.max(100, 10 * n) } = options;
  if (!(Number.isFinite(tolerance) && tolerance >= 0))
    fail("bounds", verb, `tolerance is ${tolerance}; use a finite number from 0`);
  if (!(Number.isInteger(maxIterations) && maxIterations >= 0))
    fail("bounds", verb, `maxIterations is ${maxIterations}; use a whole number from 0`);
  return { tolerance, maxIterations };
}

/**
 * The `x` with `matmul(a, x)` equal to the vector `b`, for a symmetric positive definite `a`, by conjugate gradients. It
 * needs only products, so `a` may be a function of a vector, and nothing fills in. It throws `limit` if it has not
 * converged in time, and `notPositiveDefinite` if it finds that `a` is not. A derivative costs one more such solve.
 * @example
 * toArray(conjugateGradient(tridiagonal(1, [2, 2], 1), dense([3, 3]))); // => [1, 1]
 * toArray(conjugateGradient((v) => mul(v, 2), dense([3, 4]))); // => [1.5, 2]
 */
export const conjugateGradient = /* @__PURE__ */ strict(
  "conjugateGradient(a, b, { tolerance, maxIterations })",
  <B extends AnyArray, A extends AnyArray = B>(
    a: A | ((v: Dense) => A),
    given: B,
    options?: ConjugateGradientOptions,
  ): Result<A | B> => {
    const b = operand(verb, given);
    if (b.shape.length !== 1)
      fail("shape", verb, `b must be a vector, got ${showList(b.shape)}; use vmap for several`);
    const [n] = b.shape;
    if (typeof a !== "function") {
      const matrix = operand(verb, a);
      if (!sameShape(matrix.shape, [n, n]))
        fail("shape", verb, `expected a ${showList([n, n])} matrix for b, got ${showList(matrix.shape)}`);
      const dtype = floating(promote(matrix.dtype, b.dtype));
      return solveWith([b, matrix], MATRIX, dtype, stoppingFor(n, dtype, options)) as Result<A | B>;
    }
    const times = (v: AnyArray) => {
      const product = operand(verb, a(v as Dense));
      if (sameShape(product.shape, [n])) return product;
      return fail(
        "shape",
        verb,
        `the function must give a vector of length ${n}, and gave ${showList(product.shape)}`,
      );
    };
    const zeros = (dtype: FloatDType) => makeDense(dtype, [n], newStorage(verb, dtype, n));
    // A first product shows the dtype, and whether the function closes over anything traced.
    const first = times(zeros(floating(b.dtype)));
    const dtype = floating(promote(first.dtype, b.dtype));
    const [operator, captured] = isTraced(first)
      ? recordOperator(times, zeros(dtype))
      : [{ times, isSealed: false }, []];
    return solveWith([b, ...captured], operator, dtype, stoppingFor(n, dtype, options)) as Result<A | B>;
  },
);

/**
 * The operands are `b` and what the operator captured. The iteration is not differentiated. Its result stands still while
 * they change, which leaves a residual, and the solution changes by what removes that.
 */
function solveWith(operands: readonly Operand[], ...settings: Settings): AnyArray {
  const x: AnyArray = apply(ITERATE, operands, settings);
  if (!operands.some(isTraced)) return x;
  const [b, ...captured] = operands;
  return apply(FOLLOW_RESIDUAL, [x, sub(b, settings[0].times(x, captured)), ...captured], settings);
}

function iterateOnHost(
  [b, ...captured]: readonly Operand[],
  [operator, dtype, stopping]: Settings,
  { shape }: Call,
): Dense {
  const arena = createArena();
  const product = (v: Storage) =>
    elementsIn(verb, operator.times(makeDense(dtype, shape, v), captured), dtype);
  const times = (v: Storage) => {
    arena.reset();
    return operator.isSealed ? arena.run(() => product(v)) : product(v.slice());
  };
  try {
    return makeDense(
      dtype,
      shape,
      untraced(() => iterate(times, elementsIn(verb, b as AnyArray, dtype), dtype, stopping)),
    );
  } finally {
    arena.reset();
  }
}

const ITERATE: Primitive<readonly Operand[], Settings> = {
  name: verb,
  run: solveWith,
  infer: ([b], [, dtype]) => ({ shape: (b as AnyArray).shape, dtype }),
  host: iterateOnHost,
  derivative: "flat",
  batch: "each",
  variadic: true,
};

/** Gives its first operand, the solution, the derivative that its second, the residual, implies. */
const FOLLOW_RESIDUAL: Primitive<readonly Operand[], Settings> = {
  name: "followResidual",
  // At lower levels the solution has its derivative already.
  run: ([x]: readonly Operand[]) => x,
  infer: ([x]) => x as AnyArray,
  host: ([x]) => x,
  derivative: {
    forward: ([, t], { operands, params }) => t && solveWith([t, ...operands.slice(2)], ...params),
    backward: (dy, { operands, params }, index) =>
      index === 1 ? solveWith([dy, ...operands.slice(2)], ...params) : undefined,
    reads: (_, operand) => operand > 1,
  },
  batch: ({ operands: [x] }) => x,
  variadic: true,
  view: true,
};
