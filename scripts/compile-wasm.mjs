// Compiles a package's kernel groups, assembly/<group>.ts, to src/wasm/<group>.gen.ts. Run it in the
// package's folder; arguments narrow it to some groups. Subfolders of assembly/ hold what groups share.
//
// A group exports `simd`, its module as the text that core's `kernelModule` reads, and imports its memory as
// env.memory.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

const OPTIONS =
  "-O3 --runtime stub --noAssert --importMemory --noExportMemory --use abort= --enable simd,relaxed-simd";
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

/**
 * Core replaces the bytes of the placeholders of `multiplyAdd` wherever it finds them. So they must come in nested
 * pairs and occur in no constant, and no other instruction may need relaxed SIMD.
 */
function checkPlaceholders(source, binary) {
  const listing = binaryen.readBinary(binary).emitText();
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const expected = 2 * count(listing, /\.relaxed_max\s+\(\w+\.relaxed_min\b/g);
  const inBytes = count(Buffer.from(binary).toString("latin1"), /\xfd[\x8d-\x90]\cB/g);
  if (count(listing, /\.relaxed_/g) !== expected || inBytes !== expected)
    throw new Error(`${source}: relaxed SIMD occurs outside multiplyAdd, or the optimiser has split one`);
}

async function compile(source) {
  let bytes;
  const { error, stderr } = await asc.main([source, "-o", "out.wasm", ...OPTIONS.split(" ")], {
    readFile: readSource,
    writeFile: (_, data) => {
      bytes = data;
    },
  });
  if (error) throw new Error(`${source}: ${error.message}\n${stderr}`);
  checkPlaceholders(source, bytes);
  return JSON.stringify(Buffer.from(bytes.map((byte) => byte + SHIFT)).toString("latin1"));
}

const allGroups = () =>
  readdirSync("assembly")
    .filter((file) => file.endsWith(".ts"))
    .map((file) => basename(file, ".ts"));

mkdirSync("src/wasm", { recursive: true });
for (const group of process.argv.length > 2 ? process.argv.slice(2) : allGroups()) {
  const text = await compile(`assembly/${group}.ts`);
  writeFileSync(`src/wasm/${group}.gen.ts`, `export const simd: string = ${text};\n`);
}
