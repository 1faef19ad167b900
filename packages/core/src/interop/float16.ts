// Half-precision floats arrive as their bits. Every one of them is exact in float32.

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
export function widenBfloat16(halves: Uint16Array): Float32Array {
  const bits = new Int32Array(halves.length);
  for (let i = 0; i < halves.length; i++) bits[i] = halves[i] << 16;
  return new Float32Array(bits.buffer);
}
