// Compiles a package's kernel groups, assembly/<group>.ts, to src/wasm/<group>.gen.ts. Run it in the
// package's folder; arguments narrow it to some groups. Subfolders of assembly/ hold what groups share.
//
// A group exports `simd`, its module as the text that core's `compileWasm` reads, and imports its memory as
// env.memory. Lines such as
//   // variant relaxed: --enable relaxed-simd
// at the top of the source add an export of that name, compiled with those further options.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import asc from "assemblyscript/asc";

const OPTIONS = "-O3 --runtime stub --noAssert --importMemory --noExportMemory --use abort= --enable simd";
/** As in packages/core/src/kernels/wasm.ts. */
const SHIFT = 36;

/** A decorator on a function is not TypeScript, so the sources ask for inlining in a comment. */
function readSource(file, directory) {
  try {
    return readFileSync(resolve(directory, file), "utf8").replaceAll("/* @inline */", "@inline");
  } catch {
    return null; // The compiler probes paths that do not exist.
  }
}

async function compile(source, options) {
  let bytes;
  const { error, stderr } = await asc.main([source, "-o", "out.wasm", ...options.trim().split(/\s+/)], {
    readFile: readSource,
    writeFile: (_, data) => {
      bytes = data;
    },
  });
  if (error) throw new Error(`${source}: ${error.message}\n${stderr}`);
  return JSON.stringify(Buffer.from(bytes.map((byte) => byte + SHIFT)).toString("latin1"));
}

const allGroups = () =>
  readdirSync("assembly")
    .filter((file) => file.endsWith(".ts"))
    .map((file) => basename(file, ".ts"));

mkdirSync("src/wasm", { recursive: true });
for (const group of process.argv.length > 2 ? process.argv.slice(2) : allGroups()) {
  const source = `assembly/${group}.ts`;
  const variants = readFileSync(source, "utf8").matchAll(/^\/\/ variant (\w+): (.*)$/gm);
  let text = "";
  for (const [, name, options] of [[undefined, "simd", ""], ...variants]) {
    text += `export const ${name}: string = ${await compile(source, `${OPTIONS} ${options}`)};\n`;
  }
  writeFileSync(`src/wasm/${group}.gen.ts`, text);
}
