import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find(existsSync);

/** For `describe.skipIf`. In CI nothing is skipped, so a missing browser fails in `launchChromium`. */
export const skipChromium = !executablePath && !process.env.CI;
if (skipChromium) process.stderr.write("Skipping the browser tests in one file: no Chromium is on PATH.\n");

/** Starts the Chromium on PATH, headless. With `webgpu` it offers an adapter, in software if there is no GPU. */
export async function launchChromium({ webgpu = false } = {}): Promise<Browser> {
  if (!executablePath) throw new Error(`these tests need one of ${NAMES.join(", ")} on PATH`);
  return chromium.launch({ executablePath, args: webgpu ? ["--enable-unsafe-webgpu"] : [] });
}
