import { fail } from "../protocol/errors";
import type { Family } from "../protocol/family";
import { TreeDecoder } from "./decode";
import { toDenseArray } from "./foreign";
import { FORMAT_VERSION, TREE_KEY, VERSION_KEY } from "./format";
import { checkFamilies } from "./revive";
import { readSafetensors } from "./safetensors";
import { parseJson, quote } from "./values";

export interface LoadOptions {
  /** Restores these families' arrays, as `revive` does. */
  readonly families?: readonly Family[];
  /** With `false`, arrays view the given bytes where those are aligned, so a write to one reaches the other. */
  readonly copy?: boolean;
}

/**
 * The tree that `save` wrote, or from any other safetensors file a record of dense arrays by tensor name. Costs
 * one copy of the bytes. A truncated or inconsistent file is a `format` error. `T` is taken on trust.
 * @example
 * import type { Dense } from "@structured-arrays/core";
 * import { load, save } from "@structured-arrays/core/io";
 * const bytes = save({ weights: dense([[1, 2], [3, 4]]) });
 * toArray(load<{ weights: Dense }>(bytes).weights); // => [[1, 2], [3, 4]]
 * load(bytes.subarray(0, 20)); // throws "load: the file is truncated"
 */
export function load<T = unknown>(bytes: ArrayBufferView | ArrayBufferLike, options: LoadOptions = {}): T {
  const { families = [], copy = true } = options;
  checkFamilies("load", families);
  const { tensors, metadata } = readSafetensors("load", bytes);
  const { [VERSION_KEY]: version, [TREE_KEY]: text } = metadata;
  if (version === undefined && text === undefined) {
    return Object.fromEntries(
      [...tensors].map(([name, tensor]) => [name, toDenseArray(name, tensor, copy)]),
    ) as T;
  }
  if (version !== `${FORMAT_VERSION}`) {
    const advice = Number(version) > FORMAT_VERSION ? "; update @structured-arrays/core" : "";
    fail(
      "format",
      "load",
      `the file has format version ${quote(version)}, and only ${FORMAT_VERSION} can be read${advice}`,
    );
  }
  const description = parseJson(text ?? "");
  if (description === undefined) fail("format", "load", `the file's ${TREE_KEY} is missing or is not JSON`);
  const decoder = new TreeDecoder(tensors, families, copy);
  const tree = decoder.decode(description, []);
  for (const name of decoder.unused.keys()) {
    fail("format", "load", `the file is inconsistent: its tree does not use the tensor ${quote(name)}`);
  }
  return tree as T;
}

/**
 * The text in a safetensors file's header, without this library's own two entries. It reads no tensor.
 * @example
 * import { readMetadata, save } from "@structured-arrays/core/io";
 * readMetadata(save([], { metadata: { corpus: "sonnets" } })); // => { corpus: "sonnets" }
 */
export function readMetadata(bytes: ArrayBufferView | ArrayBufferLike): Record<string, string> {
  const entries = Object.entries(readSafetensors("readMetadata", bytes).metadata);
  return Object.fromEntries(entries.filter(([key]) => key !== VERSION_KEY && key !== TREE_KEY));
}
