// Fusion for small arrays, and for many small items. A group of calls becomes a formula for each element of its results.
import { type AnyArray, type Shape, sizeOf } from "../../protocol";
import { isElementwise } from "../formulas";
import type { Fusion, Kernel } from "../fuse";
import { type Graph, interpret, kindOf, type Node, type Value } from "../graph";
import { type ItemLayout, itemLayoutOf } from "./items";
import { isPlain, unrolledKernel } from "./kernel";
import { type Rule, ruleFor } from "./rules";

interface Loop {
  readonly key: string;
  readonly count: number;
  readonly rule: Rule;
}

/** Beyond these, a verb's own loop does better than straight-line code. */
const MAX_SIZE = 256;
const MAX_CALL_WEIGHT = 2048;
/** An engine takes too long to optimise a longer function. */
const MAX_GROUP_WEIGHT = 32768;
/** Fewer items are one small array, and an item with a longer axis is a row for the loop over rows. */
const MIN_COUNT = 16;
const MAX_ITEM_SIZE = 64;

/** The kind of a result can depend on how many entries a sparse operand has, and formulas have no origin. */
function canEnter({ example, constant }: Value, isMadeHere: boolean): boolean {
  const { kind, device, origin, family } = example as AnyArray;
  if (device || origin) return false;
  const isFixed = constant !== undefined && ["oneElement", "oneHot"].includes(kind);
  const isSparse = kind === "sparse" || kind === "rowSparse" || kind === "transposed" || family !== undefined;
  return (
    isMadeHere ||
    isFixed ||
    !isSparse ||
    ["static", "fill", "ones", "zeros", "eye"].includes(kind) ||
    isDenseView(example as AnyArray)
  );
}

const isDenseView = (x: AnyArray) => (x as { parent?: AnyArray }).parent?.kind === "dense";

function fits({ shape, size, axis }: ItemLayout): boolean {
  return size > 0 && (axis < 0 ? size <= MAX_SIZE : size <= MAX_ITEM_SIZE && Math.max(...shape) < MIN_COUNT);
}

function loopWith(count: number, node: Node, operandLoops: readonly (Loop | undefined)[]): Loop | undefined {
  const { operands, results, params } = node;
  const [result, ...layouts] = [results[0], ...operands].map(({ shape }) => itemLayoutOf(shape, count));
  const isUsable =
    results.length === 1 &&
    canEnter(results[0], true) &&
    operands.every((x, i) => canEnter(x, operandLoops[i] !== undefined)) &&
    layouts.every((layout) => layout !== undefined && fits(layout));
  if (!isUsable || !result || !fits(result) || (count > 1 && result.axis < 0)) return undefined;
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

/** Formulas give elements alone, so a result of a kind with more to it is left to its verb, which runs afterwards. */
function compile(group: Graph, count: number, rules: ReadonlyMap<Node, Rule>): Kernel | undefined {
  const needed = new Set(group.outputs);
  const after = group.nodes.toReversed().filter(({ operands, results: [result] }) => {
    if (!needed.has(result) || isPlain(result, count)) return false;
    needed.delete(result);
    for (const operand of operands) needed.add(operand);
    return true;
  });
  if (after.length === 0) return unrolledKernel(group, count, rules);
  const outputs = group.nodes.flatMap(({ results }) => results.filter((result) => needed.has(result)));
  const kernel = outputs.length > 0 ? unrolledKernel({ ...group, outputs }, count, rules) : undefined;
  const rest = { inputs: [...group.inputs, ...outputs], nodes: after.reverse(), outputs: group.outputs };
  const lasts = outputs.map(() => true);
  return (
    kernel &&
    ((operands) => {
      const results = kernel(operands, lasts);
      return results && interpret(rest, [...operands, ...results]);
    })
  );
}

function fusionWith(
  countOf: (node: Node, known: readonly (Loop | undefined)[]) => number | undefined,
): Fusion<Loop> {
  const rules = new Map<Node, Rule>();
  return {
    loopOf(node, operandLoops) {
      const count = node.primitive && countOf(node, operandLoops);
      const loop = count ? loopWith(count, node, operandLoops) : undefined;
      if (loop) rules.set(node, loop.rule);
      return loop;
    },
    holdsConstants: true,
    canPass: () => true,
    canSink: () => true,
    fits: (nodes) =>
      nodes.reduce((total, node) => total + 1 + (rules.get(node)?.weight ?? 0), 0) <= MAX_GROUP_WEIGHT,
    compile: (group, { count }) =>
      count === 1 || mixesElements(group) ? compile(group, count, rules) : undefined,
  };
}

/** Whether a group does more than a loop over elements can, and more than views would do for nothing. */
function mixesElements({ nodes }: Graph): boolean {
  const isAligned = (node: Node) =>
    node.primitive?.keepsOrder ||
    (isElementwise(node) &&
      node.operands.every(({ shape }) => [1, sizeOf(node.results[0].shape)].includes(sizeOf(shape))));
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
        ...[results[0], ...operands].map(({ shape }) => longestAxis(shape)).filter((n) => n >= MIN_COUNT),
      );
    return Number.isFinite(count) ? count : undefined;
  });

/** Whether all of a graph's arrays are small. */
export function isSmall({ inputs, nodes }: Graph): boolean {
  return [...inputs, ...nodes.flatMap(({ results }) => results)].every(
    (value) => kindOf(value) === "number" || sizeOf(value.shape) <= MAX_SIZE,
  );
}
