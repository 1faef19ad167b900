// Writes docs/api/ from the doc comments of every public entry: `npm run docs`.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { compilerOptions, entries, root } from "./entries.mjs";

export const sourceOptions = ts.convertCompilerOptionsFromJson(
  { ...compilerOptions, types: ["node", "@webgpu/types"] },
  root,
).options;

/** A signature with the parameter names of its usage, such as `take(x, indices, axis)`, which the docs and errors use too. */
function withUsageNames(text, call, usage) {
  const names = usage
    .replace(/\{.*\}/, "options")
    .match(/\w+/g)
    .slice(1);
  return call.parameters.reduce(
    (renamed, { name }, i) => renamed.replace(new RegExp(`(?<=\\(|, )${name}(?=\\??:)`), names[i] ?? name),
    text,
  );
}

function declarationOf(symbol, name, checker) {
  const [node] = symbol.declarations;
  const isValue = ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node);
  if (!isValue) return node.getText().replace(/^export /, "");
  const type = checker.getTypeOfSymbol(symbol);
  const flags = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
  const signatures = type.getCallSignatures();
  const usage = signatures.length === 1 ? node.initializer?.arguments?.[0]?.text : undefined;
  const calls = signatures.map((call) => {
    const text = name + checker.signatureToString(call, undefined, flags);
    return usage?.startsWith(`${name}(`) ? withUsageNames(text, call, usage) : text;
  });
  return calls.length > 0
    ? calls.join("\n")
    : `const ${name}: ${checker.typeToString(type, undefined, flags)}`;
}

/** Each entry with its exports: their names, declarations, doc comments and examples. */
export function readApi() {
  const program = ts.createProgram(
    entries.map(({ source }) => source),
    sourceOptions,
  );
  const checker = program.getTypeChecker();
  return entries.map((entry) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(entry.source));
    const exports = checker.getExportsOfModule(module).map((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const examples = symbol.getJsDocTags(checker).filter((tag) => tag.name === "example");
      return {
        name: exported.name,
        isValue: (symbol.flags & ts.SymbolFlags.Value) !== 0,
        declaration: declarationOf(symbol, exported.name, checker),
        doc: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
        examples: [...new Set(examples.map((tag) => ts.displayPartsToString(tag.text)))],
      };
    });
    return { ...entry, exports: exports.sort((a, b) => a.name.localeCompare(b.name, "en")) };
  });
}

const code = (text) => `\`\`\`ts\n${text}\n\`\`\``;

/** The text of each page, by its path from the root. */
export function renderApi(api) {
  const fileOf = ({ path }) => `${path.replace("/", "-")}.md`;
  const note = "<!-- Made from the doc comments by `npm run docs`. Edit those, not this file. -->";
  const pages = api.map((entry) => {
    const section = (title, items) =>
      items.length === 0
        ? []
        : [
            `## ${title}`,
            ...items.flatMap((item) => [
              `### ${item.name}`,
              code(item.declaration),
              item.doc,
              ...item.examples.map(code),
            ]),
          ];
    const values = entry.exports.filter((item) => item.isValue);
    const parts = [
      note,
      `# ${entry.name}`,
      values.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(" · "),
      ...section("Functions and values", values),
      ...section(
        "Types",
        entry.exports.filter((item) => !item.isValue),
      ),
    ];
    return [fileOf(entry), parts.filter(Boolean).join("\n\n")];
  });
  const index = [
    note,
    "# API reference",
    api.map((entry) => `- [${entry.name}](${fileOf(entry)})`).join("\n"),
  ];
  return [...pages, ["README.md", index.join("\n\n")]].map(([file, text]) => [
    `docs/api/${file}`,
    `${text}\n`,
  ]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [file, text] of renderApi(readApi())) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
}
