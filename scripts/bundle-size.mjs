// What a user's bundler makes of the built packages, minified and gzipped. Run it to print the figures;
// with --sources it reads the sources instead, and lists the largest modules.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "./entries.mjs";

export const BUNDLES = [
  { name: "oneHot with lookup", budget: 4500, imports: { onehot: "oneHot, lookup" } },
  { name: "smatrix with matmul", budget: 7000, imports: { static: "smatrix, matmul" } },
  {
    name: "a training program",
    budget: 60_000,
    // The budget is missed, for the reasons in docs/performance.md. Until it is met, the tests hold this line.
    ceiling: 80_000,
    imports: {
      core: "add, dense, matmul, randn, reshape, resident, softmaxCrossEntropy, tanh",
      onehot: "oneHot",
      "projection/autodiff": "adam, grad",
    },
  },
];

export function bundle({ imports }, fromSources = false) {
  const contents = Object.entries(imports)
    .map(([path, names]) => `export { ${names} } from "@structured-arrays/${path}";`)
    .join("\n");
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: join(root, "tests") },
    ...(fromSources ? { tsconfig: join(root, "tsconfig.base.json") } : { tsconfigRaw: "{}" }),
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
  });
  const modules = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return { bytes: gzipSync(outputFiles[0].contents, { level: 9 }).length, modules };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const fromSources = process.argv.includes("--sources");
  for (const program of BUNDLES) {
    const { bytes, modules } = bundle(program, fromSources);
    console.log(`${program.name}: ${bytes} bytes of ${program.budget}`);
    const largest = fromSources ? modules.sort(([, a], [, b]) => b.bytesInOutput - a.bytesInOutput) : [];
    for (const [file, { bytesInOutput }] of largest.slice(0, 25)) console.log(`  ${bytesInOutput}\t${file}`);
  }
}
