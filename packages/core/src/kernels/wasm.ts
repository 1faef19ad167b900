/** The module in `base64`, or `undefined` where the runtime lacks its features or forbids WebAssembly. */
export function compileWasm(base64: string): WebAssembly.Module | undefined {
  try {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
    return new WebAssembly.Module(bytes);
  } catch {
    return undefined;
  }
}
