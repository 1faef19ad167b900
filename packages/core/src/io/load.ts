import { fail, withinMemory } from "../protocol/errors";
import type { Family } from "../protocol/family";
import { strict } from "../protocol/options";
import { TreeDecoder } from "./decode";
import { toDenseArray } from "./foreign";
import { FORMAT_VERSIONS, TREE_KEY, VERSION_KEY } from "./format";
import { withCoreFamilies } from "./restore";
import { checkBytes, type Header, readHeader, selectEntries } from "./safetensors";
import { bytesOf, type Tensor } from "./tensor";
import { parseJson, quote } from "./values";

export interface LoadOptions {
  /** Restores these families' arrays, as `revive` does. */
  readonly families?: readonly Family[] | undefined;
  /** The names of the tensors to read. The result is then a flat record of dense arrays, whoever wrote the file. */
  readonly only?: readonly string[] | undefined;
  /** With `false`, arrays view the given bytes where those are aligned, so a write to one reaches the other. */
  readonly copy?: boolean | undefined;
}

export function checkLoadOptions(verb: string, { families, only }: LoadOptions): void {
  withCoreFamilies(verb, families);
  if (only !== undefined && !(Array.isArray(only) && only.every((name) => typeof name === "string"))) {
    fail("format", verb, `only is ${quote(only)}; use a list of tensor names`);
  }
}

/** The tree that a file's metadata describes, or failing that a record of its tensors. */
export function assemble(
  verb: string,
  { [VERSION_KEY]: version, [TREE_KEY]: text }: Header["metadata"],
  tensors: ReadonlyMap<string, Tensor>,
  { families, only, copy = true }: LoadOptions,
): unknown {
  return withinMemory(verb, () => {
    if (only || (version === undefined && text === undefined)) {
      return Object.fromEntries(
        [...tensors].map(([name, tensor]) => [name, toDenseArray(verb, name, tensor, copy)]),
      );
    }
    if (!FORMAT_VERSIONS.includes(version)) {
      const advice = Number(version) > FORMAT_VERSIONS.length ? "; update @structured-arrays/core" : "";
      const known = FORMAT_VERSIONS.join(" and ");
      fail(
        "format",
        verb,
        `the file has format version ${quote(version)}, and only ${known} can be read${advice}`,
      );
    }
    const description = parseJson(text ?? "");
    if (description === undefined) fail("format", verb, `the file's ${TREE_KEY} is missing or is not JSON`);
    return new TreeDecoder(verb, tensors, withCoreFamilies(verb, families), copy).decodeRoot(description);
  });
}

/**
 * The tree that `save` wrote, or from any other safetensors file a record of dense arrays by tensor name. Costs
 * one copy of the bytes. A truncated or inconsistent file is a `format` error. `T` is taken on trust.
 * @example
 * import type { Dense } from "@structured-arrays/core";
 * import { load, save } from "@structured-arrays/core/io";
 * const bytes = save({ weights: dense([[1, 2], [3, 4]]), bias: dense([5, 6]) });
 * toArray(load<{ weights: Dense }>(bytes).weights); // => [[1, 2], [3, 4]]
 * Object.keys(load<object>(bytes, { only: ["bias"] })); // => ["bias"]
 * load(bytes.subarray(0, 20)); // throws "load: the file is truncated"
 */
export const load = /* @__PURE__ */ strict(
  "load(bytes, { families, only, copy })",
  <T = unknown>(bytes: ArrayBufferView | ArrayBufferLike, options: LoadOptions = {}): T => {
    const verb = "load";
    checkLoadOptions(verb, options);
    const file = checkBytes(verb, bytes);
    const header = readHeader(verb, file);
    const tensors = new Map<string, Tensor>();
    for (const [name, { type, shape, start, end }] of selectEntries(
      verb,
      header,
      file.length,
      options.only,
    )) {
      tensors.set(name, { type, shape, bytes: bytesOf(file, start, end) });
    }
    return assemble(verb, header.metadata, tensors, options) as T;
  },
);

/**
 * The text in a safetensors file's header, without this library's own two entries. It reads no tensor, so the
 * bytes may stop where the header ends.
 * @example
 * import { readMetadata, save } from "@structured-arrays/core/io";
 * readMetadata(save([], { metadata: { corpus: "sonnets" } })); // => { corpus: "sonnets" }
 */
export const readMetadata = /* @__PURE__ */ strict(
  "readMetadata(bytes)",
  (bytes: ArrayBufferView | ArrayBufferLike): Record<string, string> => {
    const { metadata } = readHeader("readMetadata", checkBytes("readMetadata", bytes));
    return Object.fromEntries(
      Object.entries(metadata).filter(([key]) => key !== VERSION_KEY && key !== TREE_KEY),
    );
  },
);
