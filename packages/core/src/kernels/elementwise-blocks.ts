// Passes the operands of an elementwise kernel to it in blocks, broadcasting them as it goes.
import { type ElementwiseModule, TABLE_ENTRY } from "../emit/elementwise";
import { overlaps, type Storage } from "../protocol/dtype";
import type { DenseData } from "../protocol/kinds";
import type { Shape } from "../protocol/shape";
import { boxesOf, type Grid, gridOf, sourcePosition, stretched } from "./broadcast";
import { BLOCK_BYTES } from "./memory";
import type { KernelModule } from "./module";
import type { Input } from "./plain/elementwise";
import { FLOAT32, FLOAT64, INT32 } from "./types";
import { type Workspace, withWorkspace } from "./workspace";

export interface Kernel extends ElementwiseModule {
  readonly module: KernelModule<"run">;
}

/** About how many nanoseconds a kernel takes to read or write a byte. */
const COST_PER_BYTE = 0.012;
/** Where rows are shorter than this, or matrices smaller, broadcast operands are quicker spelled out in scratch. */
const MIN_WIDTH = 16;
const MIN_MATRIX = 1024;
const MIN_BLOCK = 1024;
/** What is copied for one block of a long run fits the second-level cache. Shorter blocks cost more to set up. */
const LONG_BLOCK_BYTES = 196608;
/** The plain loop rounds differently, so the blocks that it may be handed must not depend on threads or heaps. */
const ASSUMING_BLOCK = 2048;

const isStretched = (x: Input, size: number): boolean => typeof x !== "number" && x.data.length < size;

export function someStretched(inputs: readonly Input[], size: number): boolean {
  for (let i = 0; i < inputs.length; i++) if (isStretched(inputs[i], size)) return true;
  return false;
}

function indexOfArray(inputs: readonly Input[], data: Storage): number {
  let i = inputs.length - 1;
  while (i >= 0 && (typeof inputs[i] === "number" || (inputs[i] as DenseData).data !== data)) i--;
  return i;
}

/** The rows in which the kernel can broadcast the inputs itself, if any needs it and it pays. */
export function gridFor(shape: Shape, size: number, inputs: readonly Input[]): Grid | undefined {
  if (!someStretched(inputs, size)) return undefined;
  const grid = gridOf(
    shape,
    inputs.map((x) => (typeof x === "number" ? [] : x.data.length < size ? x.shape : shape)),
  );
  const { height, width } = grid;
  return height * width >= Math.min(MIN_MATRIX, size) && (width >= MIN_WIDTH || size < MIN_MATRIX)
    ? grid
    : undefined;
}

/** One call of a kernel over all the elements. */
class Sweep {
  /** The ranges in which an assumption failed. */
  readonly failed: [start: number, end: number][] = [];
  /** Whether results go through scratch even where they could be written in place. */
  private isStaged: boolean;

  constructor(
    private readonly work: Workspace<"run">,
    private readonly kernel: Kernel,
    private readonly outs: readonly Storage[],
    private readonly inputs: readonly Input[],
    private readonly itemBytes: number,
  ) {
    // An output may be an input, which the plain loop needs unchanged if an assumption fails.
    this.isStaged =
      kernel.assumes &&
      inputs.some((x) => typeof x !== "number" && outs.some((out) => overlaps(out, x.data)));
    // The last vector puts back what lay behind an output, which must not be the start of another.
    if (outs.length > 1 && outs[0].length % 4 > 0) {
      const starts = outs.map((out) => work.addressOf(out));
      const isJustBefore = (start: number, i: number) =>
        starts.some((next) => next > start && next < start + outs[i].byteLength + 16);
      this.isStaged ||= starts.some((start, i) => start > 0 && isJustBefore(start, i));
    }
  }

  private blockLength(itemBytes: number, blockBytes?: number): number {
    return this.kernel.assumes ? ASSUMING_BLOCK : this.work.blockLength(itemBytes, blockBytes);
  }

  /** Runs some rows from element `start`. For inputs that broadcast, `place` gives the address, and `step` the elements in a row. */
  private block(
    start: number,
    rows: number,
    width: number,
    place?: (x: DenseData, i: number) => number,
    step?: (i: number) => number,
  ): void {
    const { work, outs, inputs, isStaged } = this;
    const { lanes, assumes } = this.kernel;
    const { views } = work.heap;
    const ints = views[INT32] as Int32Array;
    const length = rows * width;
    const table = work.reserve((inputs.length + outs.length + 1) * TABLE_ENTRY);
    let entry = table / 4;
    for (let i = 0; i < inputs.length; i++, entry += TABLE_ENTRY / 4) {
      const x = inputs[i];
      if (typeof x !== "number") {
        ints[entry] = place ? place(x, i) : work.read(x.data, start, length);
        ints[entry + 1] = step ? step(i) * x.data.BYTES_PER_ELEMENT : 0;
      } else if (lanes === "float64") views[FLOAT64][entry / 2] = x;
      else views[lanes === "int32" ? INT32 : FLOAT32][entry] = x;
    }
    const results = entry;
    for (const out of outs) {
      // On one thread, an input that was copied to scratch is also updated there.
      const own = isStaged || work.queue || work.addressOf(out) ? -1 : indexOfArray(inputs, out);
      if (own >= 0)
        ints[entry] = work.copyBack(out, start, length, ints[(table + own * TABLE_ENTRY) / 4] >>> 0);
      else ints[entry] = isStaged ? work.reserveFor(out, start, length) : work.write(out, start, length);
      ints[entry + 1] = width * out.BYTES_PER_ELEMENT;
      entry += TABLE_ENTRY / 4;
    }
    work.run("run", table, width, rows);
    if (!assumes && !isStaged) return;
    work.afterwards(() => {
      if (assumes && ints[entry]) this.failed.push([start, start + length]);
      else if (isStaged) {
        for (const [i, out] of outs.entries())
          work.copyOut(out, start, length, ints[results + (i * TABLE_ENTRY) / 4] >>> 0);
      }
    });
  }

  /** For operands that all have every element. */
  flat(size: number): void {
    const { work, itemBytes } = this;
    const run = (start: number, length: number) => this.block(start, 1, length);
    const length = this.blockLength(itemBytes);
    if (size <= length) run(0, size);
    else if (work.queue || this.isStaged) work.forEachBlock(size, itemBytes, run, length);
    else {
      // Only what is copied has to fit the cache. The rest is quickest in long runs, which the processor prefetches.
      const arrays = [...this.outs, ...this.inputs.flatMap((x) => (typeof x === "number" ? [] : [x.data]))];
      const copied = arrays.reduce((sum, x) => sum + (work.addressOf(x) ? 0 : x.BYTES_PER_ELEMENT), 1);
      work.forEachBlock(size, copied, run, this.blockLength(copied, LONG_BLOCK_BYTES));
    }
  }

  /** For operands that the kernel broadcasts. A block is some rows of one matrix, or a part of one row. */
  inRows(size: number, shape: Shape, { height, width, hasRows, hasColumns }: Grid): void {
    const { work, itemBytes } = this;
    // A row that ends inside a vector has the start of the next rewritten, which may be another thread's.
    this.isStaged ||= work.threads > 1 && width % 4 > 0;
    // A small operand is copied once.
    const held = this.inputs.map((x) => (isHeld(x, size) ? work.read((x as DenseData).data) : 0));
    const most = this.blockLength(itemBytes);
    const span = width > most ? width : height * width;
    const blockLength = width > most ? most : Math.min(most - (most % width), span);
    const perSpan = Math.ceil(span / blockLength);
    const runBlock = (number: number) => {
      const offset = (number % perSpan) * blockLength;
      const start = Math.floor(number / perSpan) * span + offset;
      const length = Math.min(blockLength, span - offset);
      const columns = Math.min(length, width);
      const rows = length / columns;
      const rowLength = (i: number) => (hasColumns[i] ? columns : 1);
      const place = ({ data, shape: own }: DenseData, i: number) => {
        const first = data.length < size ? sourcePosition(start, shape, own) : start;
        if (held[i]) return held[i] + first * data.BYTES_PER_ELEMENT;
        return work.read(data, first, (hasRows[i] ? rows : 1) * rowLength(i));
      };
      this.block(start, rows, columns, place, (i) => (hasRows[i] ? rowLength(i) : 0));
    };
    work.forEachBlock((size / span) * perSpan, blockLength * itemBytes, runBlock, 1);
  }

  /** For operands that are broadcast in scratch first, on this thread alone. */
  spelledOut(size: number, shape: Shape): void {
    const { work } = this;
    const boxes = boxesOf(shape, this.blockLength(3 * this.itemBytes, 8 * BLOCK_BYTES));
    const readers = this.inputs.map(
      (x) => isStretched(x, size) && stretched(work, x as DenseData, shape, boxes),
    );
    for (let start = 0, length = 0; start < size; start += length) {
      length = Math.min(boxes.block, boxes.span - (start % boxes.span));
      const place = (x: DenseData, i: number) => {
        const reader = readers[i];
        return reader ? reader(start, length) : work.read(x.data, start, length);
      };
      work.scope(() => this.block(start, 1, length, place));
    }
  }
}

const isHeld = (x: Input, size: number): boolean =>
  isStretched(x, size) && (x as DenseData).data.byteLength <= 2 * BLOCK_BYTES;

/** Runs the kernel, and gives the ranges that the plain loop has to do again, or `undefined` if it has to do all. */
export function runKernel(
  kernel: Kernel,
  outs: readonly Storage[],
  shape: Shape,
  inputs: readonly Input[],
  grid: Grid | undefined,
): [start: number, end: number][] | undefined {
  const size = outs[0].length;
  const arrays = outs.slice();
  let isSpelledOut = false;
  let heldBytes = 0;
  let itemBytes = 0;
  let bytes = 0;
  for (const x of inputs) {
    if (typeof x === "number") continue;
    arrays.push(x.data);
    isSpelledOut ||= !grid && x.data.length < size;
    if (grid && isHeld(x, size)) heldBytes += x.data.byteLength;
  }
  for (const { length, BYTES_PER_ELEMENT } of arrays) {
    itemBytes += BYTES_PER_ELEMENT;
    bytes += length * BYTES_PER_ELEMENT;
  }
  const needs = {
    cost: isSpelledOut ? 0 : kernel.cost * size + COST_PER_BYTE * bytes,
    // Each operand may be reserved twice.
    scratchBytes:
      heldBytes + 2 * (kernel.assumes ? ASSUMING_BLOCK : MIN_BLOCK) * itemBytes + 1024 * arrays.length,
  };
  let failed: Sweep["failed"] | undefined;
  withWorkspace(kernel.module, arrays, needs, (work) => {
    const sweep = new Sweep(work, kernel, outs, inputs, itemBytes);
    if (grid) sweep.inRows(size, shape, grid);
    else if (isSpelledOut) sweep.spelledOut(size, shape);
    else sweep.flat(size);
    failed = sweep.failed;
  });
  return failed;
}
