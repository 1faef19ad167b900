import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

test("sizes carry through the types, and mismatches do not compile", () => {
  const { config } = ts.readConfigFile(path("../tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path(".."));
  const program = ts.createProgram([path("fixtures/sizes.ts")], options);
  const fixture = program.getSourceFile(path("fixtures/sizes.ts"));
  const problems = ts.getPreEmitDiagnostics(program, fixture).map(({ file, start, messageText }) => {
    const line = (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
    return `line ${line}: ${ts.flattenDiagnosticMessageText(messageText, " ").slice(0, 300)}`;
  });
  expect(fixture).toBeDefined();
  expect(problems).toEqual([]);
});
