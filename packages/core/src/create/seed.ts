// Seeds, and the one primitive that draws random numbers from them.
import { apply } from "../dispatch/dispatch";
import {
  type AnyArray,
  type Call,
  type Device,
  dtypeOfStorage,
  elementsOf,
  fail,
  isArray,
  isTraced,
  type Layout,
  makeDense,
  type Operand,
  type Operands,
  type Primitive,
  type Storage,
  tracing,
} from "../protocol";
import { resultFor } from "../standard/elements";

/**
 * A finite number, an `int32` array, or a list of these, such as `[run, step, layer]`. Only the numbers count, in
 * order, and different ones give unrelated streams.
 */
export type Seed = number | AnyArray | Int32Array | readonly Seed[];

export interface SeedOptions {
  /** The same seed gives the same result. Without one, each call differs, which `jit` refuses. */
  readonly seed?: Seed;
}

/** Chris Doty-Humphrey's small fast counting generator. */
export class Generator {
  private readonly state = new Int32Array(4);

  /** Stirs in all 64 bits of a number, so that 0.5 and 2^40 are seeds of their own. */
  absorb(seed: number): void {
    const [low, high] = new Int32Array(Float64Array.of(seed + 0).buffer);
    this.state[1] ^= low;
    this.state[2] ^= high;
    for (let i = 0; i < 20; i++) this.next();
  }

  /** An unsigned 32-bit integer. */
  next(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const value = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + value;
    return value >>> 0;
  }

  /** A whole number below `count`, which is at most 2^32. Draws that would favour the small ones are made again. */
  below(count: number): number {
    for (;;) {
      const bits = this.next();
      const start = Math.floor(bits / count) * count;
      if (start + count <= 2 ** 32) return bits - start;
    }
  }
}

function partsOf(verb: string, seed: Seed): Operand[] {
  if (typeof seed === "number" || isTraced(seed)) return [seed];
  if (Array.isArray(seed)) return seed.flatMap((part) => partsOf(verb, part));
  if (dtypeOfStorage(seed) === "int32")
    return [makeDense("int32", [(seed as Int32Array).length], seed as Int32Array)];
  if (isArray(seed) && seed.dtype === "int32") return [seed];
  const given = isArray(seed) ? `a ${seed.dtype} array` : String(seed);
  return fail(
    "dtype",
    verb,
    `the seed holds ${given}; use a finite number, an int32 array, or a list of these`,
  );
}

/** The numbers and arrays of a seed, which may be traced. With no seed, it is a new one. */
export function checkSeed(verb: string, seed: Seed | undefined): Operand[] {
  if (seed === undefined && tracing.takingAll) {
    fail(
      "autodiff",
      verb,
      "under jit every call would repeat the same numbers; pass a seed as an int32 array",
    );
  }
  const parts = partsOf(verb, seed === undefined ? Math.random() : seed);
  return parts.length > 0 ? parts : fail("dtype", verb, "the seed is an empty list; give it a number");
}

/** What to draw: the verb that asks, the result's layout, and how to fill it. */
export interface Draw extends Layout {
  readonly verb: string;
  /** Where the result goes. It is drawn on the host, so that every device gets the same numbers. */
  readonly device?: Device | undefined;
  fill(data: Storage, bits: Generator): void;
}

/** A dense array that depends on nothing but the checked seed. */
export function draw<R = AnyArray>(seed: Operands, what: Draw): R {
  return apply(DRAW, seed, [what]);
}

function drawOnHost(seed: Operands, [{ verb, fill, device }]: [Draw], call: Call): AnyArray {
  const bits = new Generator();
  for (const part of seed) {
    for (const value of typeof part === "number" ? [part] : elementsOf(verb, part).data) {
      if (!Number.isFinite(value)) fail("dtype", verb, `the seed is ${value}; use a finite number`);
      bits.absorb(value);
    }
  }
  const result = resultFor({ ...call, verb });
  fill(result.data, bits);
  return device?.upload(result) ?? result;
}

const DRAW: Primitive<Operands, [Draw]> = {
  name: "random",
  run: draw,
  infer: (_, [layout]) => layout,
  host: drawOnHost,
  derivative: "flat",
  batch: "each",
  variadic: true,
};
