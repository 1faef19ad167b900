import type { DType } from "./dtype";
import { showList } from "./errors";
import type { AnyArray } from "./kinds";
import type { Shape } from "./shape";

/** The kind, dtype and shape over an aligned grid. It reads only the elements shown: the ends of long axes. */
export function printCells(x: AnyArray, at: (position: number) => number | undefined): string {
  const { shape } = x;
  const header = `${x.kind} ${x.dtype} ${showList(shape)}${x.origin ? ` from ${showList(x.origin)}` : ""}`;
  if (shape.includes(0) || shape.length > 8) return header;
  const edge = shape.length > 4 ? 1 : shape.length > 2 ? 2 : 4;
  let width = 0;
  const block = (axis: number, position: number): string => {
    if (axis === shape.length) {
      const value = at(position);
      const text =
        value === undefined ? "⋅" : `${value % 1 || Math.abs(value) > 1e15 ? +value.toPrecision(6) : value}`;
      width = Math.max(width, text.length);
      return text;
    }
    const parts = [];
    for (let i = 0, length = shape[axis]; i < length; i++) {
      if (i === edge && length > 2 * edge + 2) {
        parts.push("…");
        i = length - edge;
      }
      parts.push(block(axis + 1, position * length + i));
    }
    return parts.join("\n".repeat(shape.length - axis - 1) || " ");
  };
  return `${header}\n${block(0, 0).replace(/\S+/g, (cell) => cell.padStart(width + 1))}`;
}

/** The base of every array that the packages make. It prints itself in Node's inspector. */
export abstract class PrintableArray {
  declare readonly kind: string;
  declare readonly dtype: DType;
  declare readonly shape: Shape;

  /** The element at a row-major position, unchecked, or `undefined` where the kind stores none. */
  abstract stored(position: number): number | undefined;

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return printCells(this, (position) => this.stored(position));
  }
}
