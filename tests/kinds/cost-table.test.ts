// Runs each row of the table in docs/kinds.md. Its operands are too large to be dense, so a lost shortcut fails.
import { readFileSync } from "node:fs";
import * as core from "@structured-arrays/core";
import * as fill from "@structured-arrays/fill";
import * as onehot from "@structured-arrays/onehot";
import { smatrix } from "@structured-arrays/static";
import { expect, test } from "vitest";
import { inLittleMemory } from "../support/memory";

const page = readFileSync(new URL("../../docs/kinds.md", import.meta.url), "utf8");
const section = page.split("## What each operation gives")[1].split("\n## ")[0];
const operands = section.match(/```ts\n(.*?)```/s)[1].replace(/^import .*$/gm, "");
const names = { ...fill, ...onehot, ...core, smatrix };
const rows = [...section.matchAll(/^\| `(.+?)` +\| `?(\w+)`? +\|/gm)].map((match) => match.slice(1));

test("every row of the table is read", () => {
  expect(rows.length).toBe(section.match(/^\| `/gm).length);
});

test.each(rows)("%s is %s", (example, kind) => {
  const run = new Function(...Object.keys(names), `${operands}; return ${example};`);
  const result = inLittleMemory(() => run(...Object.values(names)));
  expect(result.kind ?? typeof result).toBe(kind);
});
