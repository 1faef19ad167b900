import { type FileHandle, open } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { assemble, checkLoadOptions, type LoadOptions } from "../io/load";
import { type Header, headerEnd, PREAMBLE, readHeader, refuseName, selectEntries } from "../io/safetensors";
import { bytesOf, type Tensor } from "../io/tensor";
import { isRecord, parseJson, quote } from "../io/values";
import { fail } from "../protocol/errors";
import { checkPath, type FilePath, readBytes } from "./pieces";
import { strictAsync } from "./strict-async";

export type LoadFileOptions = Omit<LoadOptions, "copy">;

interface Contents {
  readonly metadata: Header["metadata"];
  readonly tensors: Map<string, Tensor>;
}

interface OpenFile {
  readonly handle: FileHandle;
  readonly size: number;
  /** Enough of its first bytes to tell what it is. */
  readonly start: Uint8Array;
}

async function withFile<T>(verb: string, path: string, use: (file: OpenFile) => Promise<T>): Promise<T> {
  const handle = await open(path);
  try {
    const stats = await handle.stat();
    if (!stats.isFile())
      fail("format", verb, `${path} is not a regular file; name a model's file or its index`);
    const start = bytesOf(await readBytes(verb, handle, 0, Math.min(PREAMBLE, stats.size)));
    return await use({ handle, size: stats.size, start });
  } finally {
    await handle.close();
  }
}

async function readTensors(
  verb: string,
  { handle, size, start }: OpenFile,
  only?: readonly string[],
): Promise<Contents> {
  const header = readHeader(verb, bytesOf(await readBytes(verb, handle, 0, headerEnd(verb, start, size))));
  const tensors = new Map<string, Tensor>();
  for (const [name, { type, shape, start, end }] of selectEntries(verb, header, size, only)) {
    tensors.set(name, { type, shape, bytes: await readBytes(verb, handle, start, end) });
  }
  return { metadata: header.metadata, tensors };
}

/** A safetensors file may start with the byte of a brace too, but its eighth byte is 0, which JSON never holds. */
function isJson(start: Uint8Array): boolean {
  return start[7] !== 0 && new TextDecoder().decode(start).trimStart().startsWith("{");
}

/** Reads the shards that an index names in its `weight_map`, leaving out those with no tensor that is wanted. */
async function readShards(
  verb: string,
  folder: string,
  index: OpenFile,
  only?: readonly string[],
): Promise<Contents> {
  const json = parseJson(bytesOf(await readBytes(verb, index.handle, 0, index.size)));
  if (json === undefined)
    fail("format", verb, "the file starts like a sharded model's index, but is not valid JSON");
  const { weight_map: shardOf } = Object(json);
  if (!isRecord(shardOf))
    fail("format", verb, "the file is JSON with no weight_map, so it is no model's index");
  const wanted = new Map<string, string[]>();
  for (const name of only ?? Object.keys(shardOf)) {
    const shard = Object.hasOwn(shardOf, name) ? shardOf[name] : refuseName(verb, name, Object.keys(shardOf));
    if (typeof shard !== "string" || isAbsolute(shard) || shard.split(/[/\\]/).includes("..")) {
      fail(
        "format",
        verb,
        `the index puts ${quote(name)} in ${quote(shard)}, which is no file in its folder`,
      );
    }
    if (!wanted.has(shard)) wanted.set(shard, []);
    wanted.get(shard)?.push(name);
  }
  const tensors = new Map<string, Tensor>();
  for (const [shard, names] of wanted) {
    const where = `${verb}: shard ${quote(shard)}`;
    const part = await withFile(where, join(folder, shard), (file) => readTensors(where, file, names));
    for (const [name, tensor] of part.tensors) tensors.set(name, tensor);
  }
  return { metadata: {}, tensors };
}

/**
 * What `load` would give for a file's bytes, at any size: each tensor is read straight into its array, and with
 * `only` the others are not read at all. The path may also be the JSON index of a sharded model, such as
 * `model.safetensors.index.json`, which gives one record of the tensors of all its shards.
 * @example
 * import { mkdtempSync, rmSync } from "node:fs";
 * import { tmpdir } from "node:os";
 * import { loadFile, saveFile } from "@structured-arrays/core/fs";
 * const folder = mkdtempSync(`${tmpdir()}/model-`);
 * await saveFile(`${folder}/model.safetensors`, { table: dense([1, 2]), head: dense([3]) });
 * Object.keys(await loadFile<object>(`${folder}/model.safetensors`, { only: ["head"] })); // => ["head"]
 * rmSync(folder, { recursive: true });
 */
export const loadFile = /* @__PURE__ */ strictAsync(
  "loadFile(path, { families, only })",
  async <T = unknown>(path: FilePath, options: LoadFileOptions = {}): Promise<T> => {
    const verb = "loadFile";
    const name = checkPath(verb, path);
    checkLoadOptions(verb, options);
    const { metadata, tensors } = await withFile(verb, name, (file) =>
      isJson(file.start)
        ? readShards(verb, dirname(name), file, options.only)
        : readTensors(verb, file, options.only),
    );
    return assemble(verb, metadata, tensors, { ...options, copy: false }) as T;
  },
);
