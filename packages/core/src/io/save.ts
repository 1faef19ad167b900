import { fail, withinMemory } from "../protocol/errors";
import { strict } from "../protocol/options";
import { encodeTree } from "./encode";
import { TREE_KEY, VERSION_KEY } from "./format";
import { layOut } from "./safetensors";
import { type Bytes, bytesOf } from "./tensor";
import { isRecord, quote } from "./values";

export interface SaveOptions {
  /** Text for the file's header, which `readMetadata` and other programs can read without loading the tree. */
  readonly metadata?: Readonly<Record<string, string>> | undefined;
}

/** The parts of the file that holds a tree, in order. They view the tree's memory. */
export function fileParts(verb: string, tree: unknown, { metadata = {} }: SaveOptions = {}): Bytes[] {
  if (!isRecord(metadata))
    fail("format", verb, `the metadata is ${quote(metadata)}; use a record of strings`);
  for (const [key, text] of Object.entries(metadata)) {
    if (key === VERSION_KEY || key === TREE_KEY) fail("format", verb, `the metadata key ${key} is reserved`);
    if (typeof text !== "string" || /\p{Surrogate}/u.test(`${key} ${text}`)) {
      fail("format", verb, `the metadata under ${quote(key)} is ${quote(text)}; use a well-formed string`);
    }
  }
  return withinMemory(verb, () => {
    const { version, description, tensors } = encodeTree(verb, tree);
    return layOut(verb, tensors, {
      [VERSION_KEY]: version,
      [TREE_KEY]: JSON.stringify(description),
      ...metadata,
    });
  });
}

function allocateFile(length: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(length);
  } catch {
    return fail("limit", "save", `cannot allocate a file of ${length} bytes; in Node, use saveFile`);
  }
}

/**
 * The bytes of a safetensors file that holds a tree: lists and records of arrays of any CPU kind, typed arrays,
 * numbers, strings, booleans, `null`, `undefined` and objects with `toJSON`. Anything else is an error that names
 * its path. Arrays keep their structure and any memory that they share, so the cost is one copy of what they store.
 * @example
 * import { load, save } from "@structured-arrays/core/io";
 * import { eye } from "@structured-arrays/fill";
 * const bytes = save({ step: 3, projection: eye(10_000_000) });
 * bytes.length < 400; // => true
 * load<{ step: number }>(bytes).step; // => 3
 * save({ layers: [{ activation: Math.tanh }] }); // throws "save: tree.layers[0].activation is a function"
 */
export const save = /* @__PURE__ */ strict(
  "save(tree, { metadata })",
  (tree: unknown, options?: SaveOptions): Uint8Array<ArrayBuffer> => {
    const parts = fileParts("save", tree, options);
    const file = allocateFile(parts.reduce((length, part) => length + part.byteLength, 0));
    let at = 0;
    for (const part of parts) {
      file.set(bytesOf(part), at);
      at += part.byteLength;
    }
    return file;
  },
);
