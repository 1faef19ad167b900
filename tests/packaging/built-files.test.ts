import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { BUNDLES, bundle } from "../../scripts/bundle-size.mjs";
import { entries, packages, root } from "../../scripts/entries.mjs";
import { readJson, runModule, scratchFolder } from "./support";

/** The siblings that a built file imports, itself or through its chunks. */
function siblingsOf(file, seen = new Set()) {
  if (seen.has(file)) return [];
  seen.add(file);
  return ts.preProcessFile(readFileSync(file, "utf8"), true, true).importedFiles.flatMap(({ fileName }) => {
    if (!fileName.startsWith(".")) return fileName.match(/^@structured-arrays\/(\w+)/)?.slice(1) ?? [];
    const chunk = /\.d\.c?ts$/.test(file) ? fileName.replace(/\.(c?)js$/, ".d.$1ts") : fileName;
    return siblingsOf(join(dirname(file), chunk), seen);
  });
}

describe("packages are independent", () => {
  const PEERS = { "projection/static": ["static"], "projection/autodiff": ["core", "fill"] };

  test.each(packages)("the manifest of %s", (name) => {
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = readJson(
      root,
      "packages",
      name,
      "package.json",
    );
    const siblings = (list) => Object.keys(list ?? {}).filter((key) => key.startsWith("@structured-arrays/"));
    expect(siblings({ ...dependencies, ...optionalDependencies })).toEqual([]);
    expect(siblings(peerDependencies).length).toBe(name === "projection" ? 3 : 0);
    for (const peer of Object.keys(peerDependencies ?? {}))
      expect(peerDependenciesMeta[peer].optional).toBe(true);
  });

  test.each(entries)("the built files of $path", ({ owner, path }) => {
    const stem = join(root, "packages", owner, "dist", path.split("/")[1] ?? "index");
    const allowed = PEERS[path] ?? [];
    for (const extension of ["js", "cjs"])
      expect([...new Set(siblingsOf(`${stem}.${extension}`))].sort()).toEqual(allowed);
    for (const extension of ["d.ts", "d.cts"]) {
      expect(siblingsOf(`${stem}.${extension}`).filter((name) => !allowed.includes(name))).toEqual([]);
    }
  });
});

test.each(packages)("%s evaluates no text, and has no `any` in its types", (name) => {
  const dist = join(root, "packages", name, "dist");
  for (const file of readdirSync(dist).filter((file) => !file.endsWith(".map"))) {
    const code = readFileSync(join(dist, file), "utf8")
      // Comments and lists of names may mention the verb `any`.
      .replace(/\/\*.*?\*\/|^(?:im|ex)port \{.*?\}/gms, "");
    expect(
      code.match(file.endsWith("ts") ? /[:<|,(] ?any\b(?!\??:)/ : /\beval\(|new Function\(/)?.[0],
      file,
    ).toBeUndefined();
  }
});

test.each(BUNDLES)("$name has not outgrown its limit, minified and gzipped", (program) => {
  expect(bundle(program).bytes).toBeLessThanOrEqual(program.ceiling ?? program.budget);
});

describe("two separately bundled copies", () => {
  const folder = scratchFolder();

  test("work on each other's arrays", () => {
    const contents = ["core", "fill", "onehot", "projection/autodiff"]
      .map((path) => `export * as ${path.split("/").at(-1)} from "@structured-arrays/${path}";`)
      .concat('export { smatrix } from "@structured-arrays/static";')
      .join("\n");
    for (const minify of [false, true]) {
      const stdin = { contents, resolveDir: join(root, "tests") };
      const { outputFiles } = buildSync({
        stdin,
        tsconfigRaw: "{}",
        bundle: true,
        minify,
        format: "esm",
        write: false,
      });
      writeFileSync(join(folder, `${minify ? "b" : "a"}.mjs`), outputFiles[0].text);
    }
    const output = runModule(
      folder,
      `import * as a from "./a.mjs";
       import * as b from "./b.mjs";
       const table = a.core.resident(a.core.astype(a.fill.fill(2, [5000, 64]), "float32"));
       const rows = (t) => b.core.sum(a.core.matmul(b.onehot.oneHot([7, 7], 5000), t));
       const gradient = b.autodiff.grad(rows)(table);
       a.autodiff.sgd({ learningRate: 0.5 }).step(table, gradient);
       const product = a.core.matmul(a.smatrix([[1, 2]]), b.smatrix([[3], [4]]));
       const lazy = b.core.add(a.fill.ones([1e7, 1e7]), b.fill.ones([1e7, 1e7]));
       let code;
       try { a.core.neg(); } catch (error) { code = b.core.isArrayError(error, "dtype"); }
       console.log(JSON.stringify([gradient.kind, rows(table), product.kind, product.get([0, 0]), lazy.kind, code]));`,
    );
    expect(JSON.parse(output)).toEqual(["rowSparse", 128, "static", 11, "fill", true]);
  });
});
