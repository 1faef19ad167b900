import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { afterAll, describe, expect, test } from "vitest";
import { readApi, renderApi, sourceOptions } from "../../scripts/api-reference.mjs";
import { root } from "../../scripts/entries.mjs";
import { skipGpu } from "../support/adapter";
import { docSnippets, PAGES, snippetsOf, withChecks } from "./snippets";

const api = readApi();
const pages = PAGES.filter((page) => existsSync(join(root, page)));
const directory = join(root, "tests/.cache/snippets", String(process.pid));
mkdirSync(directory, { recursive: true });
afterAll(() => rmSync(directory, { recursive: true }));

function write(name, code) {
  writeFileSync(join(directory, name), code);
  return join(directory, name);
}

const snippets = [...pages.flatMap(snippetsOf), ...docSnippets(api)].map((snippet, i) => ({
  ...snippet,
  file: write(`${i}.ts`, `${snippet.code}\nexport {};`),
}));
const program = ts.createProgram(
  snippets.map(({ file }) => file),
  sourceOptions,
);

describe("examples", () => {
  test.for(snippets)("$title", async ({ code, file }, { skip }) => {
    const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
    expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
    skip(code.includes("openDevice") && skipGpu, "no WebGPU adapter");
    writeFileSync(`${file}.run.ts`, withChecks(code));
    await import(`${file}.run.ts`);
  });

  test("a wrong example fails", async () => {
    const wrong = ["1 + 1; // => 3", "[1, 2]; // => [1]", 'Number(1); // throws "never"'];
    for (const [i, code] of wrong.entries()) {
      await expect(import(write(`wrong-${i}.ts`, withChecks(code)))).rejects.toThrow("expected");
    }
  });
});

test("every package has a README", () => {
  expect(pages).toEqual(PAGES);
});

test("every function that users call has a doc comment", () => {
  const undocumented = api
    .filter(({ path }) => path !== "core/protocol" && path !== "core/kernels")
    .flatMap(({ path, exports }) =>
      exports.filter(({ isValue, doc }) => isValue && !doc).map(({ name }) => `${path} ${name}`),
    );
  expect(undocumented).toEqual([]);
});

test("the API reference is current; `npm run docs` rewrites it", () => {
  for (const [file, text] of renderApi(api)) expect(readFileSync(join(root, file), "utf8"), file).toBe(text);
});

const proseOf = (page) => readFileSync(join(root, page), "utf8").replace(/^```.*?^```/gms, "");

/** The relative links of a page, each as a path from the root and perhaps an anchor. */
const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, target, anchor]) => ({
    page,
    target: target ? join(dirname(page), target) : page,
    anchor,
  }));

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("relative links lead to files and headings", () => {
  const broken = pages
    .flatMap(linksOf)
    .filter(
      ({ target, anchor }) =>
        !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
    );
  expect(broken).toEqual([]);
});

test("the README links to every page of the docs", () => {
  const linked = linksOf("README.md").map(({ target }) => target);
  expect(pages.filter((page) => page.startsWith("docs/") && !linked.includes(join(page)))).toEqual([]);
});
