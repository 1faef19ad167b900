// An engine optimises a very long function slowly or never, so long code runs in pieces that pass values through memory.
import { usualArgsOf } from "../../emit/items";
import type { Piece } from "../../emit/one-item";
import { type Expr, exprOf, input, memoised, nodesOf } from "../../scalar/expression";

const PIECE_LENGTH = 2048;

/**
 * The programs that compute some formulas in turn. The slots hold the inputs from `firstInput`, and after them
 * the results and then the values in between, up to `end`.
 */
export function inPieces(
  formulas: readonly Expr[],
  condition: Expr,
  firstInput: number,
  firstOutput: number,
) {
  const steps = nodesOf([...formulas, condition], usualArgsOf).filter(({ op }) => op);
  const places = new Map(steps.map((node, place) => [node, place]));
  const slots = new Map<Expr, number>();
  const slotOf = (node: Expr): number => {
    if (node.input !== undefined) return firstInput + node.input;
    if (!slots.has(node)) slots.set(node, firstOutput + formulas.length + slots.size);
    return slots.get(node) as number;
  };
  const pieces: Piece[] = [];
  // Going backwards, each piece knows which of its values the later ones read.
  for (let end = steps.length; end > 0 || pieces.length === 0; end -= PIECE_LENGTH) {
    const start = Math.max(end - PIECE_LENGTH, 0);
    const own = steps.slice(start, end);
    const inputs: number[] = [];
    const visit = memoised<Expr>((node, visit) => {
      if (node.op && (places.get(node) ?? start) >= start) return node.op(...node.args.map(visit));
      return node.constant === undefined ? input(inputs.push(slotOf(node)) - 1) : node;
    });
    for (const node of own) visit(node);
    const isLast = pieces.length === 0;
    const results = isLast ? formulas : own.filter((node) => slots.has(node));
    pieces.unshift({
      inputs,
      outputs: results.map((node, i) => (isLast ? firstOutput + i : slotOf(node))),
      formulas: results.map(visit),
      condition: isLast ? visit(condition) : exprOf(1),
    });
  }
  return { pieces, end: firstOutput + formulas.length + slots.size };
}
