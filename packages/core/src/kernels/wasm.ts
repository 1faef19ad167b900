/** Each character of a module's text is a byte plus this. The commonest bytes then need no escape, and gzip well. */
const SHIFT = 36;

/** The name of the imported memory, "memory", in that text. Its kind follows, and then the flags of its limits. */
const MEMORY_IMPORT = "\x91\x89\x91\x93\x96\x9d";
const SHARED_WITH_MAXIMUM = 3;

/**
 * The module that the build wrote as `text`, or `undefined` where the runtime lacks its features or forbids
 * WebAssembly. With `shared` it imports a shared memory, so that one copy of the text serves both uses.
 */
export function compileWasm(text: string, shared = false): object | undefined {
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i) - SHIFT);
  if (shared) bytes[text.indexOf(MEMORY_IMPORT) + 7] = SHARED_WITH_MAXIMUM;
  try {
    return new WebAssembly.Module(bytes);
  } catch {
    return undefined;
  }
}
