// Floats of 16 and 8 bits arrive as their bits. Every one of them is exact in float32.

/**
 * IEEE 754 binary16: a sign, 5 bits of exponent with a bias of 15, and 10 bits of fraction. Libraries hold it in a
 * `Float16Array` where there is one and in a `Uint16Array` elsewhere; the bits are the same.
 */
export function widenFloat16(view: ArrayBufferView): Float32Array {
  const halves = new Uint16Array(view.buffer, view.byteOffset, view.byteLength / 2);
  const floats = new Float32Array(halves.length);
  const bits = new Int32Array(floats.buffer);
  for (let i = 0; i < halves.length; i++) {
    const magnitude = halves[i] & 0x7fff;
    // Subnormals have no leading 1. The top exponent, for infinities and NaN, must become the top exponent.
    if (magnitude < 0x400) floats[i] = magnitude * 2 ** -24;
    else bits[i] = (magnitude << 13) + (magnitude < 0x7c00 ? (127 - 15) << 23 : (255 - 31) << 23);
    bits[i] |= (halves[i] & 0x8000) << 16;
  }
  return floats;
}

/** bfloat16 is the upper half of a float32. */
export function widenBfloat16(view: ArrayBufferView): Float32Array {
  const halves = new Uint16Array(view.buffer, view.byteOffset, view.byteLength / 2);
  const bits = new Int32Array(halves.length);
  for (let i = 0; i < halves.length; i++) bits[i] = halves[i] << 16;
  return new Float32Array(bits.buffer);
}

/** A byte as a sign, an exponent and `fractionBits` of fraction, with no infinities or NaN set aside. */
function finiteFloat8(byte: number, fractionBits: number, bias: number): number {
  const exponent = (byte & 0x7f) >> fractionBits;
  const fraction = (byte % 2 ** fractionBits) / 2 ** fractionBits;
  const magnitude = exponent ? (1 + fraction) * 2 ** (exponent - bias) : fraction * 2 ** (1 - bias);
  return byte & 0x80 ? -magnitude : magnitude;
}

/** The value of a byte in each 8-bit format. In the names, `fn` means no infinities and `uz` no negative zero. */
const FLOAT8 = {
  e4m3fn: (byte: number) => ((byte & 0x7f) === 0x7f ? NaN : finiteFloat8(byte, 3, 7)),
  e5m2: (byte: number) => widenFloat16(Uint16Array.of(byte << 8))[0],
  e4m3fnuz: (byte: number) => (byte === 0x80 ? NaN : finiteFloat8(byte, 3, 8)),
  e5m2fnuz: (byte: number) => (byte === 0x80 ? NaN : finiteFloat8(byte, 2, 16)),
  e8m0: (byte: number) => (byte === 0xff ? NaN : 2 ** (byte - 127)),
};

export function float8Widener(format: keyof typeof FLOAT8): (view: ArrayBufferView) => Float32Array {
  let cached: Float32Array | undefined;
  return (view) => {
    cached ??= Float32Array.from({ length: 256 }, (_, byte) => FLOAT8[format](byte));
    const table = cached;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const floats = new Float32Array(bytes.length);
    for (let i = 0; i < bytes.length; i++) floats[i] = table[bytes[i]];
    return floats;
  };
}
