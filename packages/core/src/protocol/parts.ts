// A constructor's lists may hold arrays beside numbers, and those may be traced.
import { checkValue, type DType } from "./dtype";
import { fail, showList } from "./errors";
import type { AnyArray, Operand } from "./kinds";
import type { Layout, Operands } from "./primitive";
import { type Shape, sameShape } from "./shape";
import { type Tracer, tracerOf, tracing } from "./tracer";

/** Makes one kind of array from the elements of some plain numbers and arrays, one part after another. */
export type Maker = (verb: string, parts: Operands, layout: Layout) => AnyArray;

export function isList(x: unknown): x is ArrayLike<unknown> {
  return Array.isArray(x) || (ArrayBuffer.isView(x) && "length" in x);
}

/** Adds the numbers and arrays in nested lists to `parts`, in order, and gives the shape that they fill. */
export function collectParts(verb: string, x: unknown, parts: Operand[], depth = 0): Shape {
  if (!isList(x)) {
    parts.push((x as AnyArray)?.kind ? (x as AnyArray) : checkValue(verb, x, "float64"));
    return (x as AnyArray).shape ?? [];
  }
  if (depth > 64) fail("limit", verb, "the lists nest more than 64 deep");
  const shapes = Array.from(x, (item) => collectParts(verb, item, parts, depth + 1));
  const other = shapes.find((shape) => !sameShape(shape, shapes[0]));
  if (other) fail("shape", verb, `the lists are ragged: ${showList(other)} follows ${showList(shapes[0])}`);
  return [x.length, ...(shapes[0] ?? [])];
}

/** The array that `make` gives for these parts, which is traced if one of them is. */
export function fromParts(verb: string, parts: Operands, shape: Shape, dtype: DType, make: Maker): AnyArray {
  const tracer = tracerOf(verb, parts, tracing.takingAll);
  const layout = { shape, dtype };
  return tracer ? tracer.verbs.assemble(parts, verb, layout, make) : make(verb, parts, layout);
}

/** Inside a transformation, lists that may hold traced values become one array. Anything else stays as it is. */
export function joinTraced<X>(verb: string, x: X): X | AnyArray {
  const verbs = tracing.running.at(-1)?.verbs;
  const mayHold = verbs && Array.isArray(x) && x.some((item) => typeof item === "object");
  return mayHold ? verbs.arrayFrom(verb, x, undefined) : x;
}

/** The tracer that must see a constructor's call on these arguments, of which only the arrays count. */
export function tracerOfAny(verb: string, ...args: unknown[]): Tracer | undefined {
  const arrays = args.filter((x) => (x as AnyArray)?.kind) as AnyArray[];
  return arrays.length ? tracerOf(verb, arrays, tracing.takingAll) : undefined;
}
