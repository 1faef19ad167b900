// Fusion for small arrays, and for many small items. A group of calls becomes a formula for each element of its results.
import { type AnyArray, isFloat, type Shape, sizeOf } from "../../protocol";
import { isElementwise } from "../formulas";
import type { Fusion } from "../fuse";
import { type Graph, isSteady, kindOf, type Node, takesRows, type Value } from "../graph";
import { kindFollowsValues } from "../guards";
import { loopFusion } from "../loops";
import { isDenseTranspose } from "../operands";
import { type ItemLayout, itemLayoutOf } from "./items";
import { kernelOf } from "./results";
import { LOOKUP, type Rule, ruleFor } from "./rules";

interface Loop {
  readonly key: string;
  readonly count: number;
  readonly rule: Rule;
}

/** Beyond these, a verb's own loop does better than straight-line code. */
const MAX_SIZE = 256;
const MAX_CALL_WEIGHT = 2048;
/** This bounds the time to compile a group, and its memory. */
const MAX_GROUP_WEIGHT = 65536;
/** Any longer axis runs over the items, or suits the loop over rows. */
const MAX_ITEM_AXIS = 16;
const MAX_ITEM_SIZE = 64;
const MAX_TABLE_SIZE = 2 ** 20;

function canEnter(value: Value, isMadeHere: boolean): boolean {
  const x = value.example as AnyArray;
  if (x.device || x.origin) return false;
  return isMadeHere || value.isFixed || isSteady(value) || isDenseTranspose(x);
}

function fits({ shape, size, axis }: ItemLayout, count: number): boolean {
  return (
    size > 0 &&
    size <= (count === 1 ? MAX_SIZE : MAX_ITEM_SIZE) &&
    (axis < 0 || Math.max(...shape) <= MAX_ITEM_AXIS)
  );
}

function loopWith(count: number, node: Node, operandLoops: readonly (Loop | undefined)[]): Loop | undefined {
  const { operands, results, params } = node;
  const [result, ...layouts] = [results[0], ...operands].map(({ shape }) => itemLayoutOf(shape, count));
  const isUsable =
    results.length === 1 &&
    !kindFollowsValues(node) &&
    canEnter(results[0], true) &&
    operands.every((x, i) => canEnter(x, operandLoops[i] !== undefined)) &&
    layouts.every((layout) => layout !== undefined && fits(layout, count));
  if (!isUsable || !result || !fits(result, count)) return undefined;
  // Going through every item must cost no more than the verb, which is not so if all its arrays are sparse or lazy.
  const isFull = (x: Value, i: number) =>
    layouts[i]?.axis !== -1 && (operandLoops[i] !== undefined || kindOf(x) === "dense");
  if (count > 1 && (result.axis < 0 || !(kindOf(results[0]) === "dense" || operands.some(isFull))))
    return undefined;
  const rule = ruleFor({
    node,
    params,
    dtype: results[0].dtype,
    operands: layouts as ItemLayout[],
    result,
    count,
  });
  return rule && rule.weight <= MAX_CALL_WEIGHT ? { key: `${count} items`, count, rule } : undefined;
}

/** The loop of a `take` in which each item has its own rows of a table, if the table is no more to copy than those. */
function lookupLoop(node: Node): Loop | undefined {
  if (!takesRows(node)) return undefined;
  const [[table, indices], [result]] = [node.operands, node.results];
  const [count = 0] = indices.shape;
  const layout = count > MAX_ITEM_AXIS ? itemLayoutOf(result.shape, count) : undefined;
  const isDense = [table, indices, result].every((x) => kindOf(x) === "dense");
  const isCheap =
    isFloat(table.dtype) && sizeOf(table.shape) <= Math.min(sizeOf(result.shape), MAX_TABLE_SIZE);
  return layout && fits(layout, count) && isDense && isCheap
    ? { key: `${count} items`, count, rule: LOOKUP }
    : undefined;
}

function fusionWith(
  countOf: (node: Node, known: readonly (Loop | undefined)[]) => number | undefined,
): Fusion<Loop> {
  const rules = new Map<Node, Rule>();
  return {
    loopOf(node, operandLoops) {
      const count = node.primitive && countOf(node, operandLoops);
      const loop = count ? (count > 1 && lookupLoop(node)) || loopWith(count, node, operandLoops) : undefined;
      if (loop) rules.set(node, loop.rule);
      return loop;
    },
    holdsConstants: true,
    canPass: (_, __, ___, { rule }) => rule !== LOOKUP,
    canSink: () => true,
    fits: ({ nodes }) =>
      nodes.reduce((total, node) => total + (rules.get(node)?.weight ?? 0), 0) <= MAX_GROUP_WEIGHT,
    compile: (group, { count }) =>
      count === 1 || mixesElements(group, count) ? kernelOf(group, count, rules) : undefined,
  };
}

/** Whether a group does more than a loop over elements or rows can, and more than views would do for nothing. */
function mixesElements({ nodes }: Graph, count: number): boolean {
  const layoutOf = ({ shape }: Value) => itemLayoutOf(shape, count) as ItemLayout;
  const isAligned = (node: Node) => {
    const { primitive, params, operands } = node;
    const { axis, run } = layoutOf(node.results[0]);
    // Such a call works on long runs of elements, whatever axes lie before the items.
    const keepsRuns = (x: Value) =>
      sizeOf(x.shape) === 1 || (layoutOf(x)?.axis >= 0 && layoutOf(x).run === run);
    const isOnRuns = isElementwise(node) || (primitive?.moves && (params[0] as number) < axis);
    return (
      primitive?.keepsOrder ||
      primitive?.projects ||
      loopFusion.loopOf(node, [])?.rows !== undefined ||
      (isOnRuns && operands.every(keepsRuns))
    );
  };
  return !nodes.every(isAligned) && !nodes.every(({ primitive }) => primitive?.moves);
}

const longestAxis = (shape: Shape) => Math.max(0, ...shape);

/** Straight-line code for arrays that are small as a whole. */
export const smallFusion = (): Fusion<Loop> => fusionWith(() => 1);

/** Straight-line code for one item, with several items in the lanes of each vector. */
export const itemFusion = (): Fusion<Loop> =>
  fusionWith(({ operands, results }, operandLoops) => {
    const count =
      operandLoops.find(Boolean)?.count ??
      Math.min(
        ...[results[0], ...operands].map(({ shape }) => longestAxis(shape)).filter((n) => n > MAX_ITEM_AXIS),
      );
    return Number.isFinite(count) ? count : undefined;
  });

/** Whether all of a graph's arrays are small. */
export function isSmall({ inputs, nodes }: Graph): boolean {
  return [...inputs, ...nodes.flatMap(({ results }) => results)].every(
    (value) => kindOf(value) === "number" || sizeOf(value.shape) <= MAX_SIZE,
  );
}
