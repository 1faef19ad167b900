import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { loadFile, saveFile } from "@structured-arrays/core/fs";
import { type Vocabulary, vocabularyFromJSON } from "@structured-arrays/onehot";
import type { Settings, Snapshot } from "./trainer";

const MODEL = "language-model";

export interface Checkpoint extends Snapshot {
  readonly settings: Settings;
  readonly words: Vocabulary<string>;
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  const stored = await loadFile<Checkpoint & { model?: string }>(path);
  if (stored?.model !== MODEL) throw new Error("the file is not a model that --save wrote");
  return { ...stored, words: vocabularyFromJSON(stored.words) };
}

/** Fails before training, not after, if saving would fail or would replace anything but a saved model. */
export async function checkSavePath(path: string): Promise<void> {
  accessSync(dirname(path), constants.W_OK);
  if (!existsSync(path)) return;
  await readCheckpoint(path).catch(() => {
    throw new Error("it exists and is not a saved model, so --save will not replace it");
  });
}

/** An interrupted save leaves the earlier file whole. */
export async function writeCheckpoint(path: string, checkpoint: Checkpoint): Promise<void> {
  await saveFile(path, { model: MODEL, ...checkpoint });
}
