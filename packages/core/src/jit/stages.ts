// A processor overlaps the iterations of a loop only as far as it can look ahead. A long chain of dependent instructions,
// such as an exponential's, so leaves it partly idle. Such a chain is quicker in stages that each have their own loop.
import { usualArgsOf } from "../emit/items";
import { type Expr, memoised, nodesOf } from "../scalar/expression";
import * as s from "../scalar/instructions";

/** The longest chain in a stage, in simple instructions. */
const MAX_CHAIN = 9;
/** A further loop costs about as much as passing on this many values. */
const LOOP_COST = 2;

const latencyOf = ({ op }: Expr) => (!op ? 0 : op === s.div || op === s.sqrt ? 4 : 1);

/** Whether a value is no dearer to compute again than to store. A mask cannot be stored as a number is. */
const isRecomputed = ({ op, args }: Expr) =>
  !op || op.isTruth || op === s.abs || args.every((arg) => !arg.op);

/** For each value, the longest chain from it to a result. It is computed as late as that allows. */
function heightsOf(nodes: readonly Expr[]): Map<Expr, number> {
  const heights = new Map(nodes.map((node) => [node, 0]));
  for (const node of nodes.toReversed()) {
    const height = (heights.get(node) as number) + latencyOf(node);
    for (const arg of usualArgsOf(node)) heights.set(arg, Math.max(heights.get(arg) as number, height));
  }
  return heights;
}

/** The heights at which stages end, chosen so that few values pass between them. */
function cutsOf(heights: Map<Expr, number>): number[] {
  const top = Math.max(...heights.values());
  const sourcesOf = memoised<Expr[]>((node, visit) =>
    isRecomputed(node) ? node.args.flatMap(visit) : [node],
  );
  const passing = Array.from({ length: top }, () => new Set<Expr>());
  for (const [node, height] of heights) {
    for (const source of usualArgsOf(node).flatMap(sourcesOf))
      for (let cut = height + 1; cut <= (heights.get(source) as number); cut++) passing[cut].add(source);
  }
  // The cheapest cuts up to each height, with one at that height.
  const best = [{ cost: 0, cuts: [] as number[] }];
  for (let cut = 1; cut <= top; cut++) {
    const { cost, cuts } = best.slice(-MAX_CHAIN).reduce((a, b) => (b.cost < a.cost ? b : a));
    best.push(
      cut < top ? { cost: cost + LOOP_COST + passing[cut].size, cuts: [cut, ...cuts] } : { cost, cuts },
    );
  }
  return best[top].cuts;
}

/**
 * The last stage of some lowered formulas. `store` is called for each value that an earlier stage passes on, and gives
 * the input from which later ones read it.
 */
export function inStages(formulas: readonly Expr[], store: (stage: number, formula: Expr) => Expr): Expr[] {
  const heights = heightsOf(nodesOf(formulas, usualArgsOf));
  const cuts = cutsOf(heights);
  const stageOf = (node: Expr) => cuts.filter((cut) => cut > (heights.get(node) as number)).length;
  const stored = new Map<Expr, Expr>();
  const stages = Array.from({ length: cuts.length + 1 }, (_, stage) => {
    const isEarlier = (node: Expr) => heights.has(node) && stageOf(node) < stage;
    // A rare branch computes for itself what the usual one does not need.
    const rare = memoised<Expr>(
      (node, visit) => (isEarlier(node) && stored.get(node)) || (node.op?.(...node.args.map(visit)) ?? node),
    );
    return memoised<Expr>((node, visit) => {
      if (!node.op) return node;
      if (!isRecomputed(node) && isEarlier(node)) {
        if (!stored.has(node)) stored.set(node, store(stageOf(node), stages[stageOf(node)](node)));
        return stored.get(node) as Expr;
      }
      const args = usualArgsOf(node).map(visit);
      return node.op === s.rarely ? s.rarely(args[0], rare(node.args[1]), args[1]) : node.op(...args);
    });
  });
  return formulas.map(stages[cuts.length]);
}
