import type { Shape } from "@structured-arrays/core/protocol";

/** The position in an operand of this `shape` that a position of the broadcast result reads. */
export function broadcastPosition(position: number, result: Shape, shape: Shape): number {
  let source = 0;
  for (let axis = 1, rest = position, stride = 1; axis <= shape.length; axis++) {
    const length = shape[shape.length - axis];
    source += (rest % length) * stride;
    stride *= length;
    rest = Math.floor(rest / result[result.length - axis]);
  }
  return source;
}
