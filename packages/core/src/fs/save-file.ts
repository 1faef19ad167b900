import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fchmodSync, fsync, openSync, realpathSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { fileParts, type SaveOptions } from "../io/save";
import { fail } from "../protocol/errors";
import { checkPath, type FilePath, writeBytes } from "./pieces";
import { strictAsync } from "./strict-async";

/** Files take their names in the order of the calls, so an earlier save never replaces a later one. */
let lastSave: Promise<unknown> | undefined;

async function flushAndRename(
  descriptor: number,
  draft: string,
  target: string,
  after: unknown,
): Promise<void> {
  try {
    await promisify(fsync)(descriptor);
  } finally {
    closeSync(descriptor);
    await after;
  }
  await rename(draft, target);
}

/**
 * Writes the file that `save` would give, at any size and without a second copy in memory. The values are written
 * before the call returns, so training may go on while the promise waits for the disk. The file appears under its
 * name only when it is whole: a failed or interrupted save leaves an earlier file as it was.
 * @example
 * import { mkdtempSync, rmSync } from "node:fs";
 * import { tmpdir } from "node:os";
 * import { loadFile, saveFile } from "@structured-arrays/core/fs";
 * const folder = mkdtempSync(`${tmpdir()}/model-`);
 * await saveFile(`${folder}/model.safetensors`, { step: 3, weights: dense([1, 2]) });
 * (await loadFile<{ step: number }>(`${folder}/model.safetensors`)).step; // => 3
 * rmSync(folder, { recursive: true });
 */
export const saveFile = /* @__PURE__ */ strictAsync(
  "saveFile(path, tree, { metadata })",
  async (path: FilePath, tree: unknown, options?: SaveOptions): Promise<void> => {
    const verb = "saveFile";
    const given = checkPath(verb, path);
    const parts = fileParts(verb, tree, options);
    // Like a plain write, this goes through a symbolic link and keeps the file's permissions.
    const earlier = existsSync(given) ? statSync(given) : undefined;
    if (earlier && !earlier.isFile()) fail("format", verb, `${given} exists and is not a regular file`);
    const target = earlier ? realpathSync(given) : resolve(given);
    const draft = join(dirname(target), `.${randomUUID()}.part`);
    const descriptor = openSync(draft, "wx");
    try {
      try {
        if (earlier) fchmodSync(descriptor, earlier.mode);
        for (const part of parts) writeBytes(descriptor, part);
      } catch (error) {
        closeSync(descriptor);
        throw error;
      }
      const saved = flushAndRename(descriptor, draft, target, lastSave);
      lastSave = saved.catch(() => {});
      await saved;
    } finally {
      await rm(draft, { force: true });
    }
  },
);
