// A verb that only moves elements shows where they go when it is run on their numbers.
import { dtypeOf, elementsOf, makeDense, type Operand, type Shape, sizeOf } from "../../protocol";
import { type ItemLayout, positionOf } from "./items";

interface Source {
  readonly whole: Shape;
  readonly layout: ItemLayout;
  readonly isNumber?: boolean;
}

/**
 * For each element of an item of what `move` gives, its place among those of an item of all the sources, or −1 for a
 * zero. It is `undefined` unless each item is made of its own elements in the same way.
 */
export function traceMoves(
  move: (operands: Operand[]) => Operand,
  sources: readonly Source[],
  result: ItemLayout,
  count: number,
): number[] | undefined {
  const starts = [1];
  for (const { whole } of sources) starts.push(starts[starts.length - 1] + sizeOf(whole));
  const numbered = sources.map(({ whole, isNumber }, i) => {
    const data = new Float64Array(sizeOf(whole)).map((_, p) => starts[i] + p);
    return isNumber ? data[0] : makeDense("float64", whole, data);
  });
  const moved = move(numbered);
  // A constructor may have cast the numbers.
  const exact = { float64: Infinity, int32: 2 ** 31, float32: 2 ** 24, bool: 0 }[dtypeOf(moved)];
  if (starts[sources.length] > exact) return undefined;
  const numbers = typeof moved === "number" ? [moved] : elementsOf("jit", moved).data;
  const elements = sources.flatMap(({ layout }, i) =>
    Array.from({ length: layout.size }, (_, element) => ({
      first: starts[i] + positionOf(layout, count, 0, element),
      step: layout.axis < 0 ? 0 : layout.run,
    })),
  );
  const placeOf = new Map(elements.map(({ first }, place) => [first, place]));
  const places: number[] = [];
  for (let element = 0; element < result.size; element++) {
    const start = positionOf(result, count, 0, element);
    const place = placeOf.get(numbers[start]) ?? -1;
    const { first, step } = elements[place] ?? { first: 0, step: 0 };
    for (let item = 0; item < count; item++)
      if (numbers[start + item * result.run] !== first + item * step) return undefined;
    places.push(place);
  }
  return places;
}
