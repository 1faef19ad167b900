// A caller's own function may read its arguments, which it could not if they were traced. So `jit` runs it in every call,
// and `vmap` for each item.
import { withAllocator } from "@structured-arrays/core/kernels";
import {
  fail,
  isNumberLike,
  type Operand,
  type Operands,
  type Primitive,
  shapeOf,
  traceCall,
} from "@structured-arrays/core/protocol";
import { copyOf } from "./operands";

/** What one call leaves for a later one, as a forward pass does for its pullback. Under `vmap`, each item has its own. */
export interface Notes<T> {
  kept?: T;
  items?: Notes<T>[];
}

type Compute<T> = (operands: Operands, notes: Notes<T>) => Operands;

/** Calls `compute` on copies of plain values. A derivative follows it as it would any other function. */
export function plainCall<T>(
  operands: Operands,
  compute: Compute<T>,
  notes: Notes<T>,
  ownOperands = operands.length,
): Operands {
  const traced = traceCall(PLAIN_CALL, operands, [compute as Compute<unknown>, notes, ownOperands]) as
    | Operands
    | undefined;
  // The caller may keep what it gets or makes, so none of that can be in memory that is reused.
  return traced ?? withAllocator(undefined, () => compute(operands.map(copyOf), notes).map(copyOf));
}

/** `ownOperands` counts the first operands, which are those of the call that wrote the notes. */
const PLAIN_CALL: Primitive<Operands, [Compute<unknown>, Notes<unknown>, ownOperands: number]> = {
  name: "customVjp",
  run: plainCall,
  // The results are known only by running it.
  infer: () => [{ shape: [], dtype: "float64" }],
  host: (operands, params) => plainCall(operands, ...params),
  derivative: "composite",
  composite: (operands, [compute, notes]) => compute(operands, notes),
  batch(
    { operands, params: [compute, notes, ownOperands], isBatched, size, call },
    { concat, get, reshape, take },
  ) {
    if (size === 0) fail("shape", call.verb, "cannot know its results' shapes under vmap of no items");
    const hasItems = isBatched.slice(0, ownOperands).includes(true);
    if (hasItems) notes.items ??= Array.from({ length: size }, () => ({}));
    const itemOf = (x: Operand, i: number, item: number) =>
      !isBatched[i] ? x : isNumberLike(call.operands[i]) ? get(x, [item]) : take(x, item, 0);
    const results = Array.from({ length: size }, (_, item) =>
      plainCall(
        operands.map((x, i) => itemOf(x, i, item)),
        compute,
        (hasItems && notes.items?.[item]) || notes,
        ownOperands,
      ),
    );
    return results[0].map((_, k) =>
      concat(
        results.map((item) => reshape(item[k], [1, ...shapeOf(item[k])])),
        0,
      ),
    );
  },
  variadic: true,
  callsBack: true,
};
