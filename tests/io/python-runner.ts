import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { test } from "vitest";

const PYTHON = fileURLToPath(new URL("../../.cache/python/bin/python", import.meta.url));
const ABSENT = "needs Python: micromamba create -p .cache/python -c conda-forge safetensors numpy ml_dtypes";

/** A test with Python and a folder of its own, in which Python runs. Without Python it is skipped, except in CI. */
export function pythonTest(
  name: string,
  body: (python: (...args: string[]) => string, folder: string) => void,
): void {
  test(name, ({ skip, onTestFinished }) => {
    if (!existsSync(PYTHON)) {
      if (process.env.CI === "true") throw new Error(ABSENT);
      skip(ABSENT);
    }
    const folder = mkdtempSync(join(tmpdir(), "structured-arrays-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    body((...args) => execFileSync(PYTHON, args, { cwd: folder, encoding: "utf8" }), folder);
  });
}
