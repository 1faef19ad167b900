import { accessSync, constants, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { load, save } from "@structured-arrays/core/io";
import { type Vocabulary, vocabularyFromJSON } from "@structured-arrays/onehot";
import type { Settings, Snapshot } from "./trainer";

const MODEL = "language-model";

export interface Checkpoint extends Snapshot {
  readonly settings: Settings;
  readonly words: Vocabulary<string>;
}

export function readCheckpoint(path: string): Checkpoint {
  const stored = load<Checkpoint & { model?: string }>(readFileSync(path));
  if (stored?.model !== MODEL) throw new Error("the file is not a model that --save wrote");
  return { ...stored, words: vocabularyFromJSON(stored.words) };
}

/** Fails before training, not after, if saving would fail or would replace anything but a saved model. */
export function checkSavePath(path: string): void {
  accessSync(dirname(path), constants.W_OK);
  if (!existsSync(path)) return;
  try {
    readCheckpoint(path);
  } catch {
    throw new Error("it exists and is not a saved model, so --save will not replace it");
  }
}

/** Writes beside the file and then renames, so an interrupted save leaves the earlier file whole. */
export function writeCheckpoint(path: string, checkpoint: Checkpoint): void {
  const draft = `${path}.${process.pid}.part`;
  try {
    writeFileSync(draft, save({ model: MODEL, ...checkpoint }), { flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
