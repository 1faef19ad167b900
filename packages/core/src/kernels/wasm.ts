/** The module whose bytes `hex` spells, or `undefined` where the runtime lacks its features or forbids WebAssembly. */
export function compileWasm(hex: string): object | undefined {
  // The codes of 0 to 9 start at 48, and those of a to f at 97.
  const digit = (i: number): number => (hex.charCodeAt(i) % 39) - 9;
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  try {
    return new WebAssembly.Module(bytes);
  } catch {
    return undefined;
  }
}
