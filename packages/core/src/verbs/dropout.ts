import { checkSeed, type Draw, draw, type SeedOptions } from "../create/seed";
import { operand } from "../dispatch/operand";
import { type AnyArray, fail, floating, type Result, rerun, type Shape, sizeOf, strict } from "../protocol";
import * as scalar from "../scalar/dropout";
import { primitiveOf } from "./elementwise";

const fillKeys: Draw["fill"] = (data, bits) => {
  for (let i = 0; i < data.length; i++) data[i] = (bits.next() & (scalar.KEY_COUNT - 1)) / scalar.KEY_COUNT;
};

/** The shapes of the row keys and the column keys, with the axes split where those are fewest. */
function keyShapes(shape: Shape): Shape[] {
  const countAt = (axis: number) => sizeOf(shape.slice(0, axis)) + sizeOf(shape, axis);
  const split = shape.reduce((best, _, axis) => (countAt(axis) < countAt(best) ? axis : best), 0);
  return [shape.map((length, axis) => (axis < split ? length : 1)), shape.slice(split)];
}

/**
 * Sets each element to 0 with the chance `rate`, and divides the others by `1 − rate`. It keeps the structure and a
 * float dtype. The seed and the shape alone decide which elements go, in every kind and on every device.
 * @example
 * const dropped = dropout(dense(new Float32Array(1000).fill(1)), 0.5, { seed: [7, 0] });
 * [min(dropped), max(dropped)]; // => [0, 2]
 */
export const dropout = /* @__PURE__ */ strict(
  "dropout(x, rate, { seed })",
  <X extends AnyArray>(given: X, rate: number, { seed }: SeedOptions = {}): Result<X> => {
    const verb = "dropout";
    const x = operand(verb, given);
    if (!(typeof rate === "number" && rate >= 0 && rate <= 1)) {
      fail(
        "bounds",
        verb,
        `the rate is ${typeof rate === "number" ? rate : `of type ${typeof rate}`}; use a number from 0 to 1`,
      );
    }
    const parts = checkSeed(verb, seed);
    const [rows, columns] = keyShapes(x.shape);
    // Each key has a stream of its own. A fraction keeps it apart from those of a caller's longer seeds.
    const keys = [rows, rows, columns, columns].map((shape, i) =>
      draw([...parts, i + Math.LN2], {
        verb,
        shape,
        dtype: floating(x.dtype),
        device: x.device,
        fill: fillKeys,
      }),
    );
    const threshold = Math.round(rate * scalar.KEY_COUNT) / scalar.KEY_COUNT;
    return rerun({ primitive: primitiveOf(scalar.dropout), params: [] }, [
      x,
      1 / (1 - rate),
      threshold,
      ...keys,
    ]) as Result<X>;
  },
);
