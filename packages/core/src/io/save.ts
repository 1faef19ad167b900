import { fail } from "../protocol/errors";
import { TreeEncoder } from "./encode";
import { FORMAT_VERSION, TREE_KEY, VERSION_KEY } from "./format";
import { writeSafetensors } from "./safetensors";
import { quote } from "./values";

export interface SaveOptions {
  /** Text for the file's header, which `readMetadata` and other programs can read without loading the tree. */
  readonly metadata?: Readonly<Record<string, string>>;
}

/**
 * The bytes of a safetensors file that holds a tree: lists and records of arrays of any CPU kind, typed arrays,
 * numbers, strings, booleans, `null`, `undefined` and objects with `toJSON`. Anything else is an error that names
 * its path. Arrays keep their structure, so the cost is one copy of what they store.
 * @example
 * import { load, save } from "@structured-arrays/core/io";
 * import { eye } from "@structured-arrays/fill";
 * const bytes = save({ step: 3, projection: eye(10_000_000) });
 * bytes.length < 400; // => true
 * load<{ step: number }>(bytes).step; // => 3
 * save({ layers: [{ activation: Math.tanh }] }); // throws "save: tree.layers[0].activation is a function"
 */
export function save(tree: unknown, { metadata = {} }: SaveOptions = {}): Uint8Array<ArrayBuffer> {
  for (const [key, text] of Object.entries(metadata)) {
    if (key === VERSION_KEY || key === TREE_KEY)
      fail("format", "save", `the metadata key ${key} is reserved`);
    if (typeof text !== "string" || /\p{Surrogate}/u.test(`${key} ${text}`)) {
      fail("format", "save", `the metadata under ${quote(key)} is ${quote(text)}; use a well-formed string`);
    }
  }
  const encoder = new TreeEncoder();
  const description = JSON.stringify(encoder.encode(tree, []));
  return writeSafetensors({
    tensors: encoder.tensors,
    metadata: { [VERSION_KEY]: `${FORMAT_VERSION}`, [TREE_KEY]: description, ...metadata },
  });
}
