// The WebAssembly binary format, as far as a module with one function needs it.

/** Bytes, in lists nested to any depth. */
export type Code = readonly (number | Code)[];

export const I32 = 0x7f;
export const F64 = 0x7c;
export const V128 = 0x7b;

/** A whole number from 0 in LEB128. */
export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -0x40 && value < 0x40 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

export const get = (local: number): Code => [0x20, unsigned(local)];
export const set = (local: number): Code => [0x21, unsigned(local)];
export const int = (value: number): Code => [0x41, signed(value)];
export const simd = (opcode: number): Code => [0xfd, unsigned(opcode)];
/** What follows a load or a store: no promise of alignment, and a constant offset. */
export const at = (offset: number): Code => [0, unsigned(offset)];

export const SELECT = 0x1b;
export const LOAD_I32 = 0x28;
export const STORE_I32 = 0x36;
export const LESS_U32 = 0x49;
export const ADD_I32 = 0x6a;
export const SUB_I32 = 0x6b;
export const MUL_I32 = 0x6c;
export const DIV_U32 = 0x6e;
export const REM_U32 = 0x70;

/** Runs `body`, and again for as long as `condition` gives other than 0. */
export const doWhile = (body: Code, condition: Code): Code => [0x03, 0x40, body, condition, 0x0d, 0, 0x0b];
export const when = (condition: Code, body: Code): Code => [condition, 0x04, 0x40, body, 0x0b];

function flatten(code: Code, bytes: number[] = []): number[] {
  for (const part of code) {
    if (typeof part === "number") bytes.push(part);
    else flatten(part, bytes);
  }
  return bytes;
}

function sized(code: Code): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

function text(name: string): Code {
  return sized(Array.from(name, (letter) => letter.charCodeAt(0)));
}

/** A function under construction, which takes int32 parameters and returns nothing. */
export class FunctionBuilder {
  private readonly locals: number[] = [];

  constructor(private readonly parameters: number) {}

  /** The index of a new local of this type, which starts as zero. */
  local(type = V128): number {
    return this.parameters + this.locals.push(type) - 1;
  }

  /** The module that exports this function as `run`, and imports its memory as the built kernels do. */
  module(body: Code): Uint8Array<ArrayBuffer> {
    const { locals, parameters } = this;
    const sections: [id: number, entry: Code][] = [
      [1, [0x60, sized(Array(parameters).fill(I32)), sized([])]],
      [2, [text("env"), text("memory"), 2, 1, 0, unsigned(65536)]],
      [3, [0]],
      [7, [text("run"), 0, 0]],
      [10, sized([unsigned(locals.length), locals.map((type) => [1, type]), body, 0x0b])],
    ];
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    return Uint8Array.from(flatten([header, sections.map(([id, entry]) => [id, sized([1, entry])])]));
  }
}
