// A second, naive reading of the container, for tests to look inside a file and to damage it.
import { readFileSync } from "node:fs";

export const TREE = "structured-arrays.tree";
export const VERSION = "structured-arrays.version";

export function fixture(name: string): Buffer {
  return readFileSync(new URL(`fixtures/${name}.safetensors`, import.meta.url));
}

export function split(file: Uint8Array) {
  const bytes = Buffer.from(file);
  const end = 8 + bytes.readUInt32LE(0);
  return { header: JSON.parse(bytes.subarray(8, end).toString()), body: bytes.subarray(end) };
}

export function join(header: unknown, body: Uint8Array = new Uint8Array(0)): Buffer {
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(text.length);
  return Buffer.concat([length, text, body]);
}

/** A copy of a file after `change` has had its way with the header, the tree and the tensors' bytes. */
export function edited(file: Uint8Array, change: (parts) => void): Buffer {
  const { header, body } = split(file);
  const tree = JSON.parse(header.__metadata__[TREE]);
  const write = (name: string, values: ArrayBufferView) =>
    body.set(new Uint8Array(values.buffer), header[name].data_offsets[0]);
  change({ header, tree, write });
  header.__metadata__[TREE] = JSON.stringify(tree);
  return join(header, body);
}

export function tensorNames(file: Uint8Array): string[] {
  return Object.keys(split(file).header)
    .filter((name) => name !== "__metadata__")
    .sort();
}
