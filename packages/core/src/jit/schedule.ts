// Runs a graph's nodes in an arena. Memory is used again as soon as its value is dead, while it is still in the cache.
import { type Allocator, allocate, allocateZeros, withAllocator } from "../kernels/allocate";
import { type Arena, createArena } from "../kernels/arena";
import { type AnyArray, type DType, type Operand, overlaps, type Storage, storageOf } from "../protocol";
import { astype } from "../verbs/convert";
import { type Graph, isPure, lastUsesOf, type Node, type Program, type Value } from "./graph";

/** An allocation, and how many live values lie in it. */
interface Block {
  readonly data: Storage;
  readonly dtype: DType;
  users: number;
}

/** Smaller allocations are not worth keeping track of. */
const MIN_REUSED_LENGTH = 1024;

/** The memory of one call. */
class Memory {
  readonly arena: Arena = createArena();
  /** What the running node has allocated. */
  made: Block[] = [];
  /** By length. */
  private readonly free = new Map<number, Block[]>();

  readonly allocator: Allocator = (dtype, length, zeroed) => {
    const isTracked = length >= MIN_REUSED_LENGTH;
    const reused = isTracked && !zeroed ? this.reuse(dtype, length) : undefined;
    const data = reused ?? this.arena.run(() => (zeroed ? allocateZeros : allocate)("jit", dtype, length));
    if (isTracked) this.made.push({ data, dtype, users: 0 });
    return data as never;
  };

  recycle(block: Block): void {
    this.free.get(block.data.length)?.push(block) ?? this.free.set(block.data.length, [block]);
  }

  private reuse(dtype: DType, length: number): Storage | undefined {
    const blocks = this.free.get(length) ?? [];
    const last = blocks.findLastIndex((block) => block.dtype === dtype);
    return last < 0 ? undefined : blocks.splice(last, 1)[0].data;
  }
}

/** Whether `storageOf` finds all the memory that `x` may have from an allocator. */
function isTransparent(x: Operand): boolean {
  return typeof x === "number" || (!x.family && !x.device);
}

/** A graph of one node has no values to keep in between, and for small arrays an arena would cost more than the node. */
function direct({ inputs, outputs }: Graph, { operands, results, run }: Node): Program {
  const sources = operands.map((operand) => inputs.indexOf(operand));
  const constants = operands.map(({ constant }) => constant as Operand);
  const places = outputs.map((output) => results.indexOf(output));
  const lasts = results.map(() => true);
  const isInOrder = (list: number[], all: readonly Value[]) =>
    list.length === all.length && list.every((at, i) => at === i);
  if (isInOrder(sources, inputs) && isInOrder(places, results)) return (given) => run(given, lasts);
  return (given) => {
    const made = run(
      sources.map((source, i) => (source < 0 ? constants[i] : given[source])),
      lasts,
    );
    return places.map((place) => made[place]);
  };
}

/** The program that runs a graph. The `lasting` values are those that its caller gets, or gets views of. */
export function schedule(graph: Graph, lasting: ReadonlySet<Value>): Program {
  const [only, another] = graph.nodes;
  if (only && !another && graph.outputs.every((output) => only.results.includes(output)))
    return direct(graph, only);
  const slots = new Map(graph.inputs.map((input, slot) => [input, slot]));
  const initial: (Operand | undefined)[] = graph.inputs.map(() => undefined);
  const slotOf = (value: Value): number => {
    if (!slots.has(value)) slots.set(value, initial.push(value.constant) - 1);
    return slots.get(value) as number;
  };
  const lastUses = lastUsesOf(graph);
  const steps = graph.nodes.map((node) => {
    const lasts = node.results.map((result) => lasting.has(result));
    return {
      node,
      lasts,
      operands: node.operands.map(slotOf),
      results: node.results.map(slotOf),
      dying: [...new Set([...node.operands, ...node.results])]
        .filter((x) => lastUses.get(x) === node)
        .map(slotOf),
      // A compiled node places each result itself.
      inArena: !node.primitive || !lasts.includes(true),
      // Any other call may keep what it has allocated or read, as a factorisation does.
      keepsNothing: isPure(node),
    };
  });
  const outputs = graph.outputs.map(slotOf);

  return (inputs) => {
    const values = initial.slice() as Operand[];
    for (let i = 0; i < inputs.length; i++) values[i] = inputs[i];
    const blocks: (Block | undefined)[] = [];
    const memory = new Memory();
    try {
      for (const step of steps) {
        const operands = step.operands.map((slot) => values[slot]);
        memory.made = [];
        const results = withAllocator(step.inArena ? memory.allocator : undefined, () =>
          step.node.run(operands, step.lasts),
        );
        const near = memory.made.slice();
        for (const slot of step.operands) if (blocks[slot]) near.push(blocks[slot]);
        if (!step.keepsNothing || !results.every(isTransparent)) for (const block of near) block.users++;
        step.results.forEach((slot, i) => {
          values[slot] = results[i];
          const data = near.length > 0 && storageOf(results[i]);
          const block = ArrayBuffer.isView(data)
            ? (near.find((other) => other.data === data) ?? near.find((other) => overlaps(other.data, data)))
            : undefined;
          blocks[slot] = block;
          if (block) block.users++;
        });
        for (const block of memory.made) if (block.users === 0) memory.recycle(block);
        for (const slot of step.dying) {
          const block = blocks[slot];
          if (block && --block.users === 0) memory.recycle(block);
          values[slot] = 0;
        }
      }
      return outputs.map((slot) => {
        const data = storageOf(values[slot]);
        return ArrayBuffer.isView(data) && memory.arena.owns(data)
          ? astype(values[slot], (values[slot] as AnyArray).dtype)
          : values[slot];
      });
    } finally {
      memory.arena.reset();
    }
  };
}
