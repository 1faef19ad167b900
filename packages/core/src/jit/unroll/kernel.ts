// From a group of calls to its formulas, and to the kernel that runs them.
import { type AnyArray, type Dense, elementsOf, type Operands } from "../../protocol";
import { type Expr, exprOf, input, nodesOf } from "../../scalar/expression";
import { fround, notEqual } from "../../scalar/instructions";
import type { Kernel } from "../fuse";
import { type Graph, kindOf, type Node, type Value } from "../graph";
import { kernelInput } from "../operands";
import { Algebra } from "./algebra";
import { type KernelArray, kernelArrayOf, type Unrolled } from "./arrays";
import { type ItemLayout, itemLayoutOf } from "./items";
import { manyItems } from "./many-items";
import { oneItem } from "./one-item";
import { type Elements, LOOKUP, type Rule } from "./rules";

/** Whether a value is nothing but its elements, so that a kernel can make it. */
export function isPlain(value: Value, count: number): boolean {
  const kind = kindOf(value);
  return (
    kind === "dense" ||
    (count === 1 && (kind === "number" || !!(value.example as AnyArray).family?.allocateLike))
  );
}

/** Whether a structural zero may hide an infinity or a NaN in a call, as in a product. A formula would pass that on. */
function mayHide({ primitive, operands }: Node): boolean {
  const givesDenseAnswer = primitive?.moves || (primitive?.scalar && !primitive.scalar.absorbs);
  return !givesDenseAnswer && operands.some((x) => !isPlain(x, 1));
}

/** The elements that a constant gives every item, if they are the same for all. */
function sharedElements(x: AnyArray, { axis, size }: ItemLayout): number[] | undefined {
  if (axis < 0) return Array.from(elementsOf("jit", x).data);
  const value = x.kind === "zeros" ? 0 : kernelInput(x);
  return typeof value === "number" ? Array(size).fill(value) : undefined;
}

/** A constant that can be written to, with the elements that the formulas take it to have. */
interface Assumed {
  readonly value: Value;
  readonly data: ArrayLike<number> | undefined;
  readonly elements: ArrayLike<number>;
}

function holds({
  value,
  data = elementsOf("jit", value.constant as AnyArray).data,
  elements,
}: Assumed): boolean {
  let i = 0;
  // Four at a time, as the loop's own checks cost more than comparing.
  for (const end = elements.length - 3; i < end; i += 4) {
    if (data[i] !== elements[i] || data[i + 1] !== elements[i + 1]) return false;
    if (data[i + 2] !== elements[i + 2] || data[i + 3] !== elements[i + 3]) return false;
  }
  for (; i < elements.length; i++) if (data[i] !== elements[i]) return false;
  return true;
}

/**
 * Constants are written into the formulas, so that their zeros and ones fold away, and are compared in every call.
 * One that has changed becomes an input from then on.
 */
export function unrolledKernel(
  group: Graph,
  count: number,
  rules: ReadonlyMap<Node, Rule>,
): Kernel | undefined {
  const layoutOf = ({ shape }: Value) => itemLayoutOf(shape, count) as ItemLayout;
  const arrayOf = (value: Value, layout = layoutOf(value)) =>
    kernelArrayOf(value, group.inputs.indexOf(value), layout);
  const calls = group.nodes.filter((node) => rules.get(node) !== LOOKUP);
  const made = new Set(group.nodes.map(({ results }) => results[0]));
  const inputs = new Map<Value, KernelArray>();
  for (const { operands, results } of group.nodes.filter((node) => rules.get(node) === LOOKUP))
    inputs.set(results[0], { ...arrayOf(operands[0], layoutOf(results[0])), indices: arrayOf(operands[1]) });
  for (const x of new Set(calls.flatMap(({ operands }) => operands)))
    if (!made.has(x) && typeof x.constant !== "number") inputs.set(x, arrayOf(x));
  const outputs = group.outputs.map((value, i) => kernelArrayOf(value, i, layoutOf(value)));
  const steps = calls.map((node) => ({
    ...node,
    rule: rules.get(node) as Rule,
    mayHide: mayHide(node),
  }));
  const isSingle = [...inputs.keys(), ...made].every(
    ({ dtype, isFixed }) => dtype === "float32" || dtype === "bool" || isFixed,
  );
  const changed = new Set<Value>();
  let assumed: Assumed[] = [];

  function unroll(): Unrolled {
    const algebra = new Algebra();
    const known = new Map<Value, Elements>();
    const live: KernelArray[] = [];
    assumed = [];
    let inputCount = 0;
    inputs.forEach((array, value) => {
      const { constant } = value;
      const elements =
        typeof constant !== "object" || changed.has(value)
          ? undefined
          : sharedElements(constant, array.layout);
      if (!elements) live.push(array);
      else if (!value.isFixed) {
        const data = array.like || array.kind === "dense" ? (constant as Dense).data : undefined;
        // Lists that an engine stores alike are the quickest to compare.
        assumed.push({ value, data, elements: data?.slice() ?? elements });
      }
      known.set(
        value,
        elements?.map(exprOf) ?? Array.from({ length: array.layout.size }, () => input(inputCount++)),
      );
    });
    for (const { operands, results, rule, mayHide, primitive } of steps) {
      const [{ dtype }] = results;
      const elements = rule.write(
        algebra,
        ...operands.map((x) => known.get(x) ?? [exprOf(x.constant as number)]),
      );
      const isExact = primitive?.moves && operands.every((x) => x.dtype === dtype);
      const cast = (x: Expr) =>
        isExact || dtype === "float64"
          ? x
          : dtype === "float32"
            ? algebra.apply(fround, x)
            : algebra.apply(notEqual, x, 0);
      if (mayHide) for (const x of elements) algebra.requireFinite(x);
      known.set(results[0], elements.map(cast));
    }
    const formulas = group.outputs.flatMap((output) => known.get(output) as Elements);
    const lanes =
      count > 1 && isSingle && !nodesOf(formulas).some(({ op }) => op?.wide) ? "float32" : "float64";
    return { ...algebra.finish(formulas, lanes), lanes, inputs: live, outputs };
  }

  const compile = () => (count === 1 ? oneItem(unroll()) : manyItems(unroll(), count));
  let kernel = compile();
  if (!kernel) return undefined;
  return (operands: Operands, lasts) => {
    for (let i = 0; i < assumed.length; i++) {
      if (holds(assumed[i])) continue;
      for (const constant of assumed) if (!holds(constant)) changed.add(constant.value);
      kernel = compile();
    }
    return kernel?.(operands, lasts);
  };
}
