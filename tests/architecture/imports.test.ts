import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const PACKAGES = fileURLToPath(new URL("../../packages", import.meta.url));

const modules = readdirSync(PACKAGES).flatMap((name) =>
  readdirSync(join(PACKAGES, name, "src"), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => join(PACKAGES, name, "src", file)),
);

/** The modules of its own package that `file` loads at run time. `import type` loads nothing. */
function importsOf(file) {
  const statements = /^(?:import|export) (?!type )(?:\{[^}]*\}|\*[^"]*|\w+) from "(\.[^"]*)"/gm;
  return [...readFileSync(file, "utf8").matchAll(statements)].flatMap(([, path]) => {
    const target = join(dirname(file), path);
    return modules.filter((module) => module === `${target}.ts` || module === join(target, "index.ts"));
  });
}

/** One circle for each import that closes one. */
function circlesIn(graph) {
  const [circles, seen] = [[], new Set()];
  const visit = (node, path) => {
    if (path.includes(node)) circles.push([...path.slice(path.indexOf(node)), node]);
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of graph.get(node)) visit(next, [...path, node]);
  };
  for (const node of graph.keys()) visit(node, []);
  return circles;
}

test("no source module imports itself by way of others", () => {
  const graph = new Map(modules.map((file) => [file, importsOf(file)]));
  expect([...graph.values()].flat().length).toBeGreaterThan(modules.length);
  const circles = circlesIn(graph).map((circle) =>
    circle.map((file) => relative(PACKAGES, file)).join(" → "),
  );
  expect(circles).toEqual([]);
});

test("the check finds a circle", () => {
  const graph = new Map(Object.entries({ a: ["b"], b: ["c", "d"], c: ["d"], d: ["b"] }));
  expect(circlesIn(graph)).toEqual([["b", "c", "d", "b"]]);
});
