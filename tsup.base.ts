import type { Options } from "tsup";

/**
 * Puts each named constant's value where it is used, which a user's bundler does not do for the `var` that it has become.
 * Nothing else is minified, so the built files stay readable, and comments that address a bundler are kept.
 */
export const inlineConstants: Options = {
  minify: "terser",
  terserOptions: {
    compress: { defaults: false, evaluate: true, reduce_vars: true, unused: true, keep_fnames: true },
    mangle: false,
    ecma: 2020,
    format: {
      ascii_only: true,
      beautify: true,
      indent_level: 2,
      preserve_annotations: true,
      comments: /ignore/i,
    },
    sourceMap: true,
  },
};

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
    ...inlineConstants,
    sourcemap: true,
    clean: true,
    splitting: true,
    treeshake: { moduleSideEffects: false },
  };
}
