import type { Options } from "tsup";

/**
 * One ESM and one CJS build with an entry per subpath. The `paths` of tsconfig.base.json lead to core's
 * sources, so a sibling inlines the parts of the protocol that it uses, types included.
 */
export function packageBuild(subpaths: string[]): Options {
  return {
    entry: {
      index: "src/index.ts",
      ...Object.fromEntries(subpaths.map((name) => [name, `src/${name}/index.ts`])),
    },
    format: ["esm", "cjs"],
    target: "es2022",
    platform: "neutral",
    external: [/^node:/],
    removeNodeProtocol: false,
    dts: true,
    sourcemap: true,
    clean: true,
    splitting: true,
    treeshake: { moduleSideEffects: false },
  };
}
