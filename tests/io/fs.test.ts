import {
  chmodSync,
  closeSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { pathToFileURL } from "node:url";
import { dense, reshape, toArray } from "@structured-arrays/core";
import { loadFile, saveFile } from "@structured-arrays/core/fs";
import { save } from "@structured-arrays/core/io";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { readBytes, writeBytes } from "../../packages/core/src/fs/pieces";
import { fixture, join } from "./files";
import { families, plainValues, sampleArrays } from "./samples";

let folder = "";
const at = (name: string) => joinPath(folder, name);
beforeEach(() => {
  folder = mkdtempSync(joinPath(tmpdir(), "structured-arrays-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

const expectRejected = (promise: Promise<unknown>, text: string, code = "format") =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringContaining(text) });

describe("saveFile", () => {
  test("writes what save gives, which loadFile reads, as it does version 1", async () => {
    const tree = { arrays: sampleArrays(), ...plainValues };
    const metadata = { note: "é" };
    await saveFile(at("m"), tree, { metadata });
    expect(new Uint8Array(readFileSync(at("m")))).toEqual(save(tree, { metadata }));
    expect(await loadFile(pathToFileURL(at("m")), { families })).toStrictEqual(tree);
    writeFileSync(at("old"), fixture("version-1"));
    expect(await loadFile(at("old"), { families })).toStrictEqual(tree);
  });

  test("keeps ties, and gives each other array a buffer of its own", async () => {
    const w = dense([1, 2, 3, 4]);
    await saveFile(at("m"), [w, reshape(w, [2, 2]), dense([5])]);
    const [flat, square, other] = await loadFile(at("m"));
    expect(square.data).toBe(flat.data);
    expect(other.data.buffer.byteLength).toBe(8);
  });

  test("stores the values as they were at the call, and the last call wins", async () => {
    const w = dense(new Float64Array(200_000));
    const saves = [saveFile(at("first"), w), saveFile(at("m"), w), saveFile(at("m"), "last")];
    w.data.fill(1);
    await Promise.all(saves);
    expect((await loadFile(at("first"))).data.includes(1)).toBe(false);
    expect(await loadFile(at("m"))).toBe("last");
    expect(readdirSync(folder).sort()).toEqual(["first", "m"]);
  });

  test("leaves the earlier file whole until the new one is, and nothing behind if it fails", async () => {
    await saveFile(at("m"), 1);
    const pending = saveFile(at("m"), 2);
    expect(new Uint8Array(readFileSync(at("m")))).toEqual(save(1));
    await pending;
    await expectRejected(saveFile(at("m"), { f: Math.sin }), "saveFile: tree.f is a function");
    await expectRejected(saveFile(at("m"), 3, { meta: {} }), "there is no option meta");
    await expectRejected(saveFile(folder, 3), "not a regular file");
    await expectRejected(saveFile({ w: 1 }, at("m")), "the path is");
    await expectRejected(saveFile(at("absent/m"), 3), "absent", "ENOENT");
    expect([readdirSync(folder), await loadFile(at("m"))]).toEqual([["m"], 2]);
  });

  test("goes through a link and keeps permissions", async () => {
    await saveFile(at("m"), 1);
    chmodSync(at("m"), 0o600);
    symlinkSync(at("m"), at("latest"));
    await saveFile(at("latest"), 2);
    expect([lstatSync(at("latest")).isSymbolicLink(), statSync(at("m")).mode & 0o777]).toEqual([true, 0o600]);
    expect(await loadFile(at("m"))).toBe(2);
  });
});

describe("any size", () => {
  test.each([1, 3, 10, 11])("bytes move in pieces of %i", async (piece) => {
    const bytes = Uint8Array.from({ length: 14 }, (_, i) => i).subarray(2, 12);
    const descriptor = openSync(at("m"), "w");
    writeBytes(descriptor, bytes, piece);
    closeSync(descriptor);
    const file = await open(at("m"));
    expect(new Uint8Array((await readBytes("read", file, 1, 10, piece)).buffer)).toEqual(bytes.slice(1));
    await expectRejected(readBytes("read", file, 1, 11, piece), "truncated");
    await file.close();
  });

  test("only reads past 4 GiB of other tensors", async () => {
    const size = 5 * 2 ** 30;
    const header = join({
      large: { dtype: "F32", shape: [size / 4], data_offsets: [0, size] },
      small: { dtype: "I32", shape: [1], data_offsets: [size, size + 4] },
    });
    writeFileSync(at("m"), header);
    truncateSync(at("m"), header.length + size);
    writeFileSync(at("m"), Int32Array.of(7), { flag: "a" });
    expect(toArray((await loadFile(at("m"), { only: ["small"] })).small)).toEqual([7]);
  });
});

describe("loadFile", () => {
  test("refuses a file that is cut short, or is something else", async () => {
    const file = save(dense([1, 2]));
    for (const length of [0, 5, 20, file.length - 1]) {
      writeFileSync(at("m"), file.subarray(0, length));
      await expectRejected(loadFile(at("m")), "truncated");
    }
    writeFileSync(at("m"), "version https://git-lfs.github.com/spec/v1\n");
    await expectRejected(loadFile(at("m")), "git lfs pull");
    await expectRejected(loadFile(at("absent")), "absent", "ENOENT");
  });

  test("does not take a header of 123 bytes, whose length reads as a brace, for an index", async () => {
    const file = join({ __metadata__: { a: "x".repeat(98) } });
    expect(file[0]).toBe(123);
    writeFileSync(at("m.json"), file);
    expect(await loadFile(at("m.json"))).toEqual({});
  });
});

describe("a sharded model", () => {
  const index = (weightMap: unknown) => {
    writeFileSync(
      at("index.json"),
      `\ufeff${JSON.stringify({ metadata: {}, weight_map: weightMap }, null, 2)}`,
    );
    return at("index.json");
  };
  const tensors = { "a.weight": dense([1, 2]), b: dense([[3]]), c: dense(Int32Array.of(4)) };
  beforeEach(async () => {
    mkdirSync(at("more"));
    await saveFile(at("1"), { "a.weight": tensors["a.weight"], c: tensors.c });
    await saveFile(at("more/2"), { b: tensors.b });
  });

  test("loads as one record", async () => {
    expect(await loadFile(index({ "a.weight": "1", b: "more/2", c: "1" }))).toEqual(tensors);
  });

  test("needs only the shards of the tensors that are named", async () => {
    expect(await loadFile(index({ b: "absent", c: "1" }), { only: ["c"] })).toEqual({ c: tensors.c });
  });

  test("is refused where the index and the shards disagree", async () => {
    await expectRejected(loadFile(index({ b: "1" })), 'shard "1": the file has no tensor "b"');
    await expectRejected(loadFile(index({ c: "1" }), { only: ["toString"] }), 'no tensor "toString"');
    await expectRejected(loadFile(index([])), "weight_map");
    for (const shard of ["../1", at("1"), 1])
      await expectRejected(loadFile(index({ c: shard })), "no file in its folder");
  });
});
