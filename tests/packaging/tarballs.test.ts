// What users get from the registry: each tarball, installed into an empty project.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { entries, packages, root } from "../../scripts/entries.mjs";
import { snippetsOf, withChecks } from "../docs/snippets";
import { skipGpu } from "../support/adapter";
import {
  emptyProject,
  pnpm,
  readJson,
  run,
  runModule,
  scratchFolder,
  trainingProgram,
  typeCheck,
} from "./support";

const folder = scratchFolder();
const tarball = (name) =>
  join(
    folder,
    readdirSync(folder).find((file) => file.startsWith(`structured-arrays-${name}-`)),
  );
beforeAll(() => pnpm(root, "--filter", "./packages/*", "pack", "--pack-destination", folder));

const NEEDS_PEERS = ["projection/static", "projection/autodiff"];

describe.each(packages)("%s alone", (name) => {
  const own = entries.filter(({ owner, path }) => owner === name && !NEEDS_PEERS.includes(path));
  const [example] = snippetsOf(`packages/${name}/README.md`);
  let project = "";
  beforeAll(() => {
    // In Node, WebGPU itself comes from Dawn.
    const dawn =
      name === "gpu" ? [`webgpu@${readJson(root, "packages/gpu/package.json").devDependencies.webgpu}`] : [];
    project = emptyProject(folder, tarball(name), ...dawn);
  });

  test("brings no sibling, and has its README and licence", () => {
    expect(readdirSync(join(project, "node_modules/@structured-arrays"))).toEqual([name]);
    const installed = join(project, "node_modules/@structured-arrays", name);
    expect(readdirSync(installed)).toEqual(expect.arrayContaining(["README.md", "LICENSE"]));
    expect(readFileSync(join(installed, "package.json"), "utf8")).not.toContain("workspace:");
  });

  test("type-checks from ESM and CJS, with the DOM's types and without", () => {
    const imports = own
      .map((entry, i) => `import * as entry${i} from "${entry.name}";\nexport { entry${i} };\n`)
      .join("");
    typeCheck(project, {
      "esm.mts": imports,
      "cjs.cts": imports,
      "example.mts": `${example.code}\nexport {};`,
    });
    typeCheck(project, { "esm.mts": imports }, "--lib", "es2022");
  });

  test("has the same names under import and require", () => {
    const names = (load) =>
      own.map((entry) => `console.log(Object.keys(${load}("${entry.name}")).sort().join());`).join("");
    const imported = runModule(project, names("await import"));
    expect(imported).toMatch(/\w+,\w+|openDevice/);
    expect(runModule(project, names("require"), "cjs")).toBe(imported);
  });

  test("runs its README's first example", ({ skip }) => {
    skip(name === "gpu" && skipGpu, "no WebGPU adapter");
    expect(example.code).toContain("// =>");
    runModule(project, transformSync(withChecks(example.code), { loader: "ts" }).code);
  });
});

test("source maps lead an error to its line of TypeScript, under import and require", () => {
  const project = emptyProject(folder, tarball("onehot"));
  for (const load of ["await import", "require"]) {
    const code = `try { (${load}("@structured-arrays/onehot")).oneHot([7], 3); } catch (e) { console.log(e.stack); }`;
    const type = `--input-type=${load === "require" ? "commonjs" : "module"}`;
    const stack = run(project, process.execPath, "--enable-source-maps", type, "-e", code);
    const [, source, line] = stack.match(/@structured-arrays.(onehot.src.+\.ts):(\d+)/);
    expect(readFileSync(join(root, "packages", source), "utf8").split("\n")[line - 1]).toContain("fail(");
  }
});

test("without static, projection's other entries train a model", () => {
  const project = emptyProject(folder, ...["core", "fill", "onehot", "projection"].map(tarball));
  const program = trainingProgram("@structured-arrays");
  typeCheck(project, { "train.mts": program, "train.cts": program });
  expect(runModule(project, program)).toBe("rowSparse true\n");
  expect(runModule(project, transformSync(program, { format: "cjs" }).code, "cjs")).toBe("rowSparse true\n");
  expect(() => runModule(project, 'import "@structured-arrays/projection/static";')).toThrow(
    "@structured-arrays/static",
  );
});
