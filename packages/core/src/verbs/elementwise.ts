// Makes a verb of a scalar function. Its checks, its rule for every kind, its derivatives and its batched form are
// the same for all such functions.
import { apply } from "../dispatch/dispatch";
import { elementwiseOperand } from "../dispatch/operand";
import {
  type AnyArray,
  type BroadcastResult,
  broadcastShapes,
  commonDType,
  type Derivative,
  type DerivativeVerbs,
  type DType,
  type ElementwiseResult,
  type Operand,
  type Operands,
  type Plain,
  type Primitive,
  rerun,
  type SameShape,
  type Shape,
  type Step,
  sameShape,
  shapeOf,
  strict,
  summable,
  tracing,
} from "../protocol";
import { linksOf } from "../scalar/derivative";
import type { ScalarOp } from "../scalar/expression";
import { elementwiseStandard } from "../standard/elementwise";

/** An elementwise function of one array or number. With `out`, it fills and returns that array. */
export interface UnaryFunction {
  <X extends Operand>(x: X): SameShape<X, ElementwiseResult<X>>;
  <Out extends AnyArray>(x: Operand, out: Out): Out;
}

/** As `UnaryFunction`, with no derivative: under `grad` alone, the result is a plain array. */
export interface StepFunction {
  <X extends Operand>(x: X): SameShape<X, ElementwiseResult<Plain<X>>>;
  <Out extends AnyArray>(x: Operand, out: Out): Out;
}

/** An elementwise function of two arrays or numbers, which broadcast. With `out`, it fills and returns that array. */
export interface BinaryFunction {
  <A extends Operand, B extends Operand>(a: A, b: B): BroadcastResult<A, B>;
  <Out extends AnyArray>(a: Operand, b: Operand, out: Out): Out;
}

/** As `BinaryFunction`, with no derivative: under `grad` alone, the result is a plain array. */
export interface ComparisonFunction {
  <A extends Operand, B extends Operand>(a: A, b: B): BroadcastResult<Plain<A>, Plain<B>>;
  <Out extends AnyArray>(a: Operand, b: Operand, out: Out): Out;
}

export function broadcastShapeOf(verb: string, operands: Operands): Shape {
  let shape = shapeOf(operands[0]);
  for (let i = 1; i < operands.length; i++) shape = broadcastShapes(verb, shape, shapeOf(operands[i]));
  return shape;
}

/** A tangent or a cotangent, times the slope in operand `index`. */
function timesSlope(t: Operand, step: Step, index: number, { mul }: DerivativeVerbs): Operand | undefined {
  const { factor, reads, op, exactOp } = linksOf(step.primitive.scalar as ScalarOp)[index];
  if (factor !== undefined) return factor === 0 ? undefined : factor === 1 ? t : mul(t, factor);
  const operands = reads.map((i) => (i < 0 ? step.value : step.operands[i]));
  return rerun({ primitive: primitiveOf(step.hasFilledZeros ? exactOp : op), params: [] }, [t, ...operands]);
}

/** The adjoint of broadcasting from `shape`. */
export function unbroadcast(dy: Operand, shape: Shape, { sum, sumTo }: DerivativeVerbs): Operand {
  return sameShape(shapeOf(dy), shape) ? dy : shape.length > 0 ? sumTo(dy, shape) : sum(dy);
}

export function elementwiseDerivative(op: ScalarOp): Derivative {
  return {
    forward(tangents, step, verbs) {
      const terms = tangents.flatMap(
        (t, i) => (t === undefined ? undefined : timesSlope(t, step, i, verbs)) ?? [],
      );
      if (terms.length === 0) return undefined;
      const total = terms.reduce((a, b) => verbs.add(a, b));
      const shape = shapeOf(step.value);
      return sameShape(shapeOf(total), shape) ? total : verbs.broadcastTo(total, shape);
    },
    backward(dy, step, index, verbs) {
      const term = timesSlope(dy, step, index, verbs);
      return term === undefined ? term : unbroadcast(term, shapeOf(step.operands[index]), verbs);
    },
    reads: (index, operand) => linksOf(op)[index].reads.includes(operand),
  };
}

const primitives = /* @__PURE__ */ new WeakMap<ScalarOp, Primitive>();
const NO_PARAMS: readonly never[] = [];

/** The result's dtype, or an error if the function refuses these operands. */
function dtypeOf(op: ScalarOp, operands: Operands): DType {
  if (!op.keepsIntegers) return op.dtype(commonDType(operands));
  const others = operands.filter((x) => typeof x !== "number" || x !== (x | 0));
  const dtype = others.length > 0 ? commonDType(others) : "int32";
  return op.dtype(others.length < operands.length ? summable(dtype) : dtype);
}

function makePrimitive(op: ScalarOp): Primitive {
  const { name, arity } = op;
  const primitive: Primitive = {
    name,
    run(...args: Operand[]) {
      const out = args[arity] as AnyArray | undefined;
      const operands = new Array<Operand>(arity);
      let array: AnyArray | undefined;
      for (let i = 0; i < arity; i++) {
        const x = elementwiseOperand(name, args[i]);
        if (typeof x !== "number") array = x;
        operands[i] = x;
      }
      if (out === undefined) {
        if (!array) {
          if (op.keepsIntegers) dtypeOf(op, operands);
          return op.value(...(operands as number[]));
        }
        const quick =
          arity <= 2 && !tracing.takingAll && array.tracer?.combine?.(op, operands[0], operands[1] ?? 0);
        if (quick) return quick;
      }
      return apply(primitive, operands, NO_PARAMS, out);
    },
    infer: (operands) => ({
      shape: broadcastShapeOf(name, operands),
      dtype: dtypeOf(op, operands),
    }),
    host: elementwiseStandard,
    derivative: op.slopes === "flat" ? "flat" : elementwiseDerivative(op),
    batch: "elementwise",
    scalar: op,
  };
  return primitive;
}

/** The primitive that applies a scalar function to each element. */
export function primitiveOf(op: ScalarOp): Primitive {
  if (!primitives.has(op)) primitives.set(op, makePrimitive(op));
  return primitives.get(op) as Primitive;
}

/**
 * The verb that applies a scalar function to each element of its operands, which broadcast. It takes every kind and a
 * destination, runs in SIMD and on a GPU, and can be differentiated, batched and compiled.
 * @example
 * import { composeScalar, elementwise, mul as times } from "@structured-arrays/core/scalar";
 * const cube = elementwise(composeScalar("cube", 1, (x) => times(times(x, x), x)));
 * toArray(cube(diagonal([2, 3]))); // => [[8, 0], [0, 27]]
 */
export function elementwise<F = (...operands: Operand[]) => AnyArray>(op: ScalarOp): F {
  const names = op.arity === 1 ? ["x"] : [..."abcdefgh".slice(0, op.arity)];
  return strict(`${op.name}(${names.join(", ")}, out)`, primitiveOf(op).run) as F;
}
