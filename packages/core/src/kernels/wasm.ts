/** The module that `code` spells, or `undefined` where the runtime lacks its features or forbids WebAssembly. */
export function compileWasm(code: string): WebAssembly.Module | undefined {
  try {
    if (!code.startsWith("0061"))
      return new WebAssembly.Module(Uint8Array.from(atob(code), (c) => c.charCodeAt(0)));
    const bytes = new Uint8Array(code.length / 2);
    for (let i = 0; i < bytes.length; i++) bytes[i] = Number.parseInt(code.slice(2 * i, 2 * i + 2), 16);
    return new WebAssembly.Module(bytes);
  } catch {
    return undefined;
  }
}
