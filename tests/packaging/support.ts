import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { root } from "../../scripts/entries.mjs";

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** The environment of a user's shell: without what `npm test` and pnpm set for this workspace. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(user_agent|local_prefix))|INIT_CWD|NODE_PATH)/i.test(name),
  ),
);

export function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

export const pnpm = (cwd, ...args) =>
  run(cwd, "npx", "--yes", readJson(root, "package.json").packageManager, ...args);

/** A folder outside the workspace, removed after the file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "structured-arrays-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Installs into a new, empty project. */
export function emptyProject(parent, ...specifiers) {
  const project = mkdtempSync(join(parent, "project-"));
  writeFileSync(join(project, "package.json"), '{ "private": true }');
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...specifiers);
  return project;
}

/** Type-checks these files, and the packages' own types with them. */
export function typeCheck(project, files, ...options) {
  for (const [name, code] of Object.entries(files)) writeFileSync(join(project, name), code);
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const strict = "--strict --noEmit --skipDefaultLibCheck --target es2022 --module nodenext".split(" ");
  run(project, process.execPath, tsc, ...strict, ...options, ...Object.keys(files));
}

export function runModule(project, code, extension = "mjs") {
  writeFileSync(join(project, `run.${extension}`), code);
  return run(project, process.execPath, `run.${extension}`);
}

/** A program that trains a small model, and prints the kind of its gradient and whether the loss fell. */
export const trainingProgram = (prefix) => `
import { matmul, randn, softmaxCrossEntropy } from "${prefix}/core";
import { oneHot } from "${prefix}/onehot";
import { adam, valueAndGrad } from "${prefix}/projection/autodiff";

const table = randn([50, 3], { seed: 1 });
const step = valueAndGrad((t) => softmaxCrossEntropy(matmul(oneHot([4, 9, 4], 50), t), oneHot([0, 2, 0], 3)));
const optimiser = adam({ learningRate: 0.1 });
for (let i = 0; i < 100; i++) optimiser.step(table, step(table).grad);
console.log(step(table).grad.kind, String(step(table).value < 0.05));
`;
