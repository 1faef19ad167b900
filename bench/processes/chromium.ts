// Runs each contender on the main thread of its own page. The pages are cross-origin isolated, which threads need.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { launchChromium } from "../../tests/support/chromium";
import type { Runtime } from "../contest";
import { CACHE, isNative, LIBRARIES, versionOf } from "../libraries/installed";
import type { prepare } from "./contender";

/** A page cannot tell when its threads have stopped spinning, so each turn is followed by a pause. */
const PAUSE_MS = 30;

/**
 * tfjs uses at most half of the cores that a browser reports. More threads speed up its large products and slow down
 * its small ones, so it enters twice: as it is, and on a page that reports twice as many cores.
 */
const [TFJS, TFJS_ON_ALL_CORES] = ["tfjs-wasm", "tfjs-wasm (all cores)"];
const DOUBLE_CORES =
  'Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 * navigator.hardwareConcurrency })';

const TYPES: Record<string, string> = {
  "": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** The site's files, by name. */
function buildSite(): Map<string, Uint8Array | string> {
  const unusable = Object.entries(LIBRARIES).filter(([name, { native }]) => native || !versionOf(name));
  const { outputFiles } = buildSync({
    entryPoints: [path("contender.ts")],
    outdir: CACHE,
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    // With their own `paths`, the packages would get a second copy of core, from its sources.
    tsconfigRaw: "{}",
    nodePaths: [join(CACHE, "node_modules")],
    external: ["node:*", ...unusable.map(([, { id }]) => id)],
  });
  const tfjs = path("../node_modules/@tensorflow/tfjs-backend-wasm/dist");
  const binaries = readdirSync(tfjs).filter((name) => extname(name) === ".wasm");
  return new Map<string, Uint8Array | string>([
    [
      "",
      '<!doctype html><script type="module">import { prepare } from "/contender.js"; self.prepare = prepare</script>',
    ],
    ...outputFiles.map((file) => [basename(file.path), file.contents] as const),
    ...binaries.map((name) => [name, readFileSync(join(tfjs, name))] as const),
  ]);
}

export async function openChromium(ragged: boolean): Promise<Runtime> {
  const files = buildSite();
  const browser = await launchChromium();
  const server = createServer(({ url = "" }, response) => {
    const file = files.get(basename(url));
    response.writeHead(file ? 200 : 404, {
      "Content-Type": TYPES[extname(url)] ?? "text/plain",
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    name: `Chromium ${browser.version()}`,
    entrants: (rivals) => [
      ...rivals.filter((name) => !isNative(name)),
      ...(rivals.includes(TFJS) ? [TFJS_ON_ALL_CORES] : []),
    ],
    async start({ name }, rival) {
      const page = await browser.newPage();
      try {
        if (rival === TFJS_ON_ALL_CORES) await page.addInitScript(DOUBLE_CORES);
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
        const contender = await page.evaluateHandle(
          (request) => {
            if (!crossOriginIsolated) throw new Error("The page is not cross-origin isolated.");
            return (self as unknown as { prepare: typeof prepare }).prepare(request);
          },
          { workload: name, rival: rival === TFJS_ON_ALL_CORES ? TFJS : rival, ragged },
        );
        return {
          answer: await contender.evaluate(({ answer }) => answer),
          async turn(ms) {
            const seconds = await contender.evaluate(({ turn }, length) => turn(length), ms);
            await sleep(PAUSE_MS);
            return seconds;
          },
          close: () => page.close(),
        };
      } catch (error) {
        await page.close();
        throw error;
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
