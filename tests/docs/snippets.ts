// Finds the examples in the docs and doc comments, and turns their `// =>` and `// throws` comments into checks.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { packages, root } from "../../scripts/entries.mjs";

export const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...packages.map((name) => `packages/${name}/README.md`),
  ...readdirSync(join(root, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

export function snippetsOf(page) {
  const text = readFileSync(join(root, page), "utf8");
  return [...text.matchAll(/^```ts\n(.*?)^```/gms)].map((match) => ({
    title: `${page}:${text.slice(0, match.index).split("\n").length}`,
    code: match[1],
  }));
}

const parse = (code) => ts.createSourceFile("snippet.ts", code, ts.ScriptTarget.Latest, true);

function visit(node, visitor) {
  visitor(node);
  ts.forEachChild(node, (child) => visit(child, visitor));
}

/** A doc comment may leave out the imports of its own entry, of that package's others, and of core. */
export function docSnippets(api) {
  return api.flatMap((entry) => {
    const sources = [
      entry,
      ...api.filter(({ owner }) => owner === entry.owner),
      api.find(({ path }) => path === "core"),
    ];
    return entry.exports.flatMap(({ name, examples }) =>
      examples.map((example) => {
        const [used, declared] = [new Set(), new Set()];
        visit(parse(example), (node) => {
          if (!ts.isIdentifier(node)) return;
          const { parent } = node;
          const declares =
            ts.isImportSpecifier(parent) || ts.isVariableDeclaration(parent) || ts.isBindingElement(parent);
          (declares && parent.name === node ? declared : used).add(node.text);
        });
        const imports = [...used].flatMap((word) => {
          const found = sources
            .flatMap(({ name: from, exports }) => exports.map((item) => ({ ...item, from })))
            .find((item) => item.name === word && !declared.has(word));
          return found ? [`import ${found.isValue ? "" : "type "}{ ${word} } from "${found.from}";\n`] : [];
        });
        return { title: `${entry.path} ${name}`, code: `${imports.join("")}${example}\n` };
      }),
    );
  });
}

/** The code with each checked statement as a call of `__gives` or `__throws`. */
export function withChecks(code) {
  const edits = [];
  visit(parse(code), (node) => {
    const comment = ts.isExpressionStatement(node) && code.slice(node.end).match(/^ *\/\/ (=>|throws) (.*)/);
    if (!comment) return;
    const [, sort, expected] = comment;
    const expression = node.expression.getText();
    const call =
      sort === "=>"
        ? `__gives(${expression}, ${expected});`
        : `await __throws(async () => ${expression}, ${expected});`;
    edits.push([node.getStart(), node.end, call]);
  });
  if (edits.length !== (code.match(/\/\/ (=>|throws) /g)?.length ?? 0)) {
    throw new Error("a `// =>` or `// throws` comment does not follow an expression");
  }
  const checked = edits.reduceRight(
    (text, [start, end, call]) => text.slice(0, start) + call + text.slice(end),
    code,
  );
  return `${checked}\n${CHECKS}`;
}

/** Self-contained, so that a snippet also runs outside the workspace. Numbers agree to about four digits. */
const CHECKS = `
function __agrees(got, want) {
  if (typeof want === "number") return Object.is(got, want) || Math.abs(got - want) <= 1e-3 * Math.abs(want) + (want ? 0 : 1e-9) && typeof got === "number" && Number.isFinite(want);
  if (typeof want !== "object" || want === null) return got === want;
  if (Array.isArray(want) && got?.length !== want.length) return false;
  return typeof got === "object" && got !== null && Object.keys(want).every((key) => __agrees(got[key], want[key]));
}
function __gives(got, want) {
  if (!__agrees(got, want)) throw new Error("expected " + JSON.stringify(want) + ", got " + JSON.stringify(got));
}
async function __throws(run, start) {
  const message = await run().then(() => "no error", (error) => error.message);
  if (!message.startsWith(start)) throw new Error("expected the error " + start + ", got " + message);
}
`;
