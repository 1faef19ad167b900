// The primitive behind every constructor whose lists hold traced values.
import {
  type AnyArray,
  type BasicVerbs,
  floating,
  indexAt,
  type Layout,
  type Maker,
  type Operands,
  type Primitive,
  type Shape,
  shapeOf,
  sizeOf,
  traceCall,
} from "../protocol";
import { astype } from "./convert";
import { concat } from "./join";
import { broadcastTo, reshape } from "./layout";

type Settings = [verb: string, layout: Layout, make: Maker];

/** The array that `make` gives for the elements of `parts`, one part after another. */
export const assemble: BasicVerbs["assemble"] = (parts, verb, layout, make) => {
  const traced = traceCall(ASSEMBLE, parts, [verb, layout, make]) as AnyArray | undefined;
  if (traced) return traced;
  return parts.some((x) => (x as AnyArray).device) ? joined(parts, layout, []) : make(verb, parts, layout);
};

/** The same elements by way of other verbs. The parts that are marked have the leading axes `lead` already. */
function joined(
  parts: Operands,
  { shape, dtype }: Layout,
  lead: Shape,
  hasLead: readonly boolean[] = [],
): AnyArray {
  const device = (parts.find((x) => (x as AnyArray).device) as AnyArray | undefined)?.device;
  const runs = parts.map((x, i) => {
    if (hasLead[i]) return reshape(x, [...lead, sizeOf(shapeOf(x), lead.length)]);
    const run: AnyArray = reshape(x, [sizeOf(shapeOf(x))]);
    return broadcastTo(device?.upload(run) ?? run, [...lead, ...run.shape]);
  });
  const all = reshape(concat(runs, lead.length), [...lead, ...shape]);
  return all.dtype === dtype || device ? all : astype(all, dtype);
}

const knownStarts = /* @__PURE__ */ new WeakMap<Operands, number[]>();

/** Where each part starts in the result. They are kept, as the backward pass asks once for each part. */
function startsOf(parts: Operands): number[] {
  let end = 0;
  if (!knownStarts.has(parts)) knownStarts.set(parts, [0, ...parts.map((x) => (end += sizeOf(shapeOf(x))))]);
  return knownStarts.get(parts) as number[];
}

const ASSEMBLE: Primitive<Operands, Settings> = {
  name: "assemble",
  run: assemble,
  infer: (_, [, layout]) => layout,
  host: (parts, [verb, layout, make]) => make(verb, parts, layout),
  derivative: {
    forward(tangents, { operands, params: [verb, layout, make] }, { zeros }) {
      const dtype = floating(layout.dtype);
      const parts = operands.map((x, i) => tangents[i] ?? (shapeOf(x).length && zeros(shapeOf(x), dtype)));
      return assemble(parts, verb, { shape: layout.shape, dtype }, make);
    },
    backward(dy, { operands, params: [, { shape }] }, index, { get, slice }) {
      const starts = startsOf(operands);
      const partShape = shapeOf(operands[index]);
      if (partShape.length === 0) return get(dy, indexAt(starts[index], shape));
      if (operands.length === 1) return reshape(dy, partShape);
      return reshape(slice(reshape(dy, [sizeOf(shape)]), 0, starts[index], starts[index + 1]), partShape);
    },
    reads: () => false,
  },
  batch: ({ operands, params: [, layout], size, isBatched }) => joined(operands, layout, [size], isBatched),
  moves: true,
  assembles: true,
  variadic: true,
};
