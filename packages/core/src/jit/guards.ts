// A derivative or a composite chooses its formulas by how many entries its arrays store, and the kind of its result follows. The
// signature does not hold that number, so a trace checks in every call that each such choice still comes out the same.
import {
  type AnyArray,
  hasStructuralZeros,
  type Operand,
  type Operands,
  type Primitive,
  sizeOf,
} from "../protocol";
import { signsOf } from "../scalar/derivative";
import { isSteady, kindOf, type Node, type Value } from "./graph";

type Choice<X = Operands> = (x: X) => boolean;

/** What a compiled program throws when it was traced for other choices. */
export const OTHER_CHOICE: unique symbol = /* @__PURE__ */ Symbol();

function guard(operands: Operands, choice: Choice, expected: boolean): number {
  if (choice(operands) !== expected) throw OTHER_CHOICE;
  return 0;
}

const GUARD: Primitive<Operands, [Choice, boolean]> = {
  name: "guard",
  run: guard,
  infer: () => ({ shape: [], dtype: "float64" }),
  host: (operands, params) => guard(operands, ...params),
  derivative: "refused",
  batch: "each",
  variadic: true,
};

function guardOf(operands: readonly Value[], choice: Choice): Node {
  const params: [Choice, boolean] = [choice, choice(operands.map(({ example }) => example as Operand))];
  const results: Value[] = [{ shape: [], dtype: "float64", example: 0, constant: undefined }];
  return { primitive: GUARD, params, operands, results, run: (xs) => [guard(xs, ...params)] };
}

/** Whether the kind of a call's result depends on values, as `add(diagonal, k)` is diagonal where `k` is 0. */
export function kindFollowsValues({ primitive, operands }: Node): boolean {
  // Equal constants join into one.
  if (primitive?.variadic && operands.every((x) => ["fill", "ones", "zeros"].includes(kindOf(x))))
    return operands.some((x) => !x.isFixed);
  const op = primitive?.scalar;
  const hasZeros = operands.map(({ example }) => hasStructuralZeros(example as Operand));
  // An extreme is stored only where it is not 0.
  if (primitive?.fold && primitive.fold.identity !== 0) return hasZeros[0];
  if (!op || !hasZeros.includes(true) || op.absorbs?.some((i) => hasZeros[i])) return false;
  const fills = (x: Value) => signsOf(op) && kindOf(x) !== "fill" && sizeOf(x.shape) > 1;
  return operands.some((x, i) => !hasZeros[i] && !x.isFixed && !fills(x));
}

/** Knows which values may be stored otherwise in a later call. */
export class Guards {
  private readonly producers = new Map<Value, Node>();
  private readonly guarded = new Map<Choice<Operand>, Set<Value>>();
  private readonly varying = new Set<Value>();

  made(node: Node): void {
    const { primitive, operands, results } = node;
    const isLive = (x: Value, i: number) =>
      !x.isFixed && (x.dtype === "int32" || (primitive?.hasIndices && i === operands.length - 1));
    for (const result of results) {
      this.producers.set(result, node);
      if (
        kindFollowsValues(node) ||
        operands.some((x, i) => this.hasLiveEntries(x) || (isLive(x, i) && hasPattern(result)))
      )
        this.varying.add(result);
    }
  }

  /** The calls that check a choice about several arrays. */
  ofList(values: readonly Value[], choice: Choice): Node[] {
    return values.some((x) => this.mayVary(x)) ? [guardOf(values, choice)] : [];
  }

  /** What is computed from full arrays is full, and may never be stored, so the choice is asked of those instead. */
  ofOne(value: Value, choice: Choice<Operand>): Node[] {
    const seen = this.guarded.get(choice) ?? new Set();
    this.guarded.set(choice, seen);
    const nodes: Node[] = [];
    for (const waiting = [value]; waiting.length > 0; ) {
      const x = waiting.pop() as Value;
      if (seen.has(x)) continue;
      seen.add(x);
      if (this.mayVary(x)) nodes.push(guardOf([x], ([y]) => choice(y)));
      else if (!hasPattern(x))
        for (const operand of this.producers.get(x)?.operands ?? []) waiting.push(operand);
    }
    return nodes;
  }

  private mayVary(x: Value): boolean {
    return (
      !(x.example as AnyArray).device && x.shape.length > 0 && (this.varying.has(x) || this.hasLiveEntries(x))
    );
  }

  private hasLiveEntries(x: Value): boolean {
    return hasPattern(x) && !x.isFixed && (this.varying.has(x) || !this.producers.has(x));
  }
}

function hasPattern(x: Value): boolean {
  return hasStructuralZeros(x.example as AnyArray) && !isSteady(x);
}
