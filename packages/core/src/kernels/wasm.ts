/** Each character of a module's text is a byte plus this. The commonest bytes then need no escape, and gzip well. */
const SHIFT = 36;

const HEADER_BYTES = 8;
const IMPORT_SECTION = 2;
const NOP = 1;
/** `relaxed_min`, `relaxed_max`, `mul`, `add` and `relaxed_madd`, for float32 and for float64. */
const OPCODES = [
  [0x10d, 0x10e, 0xe6, 0xe4, 0x105],
  [0x10f, 0x110, 0xf2, 0xf0, 0x107],
];

/** The text of a SIMD instruction whose opcode takes two bytes. */
const simd = (opcode: number) =>
  String.fromCharCode(...[0xfd, opcode | 0x80, opcode >> 7].map((byte) => (byte + SHIFT) & 0xff));

/**
 * Replaces the two placeholders of `multiplyAdd` in assembly/product/vectors.ts, which follow the factors and the
 * addend. They become a multiplication and an addition, or else nothing and a fused multiply-add.
 */
function withMultiplyAdd(built: string, fused: boolean): string {
  let text = built;
  const nothing = String.fromCharCode(NOP + SHIFT).repeat(3);
  for (const [first, second, multiply, add, multiplyAdd] of OPCODES) {
    text = text
      .replaceAll(simd(first), fused ? nothing : simd(multiply))
      .replaceAll(simd(second), simd(fused ? multiplyAdd : add));
  }
  return text;
}

/** The bytes of a module that the build wrote as text. With `fused`, they may need relaxed SIMD. */
export function bytesOfText(built: string, fused: boolean): Uint8Array {
  const text = withMultiplyAdd(built, fused);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i) - SHIFT;
  return bytes;
}

/** The same module, importing a shared memory. A memory must be its only import. */
export function withSharedMemory(bytes: Uint8Array): Uint8Array {
  let start = HEADER_BYTES;
  let end = start;
  do {
    // A section is its number, its length in LEB128, and that many bytes.
    start = end++;
    let length = 0;
    for (let shift = 0, more = 1; more; shift += 7, more = bytes[end++] & 128)
      length |= (bytes[end] & 127) << shift;
    end += length;
  } while (bytes[start] < IMPORT_SECTION);
  const names = Array.from("\x03env\x06memory", (letter) => letter.charCodeAt(0));
  // One import: a memory that is shared and has from 0 to 65,536 pages.
  const imports = [1, ...names, 2, 3, 0, 128, 128, 4];
  return Uint8Array.from([
    ...bytes.subarray(0, start),
    IMPORT_SECTION,
    imports.length,
    ...imports,
    ...bytes.subarray(end),
  ]);
}

/** A compiled module, or `undefined` where the runtime lacks its features or forbids WebAssembly. */
export function compileWasm(bytes: Uint8Array): object | undefined {
  try {
    return new WebAssembly.Module(bytes as BufferSource);
  } catch {
    return undefined;
  }
}
