// The one function that the example takes from this package.
declare module "@exodus/bytes/encoding-browser.js" {
  export function getBOMEncoding(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | null;
}
