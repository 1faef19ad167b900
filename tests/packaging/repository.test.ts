// What is done with the repository as a whole: installing it by its git URL, and releasing from it.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { entries, packages, root } from "../../scripts/entries.mjs";
import { emptyProject, readJson, run, runModule, scratchFolder, trainingProgram, typeCheck } from "./support";

const folder = scratchFolder();
const copy = join(folder, "repository");

beforeAll(() => {
  mkdirSync(copy);
  const files = run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files)
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(copy, file));
  run(copy, "git", "init", "--quiet", "--initial-branch=main");
  run(copy, "git", "add", ".");
  run(
    copy,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--quiet",
    "-m",
    "Copy",
  );
});

test("npm install of the git URL gives every entry, typed, and trains a model", { timeout: 600_000 }, () => {
  const project = emptyProject(folder, `git+${pathToFileURL(copy)}`);
  const imports = entries
    .map(({ path }, i) => `export * as entry${i} from "structured-arrays/${path}";\n`)
    .join("");
  const program = trainingProgram("structured-arrays");
  typeCheck(project, { "entries.mts": imports, "train.mts": program });
  expect(runModule(project, imports + program)).toBe("rowSparse true\n");
});

test("a change to core releases all six packages at one version, with no major bump", () => {
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  const changesets = join(copy, ".changeset");
  for (const file of readdirSync(changesets)) if (file.endsWith(".md")) rmSync(join(changesets, file));
  writeFileSync(join(changesets, "change.md"), '---\n"@structured-arrays/core": minor\n---\n\nA new verb.\n');
  const [major, minor] = readJson(copy, "packages/core/package.json").version.split(".").map(Number);
  run(copy, process.execPath, "node_modules/@changesets/cli/bin.js", "version");
  const next = `${major}.${minor + 1}.0`;
  for (const name of packages) {
    expect(readJson(copy, "packages", name, "package.json").version).toBe(next);
    expect(readFileSync(join(copy, "packages", name, "CHANGELOG.md"), "utf8")).toContain(`## ${next}`);
  }
  expect(readFileSync(join(copy, "packages/core/CHANGELOG.md"), "utf8")).toContain("A new verb.");
});

test("publishing names the repository that it is given in every manifest", () => {
  const setRepository = (...args) => run(copy, process.execPath, "scripts/set-repository.mjs", ...args);
  expect(() => setRepository()).toThrow("Usage");
  setRepository("https://example.com/owner/name");
  for (const name of packages) {
    expect(readJson(copy, "packages", name, "package.json").repository).toEqual({
      type: "git",
      url: "git+https://example.com/owner/name.git",
      directory: `packages/${name}`,
    });
  }
});
