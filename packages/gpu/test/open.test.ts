import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, skipChromium } from "../../../tests/support/chromium";
import { describeOnGpu } from "./adapter";

const inPackage = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const bundling = { bundle: true, format: "esm", tsconfig: inPackage("tsconfig.json") } as const;

describe.skipIf(skipChromium)("in Chromium (needs Chromium on PATH)", () => {
  test("the package bundles without Dawn, and trains as the CPU does", async () => {
    const { outputFiles, warnings } = await build({
      ...bundling,
      entryPoints: [inPackage("test/page.ts")],
      write: false,
    });
    expect(warnings).toEqual([]);
    const server = createServer((request, response) => {
      const isScript = request.url === "/page.js";
      response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
      response.end(isScript ? outputFiles[0].text : "<!doctype html><title>GPU test</title>");
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const browser = await launchChromium({ webgpu: true });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    const { onDevice, onHost } = await page.evaluate<{ onDevice: number[]; onHost: number[] }>(
      'import("/page.js").then((page) => page.trainBothWays())',
    );
    expect(onHost[4]).toBeLessThan(onHost[0] / 2);
    expect(onDevice).toEqual(onHost.map((loss) => expect.closeTo(loss, 4)));
  });
});

/** What a script prints in a project of its own, where `openDevice` is in scope. */
async function runAlone(script: string, withDawn: boolean, env = {}): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "gpu-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  if (withDawn)
    symlinkSync(inPackage("node_modules/webgpu"), join(folder, "node_modules/webgpu"), "junction");
  const outfile = join(folder, "main.mjs");
  const stdin = { contents: `import { openDevice } from "./src"; ${script}`, resolveDir: inPackage(".") };
  await build({ ...bundling, stdin, outfile });
  const options = { env: { ...process.env, ...env }, timeout: 60_000 };
  return (await promisify(execFile)(process.execPath, ["--expose-gc", outfile], options)).stdout;
}

describe("with nothing to open", () => {
  const script = "await openDevice().catch((error) => console.log(error.code, error.message));";

  test("it says to install Dawn", async () => {
    expect(await runAlone(script, false)).toMatch(/^device openDevice: .*npm install webgpu/);
  });

  test.runIf(process.platform === "linux")("it says to install a driver", async () => {
    const printed = await runAlone(script, true, { VK_DRIVER_FILES: "none.json" });
    expect(printed).toMatch(/^device openDevice: found no GPU adapter; install/);
  });
});

describeOnGpu("in Node", () => {
  test("a compatibility adapter serves when there is no other", async () => {
    const script = `
      const dawn = (await import(String("webgpu"))).create([]);
      const requestAdapter = async (options) =>
        options.featureLevel === "compatibility" ? dawn.requestAdapter(options) : null;
      Object.defineProperty(globalThis, "navigator", { value: { gpu: { requestAdapter } } });
      const device = await openDevice();
      console.log(await device.read(device.upload(7)));`;
    expect(await runAlone(script, true)).toBe("7\n");
  });

  test("a forgotten array is collected, and a device left open lets the process end", async () => {
    const script = `
      const device = await openDevice();
      const kept = device.upload(7);
      (() => void device.upload(1))();
      for (let i = 0; i < 100 && device.liveBuffers > 1; i++) {
        gc();
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      console.log(device.liveBuffers, await device.read(kept));`;
    expect(await runAlone(script, true)).toBe("1 7\n");
  });
});
